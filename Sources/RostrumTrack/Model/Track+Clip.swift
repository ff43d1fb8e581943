extension Track {
    /// One shot of the output: a span of one source, seen through one window or several.
    public struct Clip: Hashable, Sendable {
        /// How much of its source a clip shows. There will be no other kinds.
        public enum Span: Hashable, Sendable {
            /// These frames of a video, counted from 0.
            case frames(Range<Int>)
            /// A still, for this long, dissolves included.
            case seconds(Double)
        }

        /// The most windows that a clip may have.
        package static let mostWindows: Int = 64

        /// The `id` of its source.
        public var source: String
        /// How much of the source it shows.
        public var span: Span
        /// From one to 64. Later ones are drawn over earlier ones.
        public var windows: [Window]
        /// What fills the output where no window does.
        public var background: Background = .blur
        /// The rectangle of the output in which captions are centred, or `nil` for one low in the safe area.
        public var captionPlace: PixelRect?
        /// The seconds by which it overlaps the clip before, dissolving in over it.
        public var dissolve: Double = 0
        /// The seconds over which it comes up from black.
        public var fadeIn: Double = 0
        /// The seconds over which it goes down to black.
        public var fadeOut: Double = 0
        /// How sure rostrum is of the framing, from 0 to 1.
        public var confidence: Double?
        /// Why it is framed as it is, in a few words.
        public var reason: String?

        /// Creates a clip.
        public init(source: String, span: Span, windows: [Window]) {
            (self.source, self.span, self.windows) = (source, span, windows)
        }

        /// Whether the framing is doubtful enough to be worth a look.
        public var isUnsure: Bool { (confidence ?? 1) < 0.5 }
    }

    /// What fills the output where no window does.
    public struct Background: Hashable, Sendable {
        /// The plain colour, or `nil` for the blurred picture.
        package let colour: Colour?

        /// What the first window shows, enlarged to cover the output, blurred and a little darker.
        public static let blur: Background = Background(colour: nil)

        /// One colour.
        public static func plain(_ colour: Colour) -> Background { Background(colour: colour) }
    }
}
