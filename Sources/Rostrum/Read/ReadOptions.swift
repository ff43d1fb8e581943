/// What text to read.
public struct ReadOptions: Sendable {
    /// The languages, by Tesseract's names for them, such as `eng` or `chi_sim`. The likeliest comes first.
    public var languages: [String]
    /// The part of the picture to look at. Results are in fractions of the whole picture all the same.
    public var region: FractionRect = .whole
    /// With a kind of saliency, only the lines in its boxes are read.
    public var salientKind: Saliency.Kind?

    /// The default options for some languages.
    public init(languages: [String] = ["eng"]) { self.languages = languages }
}

/// The text in one frame of a video.
public struct TextFrame: Hashable, Sendable {
    /// The frame's number, counted from 0.
    public let frame: Int
    /// Seconds from the video's first frame.
    public let time: Double
    /// The lines, from the top.
    public let lines: [RecognisedText]
}

/// The subtitles that are burnt into a video.
public struct Subtitles: Sendable {
    /// Each subtitle's text and its span, in order.
    public let cues: [Track.Text]
    /// Sentences for the user, such as that the file is cut short.
    public let notes: [String]
}
