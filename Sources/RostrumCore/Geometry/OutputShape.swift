/// The shape and size of what is to be made.
public struct OutputShape: Hashable, Sendable {
    /// Width to height, or `nil` for the call's own default.
    package var aspect: AspectRatio?
    /// The exact size, when one was asked for.
    package var size: PixelSize?
    /// Whether the output has the window's own size, so that nothing is scaled.
    package var isNative: Bool = false

    /// The call's own default: 9:16 for a reframed video, and 1920×1080 for a slideshow.
    public static let automatic: OutputShape = OutputShape()

    /// A shape at the usual size: reframed video keeps the source's short side, so that 1080p gives 1080×1920.
    /// With `nil` it is ``automatic``.
    public static func aspect(_ aspect: AspectRatio?) -> OutputShape { OutputShape(aspect: aspect) }

    /// An exact size.
    public static func size(width: Int, height: Int) -> OutputShape {
        OutputShape(aspect: AspectRatio(Double(width), Double(height)), size: PixelSize(width: width, height: height))
    }

    /// A shape at the window's own size, made even, so that nothing is scaled.
    public static func native(_ aspect: AspectRatio? = nil) -> OutputShape {
        OutputShape(aspect: aspect, isNative: true)
    }

    /// The size of a video in this shape.
    ///
    /// - Parameters:
    ///   - picture: The part of the source that windows may show.
    ///   - shortSide: The length of the shorter side when no size was asked for.
    ///   - fallback: The shape when none was asked for.
    package func videoSize(from picture: PixelRect, shortSide: Int, fallback: AspectRatio) -> PixelSize {
        if let size { return size }
        let ratio = (aspect ?? fallback).value
        func even(_ length: Double, atMost limit: Double = 1e9) -> Int {
            max(2, 2 * min(Int((length / 2).rounded()), Int(limit / 2)))
        }
        guard isNative else {
            let side = Double(even(Double(shortSide), atMost: Double(shortSide)))
            return PixelSize(width: even(side * max(1, ratio)), height: even(side * max(1, 1 / ratio)))
        }
        let window = picture.largestRect(aspect: ratio)
        return PixelSize(
            width: even(window.width, atMost: picture.width), height: even(window.height, atMost: picture.height))
    }

    /// Refuses a shape that cannot be made.
    package func validate(limits: Limits) throws {
        if let size {
            guard size.width > 0, size.height > 0 else {
                throw RostrumError(.invalidOption, "The size \(size) has no area; give one such as 1080x1920.")
            }
            try limits.check(output: size)
        }
        if let aspect, !aspect.isUsable {
            throw RostrumError(
                .invalidOption, "The aspect \(aspect) is not between 1:100 and 100:1; give one such as 9:16.")
        }
    }
}
