import Foundation

/// One number for each pixel, row by row from the top left.
package struct Plane: Hashable, Sendable {
    package let size: PixelSize
    package var values: [Float]

    package init(size: PixelSize, values: [Float]) {
        precondition(values.count == size.area)
        (self.size, self.values) = (size, values)
    }

    package init(size: PixelSize, repeating value: Float = 0) {
        self.init(size: size, values: [Float](repeating: value, count: size.area))
    }

    package subscript(x: Int, y: Int) -> Float {
        get { values[y * size.width + x] }
        set { values[y * size.width + x] = newValue }
    }

    /// With left and right changed over.
    package var mirrored: Plane {
        Plane(size: size, values: (0..<size.area).map { self[size.width - 1 - $0 % size.width, $0 / size.width] })
    }

    /// `region` of the plane at another size.
    package func resized(to newSize: PixelSize, region: FractionRect = .whole) -> Plane {
        guard newSize != size || region != .whole else { return self }
        let across = ResamplingTaps(from: size.width, start: region.x, length: region.width, to: newSize.width)
        let down = ResamplingTaps(from: size.height, start: region.y, length: region.height, to: newSize.height)
        var result = [Float](repeating: 0, count: newSize.area)
        let row = UnsafeMutableBufferPointer<Float>.allocate(capacity: size.width)
        defer { row.deallocate() }
        values.withUnsafeBufferPointer { source in
            for y in 0..<newSize.height {
                row.initialize(repeating: 0)
                down.forEachTap(of: y) { line, weight in
                    let start = line * size.width
                    for x in 0..<size.width { row[x] += weight * source[start + x] }
                }
                for x in 0..<newSize.width {
                    var sum: Float = 0
                    across.forEachTap(of: x) { sum += $1 * row[$0] }
                    result[y * newSize.width + x] = sum
                }
            }
        }
        return Plane(size: newSize, values: result)
    }

    /// Blurred by a Gaussian whose deviation is `sigma` pixels, with the edge pixels repeated outwards.
    package func blurred(sigma: Double) -> Plane {
        let radius = max(1, Int((2.5 * sigma).rounded(.up)))
        let bell = (-radius...radius).map { exp(-0.5 * pow(Double($0) / sigma, 2)) }
        let kernel = bell.map { Float($0 / bell.sum) }
        func blurredAndTransposed(_ plane: Plane) -> Plane {
            let (width, height) = (plane.size.width, plane.size.height)
            var result = plane.values
            for y in 0..<height {
                for x in 0..<width {
                    var sum: Float = 0
                    for tap in kernel.indices {
                        sum += kernel[tap] * plane.values[y * width + min(max(x + tap - radius, 0), width - 1)]
                    }
                    result[x * height + y] = sum
                }
            }
            return Plane(size: PixelSize(width: height, height: width), values: result)
        }
        return blurredAndTransposed(blurredAndTransposed(self))
    }
}
