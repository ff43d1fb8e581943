/// A rectangle in pixels of the upright picture, measured from its top left corner.
///
/// Fractions of a pixel are kept, because rounding would make slow pans judder.
public struct PixelRect: Hashable, Sendable, Rectangular {
    /// The left edge.
    public var x: Double
    /// The top edge.
    public var y: Double
    /// The distance from the left edge to the right.
    public var width: Double
    /// The distance from the top edge to the bottom.
    public var height: Double

    /// Creates a rectangle.
    public init(x: Double, y: Double, width: Double, height: Double) {
        (self.x, self.y, self.width, self.height) = (x, y, width, height)
    }

    /// The same rectangle in fractions of a picture of `size`.
    public func inFractions(of size: PixelSize) -> FractionRect {
        let (across, down) = (Double(size.width), Double(size.height))
        return FractionRect(x: x / across, y: y / down, width: width / across, height: height / down)
    }

    /// Width over height.
    package var aspect: Double { width / height }

    /// The largest centred rectangle of the given width over height that this one holds.
    package func largestRect(aspect: Double) -> PixelRect {
        PixelRect(midX: midX, midY: midY, width: min(width, height * aspect), height: min(height, width / aspect))
    }
}
