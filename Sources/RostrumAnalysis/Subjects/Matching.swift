import Foundation

/// Settles which subjects of one shot a phrase names, from where it was found at a few of the shot's looks.
package struct Matching: Sendable {
    /// Something that the phrase may name.
    package struct Lead: Sendable {
        package enum Thing: Sendable {
            case subject(Subject)
            /// A box that is no subject yet.
            case loose(FractionRect, look: Int)
        }

        package let thing: Thing
        /// Its mean score over the looks that speak best for it.
        package let score: Double
    }

    /// The best first.
    package let leads: [Lead]
    /// The subjects that have been taken, each with its ``Measures/match``. Those that are new have no id yet.
    package private(set) var known: [Subject] = []
    package private(set) var made: [Subject] = []
    private let shot: Shot
    private let isSingle: Bool

    /// The looks that are searched in a shot of a few seconds, and the seconds between them in a short and a long one.
    private static let usualLooks: Int = 3
    private static let spacing: ClosedRange<Double> = 0.7...3
    /// A find is a subject if their boxes overlap by this much, or if it lies within the subject and is a good part.
    private static let leastOverlap: Double = 0.45
    private static let leastInside: Double = 0.85
    private static let leastPart: Double = 0.25
    /// Two that share more than this part of the time for which one is there are two things.
    private static let mostSharedTime: Double = 0.25
    /// The score at which a match is as likely wrong as right.
    private static let evenScore: Double = 0.05
    /// The least share of the best score in its shot or photo that a match may have.
    package static let leastShareOfShot: Double = 1.0 / 3

    /// The places in a shot's sightings of the looks at which to search.
    package static func looks(toSearch shot: Shot) -> [Int] {
        let visible = shot.sightings.indices.filter { shot.sightings[$0].surface.visibility > 0 }
        guard !visible.isEmpty else { return [] }
        let gap = (shot.duration / Double(usualLooks)).clamped(to: spacing)
        let count = max(1, Int((shot.duration / gap).rounded()))
        let looks = (0..<count).map { step in
            let time = shot.span.lowerBound + (Double(step) + 0.5) * shot.duration / Double(count)
            let (from, to, part) = visible.place(of: time) { shot.sightings[$0].time }
            return visible[part < 0.5 ? from : to]
        }
        return Set(looks).sorted()
    }

    /// A score as a confidence, of which less than 0.5 is a weak match.
    package static func confidence(of score: Double) -> Double {
        let odds = score * (1 - evenScore)
        return odds / (odds + evenScore * (1 - score))
    }

    /// - Parameters:
    ///   - finds: What was found at each look that was searched, in order of time.
    ///   - isSingle: Whether the phrase names one thing, so that only one subject at a time can be it.
    package init(_ finds: [(look: Int, finds: [PhraseFind])], in analysis: ShotAnalysis, isSingle: Bool) {
        (shot, self.isSingle) = (analysis.shot, isSingle)
        let subjects = analysis.subjects.filter { ![.text, .panel].contains($0.kind) }
        var scores = subjects.map { _ in [Double]() }
        let loose = finds.map { look, finds in
            let present = subjects.indices.filter { subjects[$0].looks.contains(look) }
            let owners = finds.map { Self.owner(of: $0.box, among: present.map { subjects[$0].box(atLook: look) }) }
            for (place, subject) in present.enumerated() {
                scores[subject].append(zip(finds, owners).filter { $1 == place }.map(\.0.score).max() ?? 0)
            }
            return zip(finds, owners).filter { $1 == nil }.map(\.0)
        }
        var leads = zip(subjects, scores).filter { $1.contains { $0 > 0 } }.map { subject, scores in
            Lead(thing: .subject(subject), score: Array(scores.sorted().suffix(Self.usualLooks)).mean)
        }
        for (step, own) in loose.enumerated() {
            // Nothing says which of a neighbouring look's loose finds is the same thing, so its best stands in.
            let first = max(0, min(step - 1, loose.count - Self.usualLooks))
            let near = loose[first...].prefix(Self.usualLooks).map { $0.map(\.score).max() ?? 0 }
            leads += own.map { find in
                Lead(thing: .loose(find.box, look: finds[step].look), score: near.map { min($0, find.score) }.mean)
            }
        }
        self.leads = leads.sorted { $0.score > $1.score }
    }

    private static func owner(of box: FractionRect, among bodies: [FractionRect]) -> Int? {
        bodies.indices.filter { place in
            let overlap = box.overlap(with: bodies[place])
            return overlap >= (box.share(inside: bodies[place]) >= leastInside ? leastPart : leastOverlap)
        }.max { box.overlap(with: bodies[$0]) < box.overlap(with: bodies[$1]) }
    }

    /// The leads that are worth taking, given the best score in any shot of the video. Where the thing is absent,
    /// something else often makes a weak match, so a weak one must also stand comparison with the other shots.
    package func goodLeads(besideBest best: Double) -> [Lead] {
        let least = max(PhraseFind.leastScore, min(Self.evenScore, Self.leastShareOfShot * best))
        return leads.filter { $0.score >= max(least, Self.leastShareOfShot * leads[0].score) }
    }

    /// Takes a subject, unless the phrase names one thing and a better one is there at the same time.
    package mutating func take(_ subject: Subject, score: Double) {
        let shared = (known + made).map { $0.path.span.clamped(to: subject.path.span).duration }.sum
        guard !isSingle || shared <= Self.mostSharedTime * subject.path.span.duration else { return }
        known.append(subject.matching(Self.confidence(of: score)))
    }

    /// The time through which a loose find should be tracked, or `nil` when what has been taken accounts for it.
    package func span(toTrack box: FractionRect, from look: Int) -> Range<Double>? {
        let (taken, time) = (known + made, shot.sightings[look].time)
        let present = taken.filter { $0.looks.contains(look) }.map { $0.box(atLook: look) }
        guard isSingle else { return Self.owner(of: box, among: present) == nil ? shot.span : nil }
        guard present.isEmpty else { return nil }
        let start = taken.map(\.path.span.upperBound).filter { $0 <= time }.max() ?? shot.span.lowerBound
        return start..<(taken.map(\.path.span.lowerBound).filter { $0 > time }.min() ?? shot.span.upperBound)
    }

    /// Makes a subject of each time that a tracked find was in view.
    package mutating func take(tracked boxes: [TrackedBox], score: Double) {
        let trails = Linker<Void>.trails(in: shot) { look in
            let time = shot.sightings[look].time
            let next = boxes.dropFirst(boxes.firstSortedIndex { $0.time > time - 1e-4 }).first
            guard let next, next.isVisible, boxes[0].time < time + 1e-4 else { return [] }
            var find = Find(box: next.box, confidence: next.confidence, detail: ())
            find.tag = 0
            return [find]
        }
        made += trails.map { Subject(kind: .thing, trail: $0, in: shot).matching(Self.confidence(of: score)) }
    }
}

extension Subject {
    fileprivate func box(atLook look: Int) -> FractionRect { path.points[look - looks.lowerBound].box }

    /// The subject, marked as what was named with at least this confidence.
    package func matching(_ confidence: Double) -> Subject {
        var subject = self
        for step in measures.indices { subject.measures[step].match = max(measures[step].match, confidence) }
        return subject
    }
}
