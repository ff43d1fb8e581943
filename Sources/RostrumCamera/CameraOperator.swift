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
        var planner = TrackPlanner(self, size: size)
        planner.add(video, own: -Double.infinity..<Double.infinity) { $0.map($1) }
        return planner.track(endingWith: video)
    }

    /// For each shot, the stretches that are planned in one piece.
    package func sections(of video: FootageAnalysis, size: PixelSize) -> [[Section]] {
        sections(of: video, size: size, from: -.infinity, on: nil)
    }

    /// - Parameter current: The geometry that is in use at `start`, which is kept if it will serve.
    func sections(of video: FootageAnalysis, size: PixelSize, from start: Double, on current: SceneGeometry?)
        -> [[Section]]
    {
        let bands = bands(in: video)
        return video.shots.filter { $0.shot.span.upperBound > start }.map { analysis in
            let (whole, followed) = (analysis.shot.span, analysis.shot.followed)
            let span = max(start, whole.lowerBound)..<whole.upperBound
            let first = bands.firstSortedIndex { $0.span.upperBound > span.lowerBound }
            let own = bands[first...].prefix { $0.span.lowerBound < span.upperBound }
            let edges = (own.map(\.span) + followed.map(\.span)).flatMap { [$0.lowerBound, $0.upperBound] }
            let times = [span.lowerBound] + Set(edges.filter { $0 > span.lowerBound && $0 < span.upperBound }).sorted()
            let plain = SceneGeometry(
                sourceSize: video.source.size, picture: analysis.picture, output: size.bounds, safeArea: safeArea)
            return zip(times, times.dropFirst() + [span.upperBound]).map { from, end in
                let geometry = own.first { $0.span.contains(from) }.map { plain.banded($0.region) } ?? plain
                let kept = current.flatMap { from == start && span != whole && $0.serves(for: geometry) ? $0 : nil }
                return section(of: analysis, span: from..<end, on: kept ?? geometry)
            }
        }
    }

    func section(of analysis: ShotAnalysis, span: Range<Double>, on geometry: SceneGeometry) -> Section {
        var weights = weights
        weights[.slack] *= 1.6 - 1.2 * responsiveness
        return Section(
            analysis: analysis, span: span, geometry: geometry, layout: layout,
            followed: analysis.shot.followed.last { $0.span.contains(span.lowerBound) }, weights: weights)
    }

    func bands(in video: FootageAnalysis) -> [SubtitleBand] {
        // A picture that is shown whole has its subtitles with it, unless they lie in its bars.
        SubtitleBand.all(in: video, weights: weights) { line, shot in
            keepsSubtitles
                && (layout != .fit || line.inPixels(of: video.source.size).share(inside: shot.picture) < 0.99)
        }
    }

    /// The takes of a section, in order and with no gaps.
    func takes(of section: Section, after held: HeldFraming? = nil) -> [Take] {
        guard layout != .fit else { return [Take(showingAllOf: section, goesOn: held != nil)] }
        return Search(section: section, responsiveness: responsiveness, held: held).takes()
    }

    func background(of take: Take) -> Track.Background {
        // Blurred lettering would only be a smear, so a card's own colour runs on instead.
        let graphic = take.steps[0].section.analysis.graphic
        let isCard = layout != .fit && take.steps[0].framing.kind.isFitted && graphic.likelihood > 0.5
        return background == .blur && isCard ? graphic.ground.map { .plain($0) } ?? .blur : background
    }

    /// The clips of one shot, in order and with no gaps.
    package func clips(of sections: [Section], source: Track.Source) -> [PlannedClip] {
        clips(of: sections, source: source, after: nil)
    }

    func clips(of sections: [Section], source: Track.Source, after carryover: Carryover?) -> [PlannedClip] {
        let (opening, carried) = (
            sections[0].span.lowerBound, carryover?.geometry == sections[0].geometry ? carryover : nil
        )
        let takes = sections.reduce(into: [Take]()) { takes, section in
            var new = self.takes(of: section, after: takes.isEmpty ? carried?.held(at: opening) : nil)
            if let both = takes.last?.joined(to: new[0]) {
                takes.removeLast()
                new[0] = both
            }
            takes += new
        }
        let all = source.frame(nearest: opening)..<sections[0].analysis.shot.frames.upperBound
        let starts = takes.dropFirst().map {
            source.frame(nearest: $0.span.lowerBound).clamped(to: all.lowerBound...all.upperBound)
        }
        let edges = [all.lowerBound] + starts + [all.upperBound]
        return takes.indices.filter { edges[$0] < edges[$0 + 1] }.map { index in
            let (take, frames) = (takes[index], edges[index]..<edges[index + 1])
            let span = source.time(ofFrame: frames.lowerBound)..<source.time(ofFrame: frames.upperBound - 1)
            let before = take.goesOn ? carried : nil
            let windows = take.windows(
                over: span, after: before, responsiveness: responsiveness, zooms: style == .documentary)
            var clip = Track.Clip(source: source.id, span: .frames(frames), windows: windows)
            clip.background = before?.background ?? background(of: take)
            let verdict =
                layout == .fit
                ? Verdict(reason: "shown whole, as asked")
                : Verdict(of: take) { time in
                    clip.windows.map {
                        $0.rect(at: time - span.lowerBound, in: source.size).inFractions(of: source.size)
                    }
                }
            (clip.confidence, clip.reason) = (((100 * verdict.confidence).rounded(.down) / 100), verdict.reason)
            return PlannedClip(clip: clip, verdict: verdict, take: take)
        }
    }
}
