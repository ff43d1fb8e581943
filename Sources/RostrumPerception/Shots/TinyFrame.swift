/// A tiny copy of a frame that tells whether two frames show the same scene, whatever their brightness.
struct TinyFrame: Sendable {
    private static let size = PixelSize(width: 64, height: 40)
    private static let block = 8
    /// The sum of a block's squared slopes below which it is plain.
    private static let leastDetail: Float = 8
    private static let corners: [(Int, Int)] = stride(from: 0, to: size.height, by: block).flatMap { top in
        stride(from: 0, to: size.width, by: block).map { ($0, top) }
    }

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
    func difference(from other: TinyFrame) -> Float {
        var sum: Float = 0
        for index in luma.values.indices { sum += abs(luma.values[index] - other.luma.values[index]) }
        return sum / Float(Self.size.area)
    }

    /// How unlike two frames are once each block has been allowed to move: near 0 within a shot, about 1 across a cut.
    func change(from other: TinyFrame) -> Float {
        var (unexplained, detail): (Float, Float) = (0, 0)
        for (index, (left, top)) in Self.corners.enumerated() {
            let tint = tints[index] - other.tints[index]
            unexplained += bestMatch(in: other, left: left, top: top) + 0.15 * (abs(tint.x) + abs(tint.y))
            detail += (texture(left: left, top: top) + other.texture(left: left, top: top)) / 2 + 0.08
        }
        return unexplained / detail
    }

    /// The share of the other frame's detailed blocks that are still as they were.
    func detailKept(from other: TinyFrame) -> Double {
        let detailed = Self.corners.map { (corner: $0, levels: other.texture(left: $0.0, top: $0.1) * other.contrast) }
            .filter { $0.levels > 2 }
        let kept = detailed.count { corner, levels in
            Self.mismatch(luma, other.luma, left: corner.0, top: corner.1, dx: 0, dy: 0) < 0.15 * levels + 0.3
        }
        return Double(kept) / Double(max(detailed.count, 4))
    }

    /// How much of the plainer frame's scene shows in the other too, from 0 to 1, whatever has come or gone in front.
    ///
    /// A block may have moved a little. It must match both across and down, so that the edge of a bar is no part of a
    /// scene.
    func sceneShared(with other: TinyFrame) -> Double {
        var (own, others, shared) = (0, 0, 0)
        for (left, top) in Self.corners {
            let detail = agreement(with: self, left: left, top: top)
            others += other.agreement(with: other, left: left, top: top).min() > Self.leastDetail ? 1 : 0
            guard detail.min() > Self.leastDetail else { continue }
            own += 1
            let isShared = Self.shifts(left: left, top: top).contains { dx, dy in
                let both = agreement(with: other, left: left, top: top, dx: dx, dy: dy)
                guard both.min() > Self.leastDetail else { return false }
                let theirs = other.agreement(with: other, left: left + dx, top: top + dy)
                return (both / (detail * theirs).squareRoot()).min() > 0.7
            }
            shared += isShared ? 1 : 0
        }
        return Double(shared) / Double(max(min(own, others), 4))
    }

    /// The moves by which a block may be matched, without leaving the picture.
    private static func shifts(left: Int, top: Int) -> [(dx: Int, dy: Int)] {
        (max(-2, -top)...min(2, size.height - block - top)).flatMap { dy in
            (max(-3, -left)...min(3, size.width - block - left)).map { ($0, dy) }
        }
    }

    /// The sum of the products of two blocks' slopes, across and down.
    private func agreement(with other: TinyFrame, left: Int, top: Int, dx: Int = 0, dy: Int = 0) -> SIMD2<Float> {
        var sum = SIMD2<Float>.zero
        for y in top..<top + Self.block - 1 {
            for x in left..<left + Self.block - 1 { sum += slopes(x: x, y: y) * other.slopes(x: x + dx, y: y + dy) }
        }
        return sum
    }

    private func slopes(x: Int, y: Int) -> SIMD2<Float> { SIMD2(luma[x + 1, y], luma[x, y + 1]) - luma[x, y] }

    /// The correlation of two frames' brightness, from -1 to 1.
    func likeness(to other: TinyFrame) -> Float {
        var sum: Float = 0
        for index in pattern.values.indices { sum += pattern.values[index] * other.pattern.values[index] }
        let scale: Float = (contrast + 3) * (other.contrast + 3) / max(contrast * other.contrast, 1e-3)
        return sum / Float(Self.size.area) * scale
    }

    /// The share of this frame's pattern that no mix of two unlike frames explains, and the second's part in the mix.
    func blend(of first: TinyFrame, and last: TinyFrame, likeness between: Float) -> (error: Float, mix: Float) {
        let (toFirst, toLast) = (likeness(to: first), likeness(to: last))
        let independence: Float = max(1 - between * between, 1e-3)
        let ofFirst: Float = (toFirst - between * toLast) / independence
        let ofLast: Float = (toLast - between * toFirst) / independence
        let explained: Float = ofFirst * toFirst + ofLast * toLast
        return (max(0, 1 - explained).squareRoot(), ofLast / max(ofFirst + ofLast, 1e-3))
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

    private func bestMatch(in other: TinyFrame, left: Int, top: Int) -> Float {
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
