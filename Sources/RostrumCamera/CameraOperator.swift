/// Plans the camera over a video from what was seen in it. It takes numbers and gives numbers, so that an app on
/// Apple's systems can feed it Vision's own heat maps.
public struct CameraOperator: Hashable, Sendable {
    /// How the camera behaves. More may be added.
    public struct Style: Hashable, Sendable, CaseIterable, CustomStringConvertible {
        /// The style's name, such as `steady`.
        public let description: String

        /// Holds and pans, and never zooms.
        public static let steady: Style = Style(description: "steady")
        /// Also pushes in slowly on a held subject, and pulls out when the action spreads.
        public static let documentary: Style = Style(description: "documentary")

        /// Every style.
        public static let allCases: [Style] = [.steady, .documentary]
    }

    /// How each shot is arranged in the output.
    public var layout: Layout = .auto
    /// How the camera behaves.
    public var style: Style = .steady
    /// From 0, locked off for each shot, to 1, following closely.
    public var responsiveness: Double = 0.5
    /// What fills the output round a picture that is shown whole.
    public var background: Track.Background = .blur
    /// Whether burnt-in subtitles are kept whole, in a band of their own.
    package var keepsSubtitles: Bool = false
    /// The part of the output that faces and text should keep to.
    package var safeArea: FractionRect = .whole
    package var weights: Weights = .standard

    /// Creates an operator with the default settings.
    public init() {}

    /// Plans a video from looks at a few of its frames a second.
    ///
    /// - Parameters:
    ///   - source: The video, with its rate and its number of frames.
    ///   - sightings: The looks, in any order.
    ///   - cuts: The first frame of each shot but the first.
    ///   - size: The size of the output.
    /// - Throws: ``RostrumError`` when the video has no frames, or a size or a setting is out of range.
    public func track(of source: Track.Source, sightings: [Sighting], cuts: [Int] = [], size: PixelSize) throws -> Track
    {
        try validate()
        let whole = Track.Window(
            place: size.bounds,
            keyframes: [Track.Keyframe(time: 0, rect: source.size.bounds.largestRect(aspect: size.aspect))])
        let clip = Track.Clip(source: source.id, span: .frames(0..<max(0, source.frameCount)), windows: [whole])
        try Track(size: size, sources: [source], clips: [clip]).validate(limits: Limits())
        let ordered = sightings.filter(\.time.isFinite).sorted { $0.time < $1.time }
        let footage = Footage(source: source, frames: 0..<source.frameCount, cuts: cuts, sightings: ordered)
        return track(of: FootageAnalysis(footage), size: size)
    }

    package func validate() throws {
        guard (0...1).contains(responsiveness) else {
            throw RostrumError(
                .invalidOption, "A responsiveness of \(responsiveness) is out of range; give one from 0 to 1.")
        }
    }

    package func track(of video: FootageAnalysis, size: PixelSize) -> Track {
        track(of: video, size: size) { $0.map($1) }
    }

    /// - Parameter each: Plans the shots, given their numbers and the work for one, so that a caller can use threads.
    package func track(
        of video: FootageAnalysis, size: PixelSize,
        each: (Range<Int>, @escaping @Sendable (Int) -> [Track.Clip]) throws -> [[Track.Clip]]
    ) rethrows -> Track {
        let sections = sections(of: video, size: size)
        let shots = try each(sections.indices) { clips(of: sections[$0], source: video.source).map(\.clip) }
        return Track(size: size, sources: [video.source], clips: Array(shots.joined())).rounded()
    }

    /// For each shot, the stretches that are planned in one piece.
    package func sections(of video: FootageAnalysis, size: PixelSize) -> [[Section]] {
        let sourceSize = video.source.size
        var weights = weights
        weights[.slack] *= 1.6 - 1.2 * responsiveness
        // A picture that is shown whole has its subtitles with it, unless they lie in its bars.
        let bands = Band.all(in: video, weights: weights) { line, shot in
            keepsSubtitles && (layout != .fit || line.inPixels(of: sourceSize).share(inside: shot.picture) < 0.99)
        }
        return video.shots.map { analysis in
            let (span, followed) = (analysis.shot.span, analysis.shot.followed)
            let first = bands.firstSortedIndex { $0.span.upperBound > span.lowerBound }
            let own = bands[first...].prefix { $0.span.lowerBound < span.upperBound }
            let edges = (own.map(\.span) + followed.map(\.span)).flatMap { [$0.lowerBound, $0.upperBound] }
            let times = [span.lowerBound] + Set(edges.filter { $0 > span.lowerBound && $0 < span.upperBound }).sorted()
            let stage = Stage(
                sourceSize: sourceSize, picture: analysis.picture, output: size.bounds, safeArea: safeArea)
            return zip(times, times.dropFirst() + [span.upperBound]).map { start, end in
                Section(
                    analysis: analysis, span: start..<end,
                    stage: own.first { $0.span.contains(start) }.map { stage.banded($0.region) } ?? stage,
                    layout: layout, followed: followed.last { $0.span.contains(start) }, keepsSubtitles: keepsSubtitles,
                    weights: weights)
            }
        }
    }

    /// The clips of one shot, in order and with no gaps.
    package func clips(of sections: [Section], source: Track.Source) -> [(clip: Track.Clip, verdict: Verdict)] {
        let takes = sections.reduce(into: [Take]()) { takes, section in
            var new =
                layout == .fit
                ? [Take(showingAllOf: section)] : Search(section: section, responsiveness: responsiveness).takes()
            if let both = takes.last?.joined(to: new[0]) {
                takes.removeLast()
                new[0] = both
            }
            takes += new
        }
        let (analysis, all) = (sections[0].analysis, sections[0].analysis.shot.frames)
        let starts = takes.dropFirst().map {
            source.frame(nearest: $0.span.lowerBound).clamped(to: all.lowerBound...all.upperBound)
        }
        let edges = [all.lowerBound] + starts + [all.upperBound]
        return takes.indices.filter { edges[$0] < edges[$0 + 1] }.map { index in
            let (take, frames) = (takes[index], edges[index]..<edges[index + 1])
            let span = source.time(ofFrame: frames.lowerBound)..<source.time(ofFrame: frames.upperBound - 1)
            var clip = Track.Clip(
                source: source.id, span: .frames(frames),
                windows: take.windows(over: span, responsiveness: responsiveness, zooms: style == .documentary))
            // Blurred lettering would only be a smear, so a card's own colour runs on instead.
            let isCard = layout != .fit && take.steps[0].framing.kind.isFitted && analysis.graphic.likelihood > 0.5
            clip.background =
                background == .blur && isCard ? analysis.graphic.ground.map { .plain($0) } ?? .blur : background
            let verdict =
                layout == .fit
                ? Verdict(reason: "shown whole, as asked")
                : Verdict(of: take) { time in
                    clip.windows.map {
                        $0.rect(at: time - span.lowerBound, in: source.size).inFractions(of: source.size)
                    }
                }
            (clip.confidence, clip.reason) = (((100 * verdict.confidence).rounded(.down) / 100), verdict.reason)
            return (clip, verdict)
        }
    }
}
