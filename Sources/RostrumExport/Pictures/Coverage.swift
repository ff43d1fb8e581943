import RostrumMedia

/// How much of each pixel belongs to something, from 0 to 255, row by row.
package struct Coverage: Sendable {
    package let size: PixelSize
    package let levels: [UInt8]

    package init(levels: [UInt8], size: PixelSize) { (self.levels, self.size) = (levels, size) }

    /// Enlarges a map whose values run from 0 to 1.
    init(_ map: Plane, size: PixelSize) {
        self.init(
            levels: map.resized(to: size).values.map { UInt8(truncatingIfNeeded: Int32($0 * 255 + 0.5)) }, size: size)
    }

    /// From 0 to 1.
    subscript(x: Int, y: Int) -> Float { Float(levels[y * size.width + x]) / 255 }

    /// The extremes of a pixel and the four that lie `reach` from it.
    func levels(around x: Int, _ y: Int, reach: Int) -> (lowest: Float, highest: Float) {
        let (left, right) = (self[max(0, x - reach), y], self[min(size.width - 1, x + reach), y])
        let (above, below) = (self[x, max(0, y - reach)], self[x, min(size.height - 1, y + reach)])
        return (min(self[x, y], left, right, min(above, below)), max(self[x, y], left, right, max(above, below)))
    }
}

extension Bitmap.Pixel {
    func mixed(with other: Self, by amount: Float) -> Self { self + (other - self) * amount }

    func withAlpha(_ alpha: Float) -> Self { Self(x, y, z, alpha) }
}
