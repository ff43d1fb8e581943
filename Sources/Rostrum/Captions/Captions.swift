import Foundation

/// Captions to draw into a film: where their words come from, and how they look.
public struct Captions: Hashable, Sendable {
    /// A look, with its way of dividing the words. More may be added.
    public struct Style: Hashable, Sendable, CaseIterable, CustomStringConvertible {
        /// The style's name, such as `bold`.
        public let description: String
        /// The font's em, as a share of the output's shorter side.
        let size: Double
        /// The most that are shown at once.
        let lines: Int
        let words: Int
        let highlight: Colour?

        /// Up to two lines at a time.
        public static let plain: Style = Style(description: "plain", size: 0.055, lines: 2, words: .max, highlight: nil)
        /// A few large words at a time, with the spoken one in yellow when the captions have word times.
        public static let bold: Style = Style(
            description: "bold", size: 0.078, lines: 1, words: 4, highlight: Colour(red: 255, green: 225, blue: 53))

        /// Every style.
        public static let allCases: [Style] = [.plain, .bold]
    }

    /// An SRT, WebVTT or ASS file, or `nil` for the video's own subtitles.
    public var file: URL?
    /// How they look.
    public var style: Style
    /// The family of their font, or `nil` for the default.
    public var font: String?

    /// The captions of an SRT, WebVTT or ASS file, whose times count from the video's first frame.
    public static func file(_ url: URL, style: Style = .plain) -> Captions { Captions(file: url, style: style) }

    /// The video's own text subtitles, or else its closed captions.
    public static func embedded(style: Style = .plain) -> Captions { Captions(file: nil, style: style) }
}
