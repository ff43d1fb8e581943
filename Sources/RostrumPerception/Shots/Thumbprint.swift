/// A tiny copy of a frame that tells whether two frames show the same scene, whatever their brightness.
struct Thumbprint: Sendable {
    private static let size = PixelSize(width: 64, height: 40)
    private static let block = 8

    let time: Double
    /// The brightness, from 0 to 255.
    let luma: Plane
    /// The deviation of the brightness.
    let contrast: Float
    /// The brightness less its mean, over its deviation: what a fade or a flash leaves as it is.
    private let pattern: Plane
    /// Red and blue less green in each block, on the same scale.
    private let tints: [SIMD2<Float>]

    init(_ glimpse: Picture, time: Double) {
        self.time = time
        luma = glimpse.luma.resized(to: Self.size)
        let count = Float(Self.size.area)
        let mean = luma.values.reduce(0, +) / count
        contrast = (luma.values.reduce(0) { $0 + ($1 - mean) * ($1 - mean) } / count).squareRoot()
        // The floor keeps the noise of a nearly blank frame from being blown up into a pattern.
        let gain: Float = 1 / (contrast + 3)
        pattern = Plane(size: Self.size, values: luma.values.map { ($0 - mean) * gain })
        let blocks = PixelSize(width: Self.size.width / Self.block, height: Self.size.height / Self.block)
        let colours = glimpse.resized(to: blocks).rgba
        tints = stride(from: 0, to: colours.count, by: 4).map { index in
            let green = Float(colours[index + 1])
            return SIMD2(Float(colours[index]) - green, Float(colours[index + 2]) - green) * gain
        }
    }

    /// Whether the frame is one flat tone, as in the gap between a fade out and a fade in.
    var isBlank: Bool { contrast < 1.2 && (luma.values.max() ?? 0) - (luma.values.min() ?? 0) < 10 }

    /// The mean difference in brightness, in levels.
    func difference(from other: Thumbprint) -> Float {
        var sum: Float = 0
        for index in luma.values.indices { sum += abs(luma.values[index] - other.luma.values[index]) }
        return sum / Float(Self.size.area)
    }

    /// How unlike two frames are once each block has been allowed to move: near 0 within a shot, about 1 across a cut.
    func change(from other: Thumbprint) -> Float {
        var (unexplained, detail): (Float, Float) = (0, 0)
        var (detailed, untouched) = (0, 0)
        var index = 0
        for top in stride(from: 0, to: Self.size.height, by: Self.block) {
            for left in stride(from: 0, to: Self.size.width, by: Self.block) {
                let own = texture(left: left, top: top)
                let tint = tints[index] - other.tints[index]
                unexplained += bestMatch(in: other, left: left, top: top) + 0.15 * (abs(tint.x) + abs(tint.y))
                detail += (own + other.texture(left: left, top: top)) / 2 + 0.08
                if own > 0.1 {
                    detailed += 1
                    if Self.mismatch(luma, other.luma, left: left, top: top, dx: 0, dy: 0) < 0.02 * own * contrast + 0.3
                    {
                        untouched += 1
                    }
                }
                index += 1
            }
        }
        // A panel that opens on a screen, or a caption that appears, leaves much of the detail exactly as it was.
        let kept = Double(untouched) / Double(max(detailed, 4))
        return unexplained / detail * Float(kept.ramp(from: 0.3, to: 0.1))
    }

    /// How far this frame is from a mix of two others, as a share of how far apart they are, and that mix.
    func blend(of first: Thumbprint, and last: Thumbprint) -> (error: Float, mix: Float) {
        var (span, along, own): (Float, Float, Float) = (1e-3, 0, 0)
        for index in luma.values.indices {
            let whole = last.luma.values[index] - first.luma.values[index]
            let part = luma.values[index] - first.luma.values[index]
            span += whole * whole
            along += whole * part
            own += part * part
        }
        return ((max(0, own - along * along / span) / span).squareRoot(), along / span)
    }

    private func texture(left: Int, top: Int) -> Float {
        pattern.values.withUnsafeBytes { bytes in
            var (sum, deviation) = (SIMD8<Float>.zero, SIMD8<Float>.zero)
            for y in top..<top + Self.block { sum += Self.row(bytes, x: left, y: y) }
            let mean = sum.sum() / 64
            for y in top..<top + Self.block {
                let offset = Self.row(bytes, x: left, y: y) - mean
                deviation += pointwiseMax(offset, -offset)
            }
            return deviation.sum() / 64
        }
    }

    private func bestMatch(in other: Thumbprint, left: Int, top: Int) -> Float {
        var best = Self.mismatch(pattern, other.pattern, left: left, top: top, dx: 0, dy: 0)
        guard best > 0.03 else { return best }
        for dy in max(-3, -top)...min(3, Self.size.height - Self.block - top) {
            for dx in max(-5, -left)...min(5, Self.size.width - Self.block - left) {
                best = min(best, Self.mismatch(pattern, other.pattern, left: left, top: top, dx: dx, dy: dy))
            }
        }
        return best
    }

    private static func mismatch(_ one: Plane, _ other: Plane, left: Int, top: Int, dx: Int, dy: Int) -> Float {
        one.values.withUnsafeBytes { first in
            other.values.withUnsafeBytes { second in
                var sums = SIMD8<Float>.zero
                for y in top..<top + block {
                    let offset = row(first, x: left, y: y) - row(second, x: left + dx, y: y + dy)
                    for lane in 0..<8 { sums[lane] += abs(offset[lane]) }
                }
                return sums.sum() / 64
            }
        }
    }

    @inline(__always)
    private static func row(_ bytes: UnsafeRawBufferPointer, x: Int, y: Int) -> SIMD8<Float> {
        bytes.loadUnaligned(fromByteOffset: 4 * (y * 64 + x), as: SIMD8<Float>.self)
    }
}
