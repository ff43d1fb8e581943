extension Bitmap {
    /// One pixel's red, green, blue and alpha, each from 0 to 1.
    package typealias Pixel = SIMD4<Float>

    @inlinable
    package subscript(x: Int, y: Int) -> Pixel {
        bytes.withUnsafeBytes { bytes in
            let index = y * size.width + x
            return isDeep
                ? Self.pixel(bytes.assumingMemoryBound(to: SIMD4<UInt16>.self)[index])
                : Self.pixel(bytes.assumingMemoryBound(to: SIMD4<UInt8>.self)[index])
        }
    }

    @inlinable
    static func pixel<Sample: FixedWidthInteger>(_ samples: SIMD4<Sample>) -> Pixel {
        Pixel(Float(samples.x), Float(samples.y), Float(samples.z), Float(samples.w)) / Float(Sample.max)
    }

    /// Replaces each pixel of row `y`, whatever the depth.
    @inlinable
    package mutating func updateRow(_ y: Int, _ transform: (_ x: Int, _ pixel: Pixel) -> Pixel) {
        let (width, isDeep) = (size.width, isDeep)
        bytes.withUnsafeMutableBytes { bytes in
            if isDeep {
                Self.update(bytes, as: UInt16.self, start: y * width, count: width, transform)
            } else {
                Self.update(bytes, as: UInt8.self, start: y * width, count: width, transform)
            }
        }
    }

    @inlinable
    static func update<Sample: FixedWidthInteger & SIMDScalar>(
        _ bytes: UnsafeMutableRawBufferPointer, as type: Sample.Type, start: Int, count: Int,
        _ transform: (Int, Pixel) -> Pixel
    ) {
        let pixels = bytes.assumingMemoryBound(to: SIMD4<Sample>.self)
        let top = Float(Sample.max)
        func sample(_ value: Float) -> Sample { value > 0 ? Sample(truncatingIfNeeded: Int32(min(value, top))) : 0 }
        for x in 0..<count {
            let new = transform(x, pixel(pixels[start + x])) * top + 0.5
            pixels[start + x] = SIMD4(sample(new.x), sample(new.y), sample(new.z), sample(new.w))
        }
    }

    /// The same pixels at 8 bits.
    package var narrowed: Bitmap {
        guard isDeep else { return self }
        var result = blank(size: size, isDeep: false)
        bytes.withUnsafeBytes { source in
            let words = source.assumingMemoryBound(to: UInt16.self)
            result.withSamples(UInt8.self) { target in
                for index in target.indices { target[index] = UInt8((UInt32(words[index]) + 128) / 257) }
            }
        }
        return result
    }

    /// Lays the pixels over an opaque grey, from 0 for black to 1 for white.
    package mutating func flatten(over level: Float) {
        guard hasAlpha else { return }
        for y in 0..<size.height {
            updateRow(y) { _, pixel in
                var mixed: Pixel = (pixel - level) * pixel.w + level
                mixed.w = 1
                return mixed
            }
        }
        hasAlpha = false
    }

    mutating func unpremultiply() {
        for y in 0..<size.height {
            updateRow(y) { _, pixel in pixel.w > 0 ? pixel / Pixel(pixel.w, pixel.w, pixel.w, 1) : .zero }
        }
    }
}
