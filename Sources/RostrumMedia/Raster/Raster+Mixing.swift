import CMedia

/// These take upright pictures that are all in one format, as ``Raster/drawn(_:size:format:filter:)`` gives them.
extension Raster {
    /// A picture of one colour.
    package init(_ colour: Colour, size: PixelSize, format: RasterFormat) throws {
        try self.init(size: size, format: format)
        for (index, sample) in format.samples(of: colour).enumerated() {
            pixels_mix(plane(index), plane(index), 0, plane(index), 0, Float(sample))
        }
    }

    /// This picture by `weight` and another by `otherWeight`, with black making up what they leave of 1.
    package func mixed(by weight: Double, with other: Raster? = nil, by otherWeight: Double = 0) throws -> Raster {
        defer { withExtendedLifetime((frame, other)) {} }
        let result = try Raster(size: frame.size, format: format)
        for (index, black) in format.samples(of: .black).enumerated() {
            pixels_mix(
                result.plane(index), plane(index), Float(weight), (other ?? self).plane(index), Float(otherWeight),
                Float(black * (1 - weight - otherWeight)))
        }
        return result
    }

    /// Copies `other` onto `place`, which lies on even pixels. Nothing else may be using this picture's memory.
    package mutating func paste(_ other: Raster, onto place: PixelRect) {
        withExtendedLifetime(other) {
            for index in 0..<3 { plane(index, under: place).copy(from: other.plane(index)) }
        }
    }
}
