/// The size of a picture in whole pixels, as a viewer sees it: after rotation, mirroring and pixel aspect.
public struct PixelSize: Hashable, Sendable {
    /// Pixels across.
    public var width: Int
    /// Pixels down.
    public var height: Int

    /// Creates a size.
    public init(width: Int, height: Int) {
        self.width = width
        self.height = height
    }

    /// Width over height.
    package var aspect: Double { Double(width) / Double(height) }

    package var area: Int { width * height }

    /// The whole picture.
    public var bounds: PixelRect { PixelRect(x: 0, y: 0, width: Double(width), height: Double(height)) }

    /// The same shape at another scale, at least one pixel each way.
    package func scaled(by factor: Double) -> PixelSize {
        PixelSize(
            width: max(1, Int((Double(width) * factor).rounded())),
            height: max(1, Int((Double(height) * factor).rounded())))
    }

    /// The same shape, shrunk if need be so that neither side is longer than `side`.
    package func fitting(longSide side: Int) -> PixelSize {
        scaled(by: min(1, Double(side) / Double(max(width, height))))
    }

    /// The same shape with about `area` pixels.
    package func scaled(toArea area: Int) -> PixelSize {
        scaled(by: (Double(area) / Double(self.area)).squareRoot())
    }
}

extension PixelSize: CustomStringConvertible {
    /// The size as `1080x1920`.
    public var description: String { "\(width)x\(height)" }
}
