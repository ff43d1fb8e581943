extension Track {
    /// Words that are drawn over the film: a caption, or with a ``place`` of its own a title.
    public struct Text: Hashable, Sendable {
        /// The most Unicode scalars that a text may have.
        package static let longest: Int = 2000

        /// What is drawn, exactly as it stands. A line ends at each `\n`, and wherever it would be too wide.
        public var text: String
        /// When it is shown: in seconds of its ``source``, or without one in seconds of the film.
        public var span: Range<Double>
        /// The `id` of the source that it goes with, so that it stays in step however that is cut.
        public var source: String?
        /// The `id` of one of the track's ``Track/textStyles``, or `nil` for the default look.
        public var style: String?
        /// The rectangle of the output in which it is centred. Without one, it has each clip's `captionPlace`.
        public var place: PixelRect?
        /// When its words are spoken, in order. A style with a `highlight` marks each in turn.
        public var words: [Word] = []

        /// Creates a text.
        public init(_ text: String, span: Range<Double>, source: String? = nil, place: PixelRect? = nil) {
            (self.text, self.span, self.source, self.place) = (text, span, source, place)
        }
    }

    /// One spoken word of a text.
    public struct Word: Hashable, Sendable {
        /// The word, which is looked for in the text after the word before it, and passed over if it is not there.
        public var text: String
        /// When it begins, on the text's clock.
        public var time: Double

        /// Creates a word.
        public init(_ text: String, time: Double) { (self.text, self.time) = (text, time) }
    }

    /// How texts look.
    public struct TextStyle: Hashable, Sendable {
        /// The name by which texts refer to it.
        public var id: String
        /// The font's family. Another font stands in for one that is missing, and for letters that it lacks.
        public var font: String = "Noto Sans"
        /// The font's em in pixels of the output, or `nil` for 6% of the output's shorter side.
        public var size: Double?
        /// Whether the letters are bold.
        public var isBold: Bool = true
        /// The colour of the letters.
        public var colour: Colour = Colour(red: 255, green: 255, blue: 255)
        /// The colour of the edge round them.
        public var outline: Colour = .black
        /// The colour of the word that is being spoken, if it is marked.
        public var highlight: Colour?

        /// Creates the default look under a name.
        public init(id: String) { self.id = id }

        /// The distance from one line to the next, in ems.
        package static let linePitch: Double = 1.25

        /// The font's em, in pixels of an output of that size.
        package func em(in output: PixelSize) -> Double { size ?? 0.06 * Double(min(output.width, output.height)) }
    }

    /// The look of one of the track's texts.
    package func style(of text: Text) -> TextStyle { textStyles.first { $0.id == text.style } ?? TextStyle(id: "") }

    /// Where captions lie in a clip that has no `captionPlace`: low in the safe area.
    package var usualCaptionPlace: PixelRect {
        let area = safeArea ?? size.bounds
        let height = min(area.height, 0.18 * Double(min(size.width, size.height)))
        let bottom = min(area.maxY, 0.9 * Double(size.height))
        return PixelRect(midX: area.midX, midY: bottom - height / 2, width: 0.9 * area.width, height: height)
            .moved(inside: area)
    }
}
