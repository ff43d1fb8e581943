import Foundation
import RostrumMedia
import RostrumPerception

extension NameSearch {
    /// The most finds of one name in one shot that are tracked, since each costs more than the shot's analysis.
    private static let mostTracked: Int = 3
    /// The tracker takes the frames that start within a span, so its ends are moved back by this many seconds.
    private static let slack: Double = 2e-3

    /// For each name and each shot, the subjects that have the name, with their ``Measures/match``. One that was no
    /// subject before has a new id.
    ///
    /// - Parameters:
    ///   - analysis: That of `region` of the video.
    ///   - isSingle: Whether a phrase names one thing, or all that are like it.
    func subjects(in analysis: FootageAnalysis, of video: VideoFile, region: FractionRect = .whole, isSingle: Bool)
        throws -> [[[Subject]]]
    {
        let seen = try video.showing(region)
        let searched = try search(analysis.shots.map(\.shot), of: video, region: seen.region)
        let tracker = ObjectTracker(video: seen, engine: try engine())
        var nextID = analysis.shots.map(\.subjects.count).reduce(0, +)
        return try names.indices.map { name in
            if let kind = names[name].kind {
                return analysis.shots.map { $0.subjects.filter { $0.kind == kind }.map { $0.matching(1) } }
            }
            let matchings = zip(analysis.shots, searched).map { shot, looks in
                Matching(looks.map { ($0.look, $0.finds[name]) }, in: shot, isSingle: isSingle)
            }
            let best = matchings.compactMap(\.leads.first?.score).max() ?? 0
            return try zip(matchings, analysis.shots).map { open, analysed in
                let matching = try settled(open, in: analysed.shot, best: best, tracker: tracker)
                var made = matching.made
                for place in made.indices { made[place].id = nextID + place }
                nextID += made.count
                return matching.known + made
            }
        }
    }

    /// Those of ``subjects(in:of:region:isSingle:)`` that are there at a time in a shot.
    func matches(among subjects: [[[Subject]]], inShot shot: Int, at time: Double) -> [NameMatch] {
        zip(names, subjects).flatMap { name, shots in
            shots[shot].compactMap { $0.state(at: time) }.map {
                NameMatch(
                    id: $0.id, name: name.text, box: $0.box,
                    confidence: name.kind == nil ? $0.measures.match : $0.confidence)
            }
        }
    }

    /// The analysis with whatever has one of the names marked for the camera. The user is told of a name not found.
    func marking(_ analysis: FootageAnalysis, of video: VideoFile) throws -> FootageAnalysis {
        var marked = analysis
        for (name, shots) in try zip(names, subjects(in: analysis, of: video, isSingle: true)) {
            for (index, subjects) in shots.enumerated() { marked.shots[index].mark(subjects) }
            guard shots.allSatisfy(\.isEmpty), let first = analysis.shots.first, let last = analysis.shots.last else {
                continue
            }
            job.note(
                "Found nothing like '\(name.text.excerpt)' in '\(video.source.url.displayPath)' from "
                    + "\(first.shot.span.lowerBound.clockTime) to \(last.shot.span.upperBound.clockTime), "
                    + "so it is not followed there.")
        }
        return marked
    }

    /// For each shot, the looks that were searched, with the finds of each name.
    private func search(_ shots: [Shot], of video: VideoFile, region: FractionRect) throws
        -> [[(look: Int, finds: [[PhraseFind]])]]
    {
        var searched = shots.map { _ in [(look: Int, finds: [[PhraseFind]])]() }
        guard let input = finder?.inputSize else { return searched }
        let wanted = shots.indices.flatMap { shot in Matching.looks(toSearch: shots[shot]).map { (shot, $0) } }
        let size = PixelSize(
            width: min(video.source.size.width, Int(input.bounds.width / region.width)),
            height: min(video.source.size.height, Int(input.bounds.height / region.height)))
        var workers = OrderedWorkers<[[PhraseFind]]>(job: job)
        var done = 0
        func receive(_ finds: [[PhraseFind]]) {
            let (shot, look) = wanted[done]
            searched[shot].append((look, finds))
            done += 1
            job.report(.searching, Double(done) / Double(wanted.count))
        }
        job.report(.searching, 0)
        try video.pictures(at: wanted.map { shots[$0].sightings[$1].time }, size: size, job: job) { _, picture in
            try workers.submit({ try finds { picture.resized(to: $0, region: region) } }, receive: receive)
        }
        try workers.finish(receive: receive)
        return searched
    }

    /// Takes a shot's good leads in turn, and tracks those that are no subjects yet.
    ///
    /// - Parameter best: The best score in any shot.
    private func settled(_ open: Matching, in shot: Shot, best: Double, tracker: ObjectTracker) throws -> Matching {
        var (matching, tracked) = (open, 0)
        for lead in open.goodLeads(besideBest: best) {
            switch lead.thing {
            case .subject(let subject):
                matching.take(subject, score: lead.score)
            case .loose(let box, let look):
                guard tracked < Self.mostTracked, let span = matching.span(toTrack: box, from: look) else { continue }
                tracked += 1
                do {
                    let boxes = try tracker.follow(
                        box: box, at: shot.sightings[look].time,
                        span: span.lowerBound - Self.slack..<span.upperBound - Self.slack, job: job)
                    matching.take(tracked: boxes, score: lead.score)
                } catch let error as RostrumError where error.kind == .noSubject {
                    continue
                }
            }
        }
        return matching
    }
}
