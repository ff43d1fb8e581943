import CPhoto
import Foundation

/// A photo's pixels with nothing lost: its bit depth, its transparency and its colour profile.
package struct Bitmap: Sendable {
    package let size: PixelSize
    /// Whether each sample takes two bytes, in the machine's order, rather than one.
    package let isDeep: Bool
    /// Red, green, blue and straight alpha for each pixel, row by row.
    package var bytes: [UInt8]
    /// Whether the three colours are always equal. The profile is then one for grey.
    package var isGrey: Bool = false
    /// Whether any pixel may be less than opaque.
    package var hasAlpha: Bool = false
    /// The ICC profile, or `nil` for sRGB.
    package var profile: Data?

    package init(_ picture: Picture) {
        (size, isDeep, bytes) = (picture.size, false, picture.rgba)
        hasAlpha = !isOpaque
    }

    /// A grey picture of one byte for each pixel.
    package init(grey levels: [UInt8], size: PixelSize) {
        self.init(size: size, isDeep: false)
        isGrey = true
        withSamples(UInt32.self) { pixels in
            for index in pixels.indices {
                pixels[index] = (UInt32(levels[index]) * 0x010101 | 0xFF00_0000).littleEndian
            }
        }
    }

    /// Pixels that are yet to be written. Their memory is not touched, so a header that lies costs nothing.
    init(size: PixelSize, isDeep: Bool) {
        let count = size.area * (isDeep ? 8 : 4)
        (self.size, self.isDeep) = (size, isDeep)
        bytes = [UInt8](unsafeUninitializedCapacity: count) { _, initialised in initialised = count }
    }

    /// Room for pixels of the same kind as these.
    func blank(size: PixelSize, isDeep: Bool? = nil) -> Bitmap {
        var result = Bitmap(size: size, isDeep: isDeep ?? self.isDeep)
        (result.isGrey, result.hasAlpha, result.profile) = (isGrey, hasAlpha, profile)
        return result
    }

    var bytesPerPixel: Int { isDeep ? 8 : 4 }

    var isOpaque: Bool {
        let step = bytesPerPixel
        return bytes.withUnsafeBufferPointer { bytes in
            var index = step - 1
            while index < bytes.count, bytes[index] == 255 { index += step }
            return index >= bytes.count
        }
    }

    /// Lends the bytes as samples or as whole pixels.
    package mutating func withSamples<Sample, Value>(
        _ type: Sample.Type, _ body: (UnsafeMutableBufferPointer<Sample>) -> Value
    ) -> Value {
        bytes.withUnsafeMutableBytes { $0.withMemoryRebound(to: type, body) }
    }

    /// Lends the pixels to C, to read.
    func withPixels<Value>(_ body: (PhotoPixels) -> Value) -> Value {
        bytes.withUnsafeBufferPointer { body(pixels(at: UnsafeMutablePointer(mutating: $0.baseAddress))) }
    }

    /// Lends the pixels to C, to write.
    mutating func fill<Value>(_ body: (PhotoPixels) -> Value) -> Value {
        var pixels = pixels(at: nil)
        return bytes.withUnsafeMutableBufferPointer {
            pixels.data = $0.baseAddress
            return body(pixels)
        }
    }

    private func pixels(at start: UnsafeMutablePointer<UInt8>?) -> PhotoPixels {
        PhotoPixels(
            data: start, width: Int32(size.width), height: Int32(size.height), depth: isDeep ? 16 : 8, is_grey: isGrey,
            has_alpha: hasAlpha)
    }
}
