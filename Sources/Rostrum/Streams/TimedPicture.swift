/// A frame that the caller has decoded or captured.
public struct TimedPicture: Sendable {
    /// The pixels.
    public var picture: Picture
    /// When it is shown, in seconds on any clock. Times must rise from each frame to the next.
    public var time: Double

    /// Creates a frame.
    public init(_ picture: Picture, time: Double) { (self.picture, self.time) = (picture, time) }
}

/// One of the caller's frames, as analysis reads it.
struct TimedFrame: Frame {
    let picture: Picture
    let time: Double

    /// Only the frame after it tells.
    var duration: Double { 0 }

    func picture(size: PixelSize, region: FractionRect) -> Picture { picture.resized(to: size, region: region) }

    func glimpse(size: PixelSize) -> Picture { picture.resized(to: size) }
}
