/// How a video is reframed.
public struct ReframeOptions: Hashable, Sendable {
    /// A thing that the camera should follow.
    public struct Follow: Hashable, Sendable {
        /// Where the thing is at ``time``.
        public var point: FractionPoint
        /// Seconds from the video's first frame.
        public var time: Double
        /// With an end, the thing is followed from ``time`` until then. Without, it is the subject of its whole shot.
        public var end: Double?

        /// Names a thing to follow.
        public init(point: FractionPoint, time: Double, end: Double? = nil) {
            (self.point, self.time, self.end) = (point, time, end)
        }
    }

    /// How each shot is arranged in the output.
    public var layout: Layout = .auto
    /// How the camera behaves.
    public var style: CameraOperator.Style = .steady
    /// From 0, locked off for each shot, to 1, following closely.
    public var responsiveness: Double = 0.5
    /// What fills the output round a picture that is shown whole.
    public var background: Track.Background = .blur
    /// Things to follow, in place of the subject that rostrum would choose.
    public var follow: [Follow] = []
    /// Things to follow wherever they appear, in English words such as `the red car`. Any but `person`, `cat` and `dog`
    /// need ``Studio/Model/phrases``, which is fetched on first use. Where ``follow`` applies too, that wins.
    public var followedNames: [String] = []
    /// Whether burnt-in subtitles are kept whole, in a band of their own. Unless this is set, they are in every layout
    /// but ``Layout/crop``.
    public var keepsSubtitles: Bool {
        get { subtitleChoice ?? (layout != .crop) }
        set { subtitleChoice = newValue }
    }
    /// How often the engine looks at a changing picture, and in fast action up to twice that. Cuts are sought on every
    /// frame whatever this is.
    public var looksPerSecond: Double = 3
    /// The part of the video to take, in seconds from its first frame, or `nil` for all of it.
    public var span: Range<Double>?
    /// Several parts to take, in place of ``span``. A ``Destination`` has one of them, or all joined in this order.
    public var parts: [Range<Double>] = []
    /// Captions to draw in.
    public var captions: Captions?
    /// The app that the film is for. It gives the size unless one is asked for, the safe area and the loudness.
    public var platform: Platform?

    /// The seconds of video that are analysed and planned together.
    package var longestChapter: Double = 300

    private var subtitleChoice: Bool?

    /// The default options.
    public init() {}

    package var camera: CameraOperator {
        var camera = CameraOperator()
        (camera.layout, camera.style, camera.responsiveness) = (layout, style, responsiveness)
        (camera.background, camera.keepsSubtitles) = (background, keepsSubtitles)
        camera.safeArea = platform?.safeArea ?? .whole
        return camera
    }

    /// The parts to take, of which there is at least one.
    var ranges: [Range<Double>] { parts.isEmpty ? [span ?? .allTime] : parts }

    /// What is made when `shape` is asked for.
    func shape(for shape: OutputShape, limits: Limits) throws -> OutputShape {
        try shape.validate(limits: limits)
        guard let platform else { return shape }
        let size = platform.size
        if let aspect = shape.aspect, abs(aspect.value / size.aspect - 1) > 0.01 {
            throw RostrumError(
                .invalidOption, "A film for \(platform) is 9:16, not \(aspect); ask for the shape or for the platform.")
        }
        if shape.size != nil { return shape }
        return shape.isNative ? .native(.portrait) : .size(width: size.width, height: size.height)
    }

    func validate() throws {
        try camera.validate()
        _ = try followedNames.map(Name.init)
        guard (0.1...60).contains(looksPerSecond) else {
            throw RostrumError(.invalidOption, "\(looksPerSecond) looks a second is out of range; give 0.1 to 60.")
        }
        guard span == nil || parts.isEmpty else {
            throw RostrumError(.invalidOption, "Both a span and parts are given; give one or the other.")
        }
        if (parts + [span].compactMap { $0 }).contains(where: { $0.lowerBound < 0 || $0.isEmpty }) {
            throw RostrumError(
                .invalidOption, "The part to take is empty or starts before 0; give an end after its start.")
        }
        for target in follow
        where !FractionRect.whole.contains(target.point) || !(target.time >= 0)
            || !(target.end ?? .infinity > target.time)
        {
            throw RostrumError(
                .invalidOption,
                "Cannot follow \(target.point.x),\(target.point.y) at \(target.time) s; give a point in fractions from 0 to 1, and an end after the time."
            )
        }
    }
}
