import Foundation
import RostrumMedia

/// How a picture is cropped.
///
/// | shape | `padding` | the window |
/// |---|---|---|
/// | an aspect or a size | `nil` | the largest of that shape, in the best place |
/// | an aspect or a size | a number | the smallest of that shape round the padded salient box |
/// | `.automatic` | `nil` or a number | the salient box itself, with any padding |
public struct CropOptions: Sendable {
    /// For a close crop, the margin on each side of the salient box, as a share of its mean side: from 0 to 10.
    public var padding: Double?
    /// Which saliency gives the box. Where objectness finds no subject, attention is used.
    public var kind: Saliency.Kind = .objectness
    /// What to crop to in place of the salient box, in English words such as `the red car`. Any but `person`, `cat` and
    /// `dog` need ``Studio/Model/phrases``, which is fetched on first use.
    public var name: String?
    /// The quality of JPEG and WebP, from 1 to 100. WebP at 100 is lossless.
    public var quality: Int = PhotoWriter.usualQuality
    /// Whether an existing file may be replaced. An input never is.
    public var overwrite: Bool = false

    /// The default settings.
    public init() {}

    /// Checks the output's name against these options, and claims it.
    func claim(_ output: URL, source: PhotoInput) throws -> OutputFile {
        try PhotoWriter.check(output, quality: quality)
        return try OutputFile(output, overwrite: overwrite, inputs: [source.url].compactMap(\.self))
    }

    func validate() throws {
        _ = try name.map(Name.init)
        if let padding, !(0...10).contains(padding) {
            throw RostrumError(
                .invalidOption, "A padding of \(padding.shown) is not between 0 and 10; give one such as 0.1.")
        }
    }
}

/// The crop that was chosen.
public struct Crop: Hashable, Sendable {
    /// The window, in whole pixels of the upright source.
    public let window: PixelRect
    /// The size of the upright source.
    public let sourceSize: PixelSize
    /// For a video, the seconds from its first frame to the frame that was chosen.
    public let time: Double?
    /// Sentences for the user about anything that was damaged or doubtful.
    public let notes: [String]
}
