/// A rectangle in fractions of the upright picture: (0, 0) is its top left corner and (1, 1) its bottom right.
public struct FractionRect: Hashable, Sendable, Codable, Rectangular {
    /// The left edge.
    public var x: Double
    /// The top edge.
    public var y: Double
    /// The share of the picture's width.
    public var width: Double
    /// The share of the picture's height.
    public var height: Double

    /// Creates a rectangle.
    public init(x: Double, y: Double, width: Double, height: Double) {
        (self.x, self.y, self.width, self.height) = (x, y, width, height)
    }

    /// The whole picture.
    public static let whole: FractionRect = FractionRect(x: 0, y: 0, width: 1, height: 1)

    /// The same rectangle in pixels of a picture of `size`.
    public func inPixels(of size: PixelSize) -> PixelRect {
        let (across, down) = (Double(size.width), Double(size.height))
        return PixelRect(x: x * across, y: y * down, width: width * across, height: height * down)
    }

    /// The same rectangle with its origin at the picture's lower left, as Apple's Vision measures it.
    ///
    /// The conversion is its own inverse, so it also brings one of Vision's rectangles here.
    public var flippedVertically: FractionRect { FractionRect(x: x, y: 1 - y - height, width: width, height: height) }

    /// The point in the middle.
    public var centre: FractionPoint { FractionPoint(x: midX, y: midY) }

    /// Whether the point lies within this rectangle or on its edges.
    public func contains(_ point: FractionPoint) -> Bool {
        point.x >= x && point.x <= maxX && point.y >= y && point.y <= maxY
    }

    /// This rectangle, given in fractions of `region`, in fractions of the whole picture.
    package func placed(in region: FractionRect) -> FractionRect {
        FractionRect(
            x: region.x + x * region.width, y: region.y + y * region.height, width: width * region.width,
            height: height * region.height)
    }
}

/// A position in fractions of the upright picture: (0, 0) is its top left corner and (1, 1) its bottom right.
public struct FractionPoint: Hashable, Sendable, Codable {
    /// The distance from the left edge.
    public var x: Double
    /// The distance from the top edge.
    public var y: Double

    /// Creates a position.
    public init(x: Double, y: Double) {
        (self.x, self.y) = (x, y)
    }
}
