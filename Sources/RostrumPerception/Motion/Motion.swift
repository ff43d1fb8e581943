/// What moved between two small frames: the camera, and whatever is left once the camera's move is taken out.
package struct Motion: Sendable {
    /// How far the background moved from the first frame to the second, in fractions of the picture.
    package let shift: FractionPoint
    /// How much each pixel of the second frame changed beyond that, in levels of brightness. Noise is left out.
    package let residual: Plane

    /// Differences smaller than this are noise.
    private static let noise: Float = 3

    /// Compares two planes of brightness, from 0 to 255. The first is resized if it is of another size.
    package init(from first: Plane, to second: Plane) {
        let earlier = first.resized(to: second.size)
        let (dx, dy) = Self.offset(from: earlier, to: second)
        let least = Self.mismatch(earlier, second, dx: dx, dy: dy)
        // A slow pan moves less than a pixel. The mismatch is V-shaped round the true shift, which gives the rest.
        func rest(across: Int, down: Int) -> Double {
            let before = Self.mismatch(earlier, second, dx: dx - across, dy: dy - down)
            let after = Self.mismatch(earlier, second, dx: dx + across, dy: dy + down)
            let slope = max(before, after) - least
            return slope.isFinite && slope > 0.5 ? Double((before - after) / (2 * slope)).clamped(to: -0.5...0.5) : 0
        }
        shift = FractionPoint(
            x: (Double(dx) + rest(across: 1, down: 0)) / Double(second.size.width),
            y: (Double(dy) + rest(across: 0, down: 1)) / Double(second.size.height))
        residual = Self.residual(from: earlier, to: second, dx: dx, dy: dy)
    }

    /// The shift in pixels that lines up most of the picture, searched from coarse to fine.
    package static func offset(from first: Plane, to second: Plane) -> (x: Int, y: Int) {
        var (centre, reach) = ((x: 0, y: 0), max(1, min(second.size.width, second.size.height) / 5))
        if min(second.size.width, second.size.height) >= 32 {
            let half = second.size.scaled(by: 0.5)
            let coarse = offset(from: first.resized(to: half), to: second.resized(to: half))
            (centre, reach) = ((2 * coarse.x, 2 * coarse.y), 1)
        }
        var best = (x: 0, y: 0, cost: mismatch(first, second, dx: 0, dy: 0))
        for dy in centre.y - reach...centre.y + reach {
            for dx in centre.x - reach...centre.x + reach {
                // The small extra cost keeps a plain or repeating picture from seeming to move.
                let cost = mismatch(first, second, dx: dx, dy: dy) * 1.02
                if cost < best.cost { best = (dx, dy, cost) }
            }
        }
        return (best.x, best.y)
    }

    /// The mean difference, capped at each pixel so that a moving subject does not drag the estimate along.
    private static func mismatch(_ first: Plane, _ second: Plane, dx: Int, dy: Int) -> Float {
        let (width, height) = (second.size.width, second.size.height)
        guard abs(dx) < width, abs(dy) < height else { return .infinity }
        var sum: Float = 0
        first.values.withUnsafeBufferPointer { before in
            second.values.withUnsafeBufferPointer { after in
                for y in max(0, dy)..<height + min(0, dy) {
                    let (row, earlierRow) = (y * width, (y - dy) * width - dx)
                    for x in max(0, dx)..<width + min(0, dx) {
                        sum += min(20, abs(after[row + x] - before[earlierRow + x]))
                    }
                }
            }
        }
        return sum / Float((width - abs(dx)) * (height - abs(dy)))
    }

    /// How far each pixel lies outside the range of its earlier neighbours, which forgives sub-pixel shifts.
    private static func residual(from first: Plane, to second: Plane, dx: Int, dy: Int) -> Plane {
        let (width, height) = (second.size.width, second.size.height)
        var result = Plane(size: second.size)
        for y in 0..<height where y - dy >= 1 && y - dy < height - 1 {
            for x in 0..<width where x - dx >= 1 && x - dx < width - 1 {
                let index = (y - dy) * width + x - dx
                let centre = first.values[index]
                let across = (first.values[index - 1], first.values[index + 1])
                let down = (first.values[index - width], first.values[index + width])
                let low: Float = (centre + min(centre, min(across.0, across.1), min(down.0, down.1))) / 2
                let high: Float = (centre + max(centre, max(across.0, across.1), max(down.0, down.1))) / 2
                let value = second.values[y * width + x]
                // A logo stays put while the camera moves, and is no more a moving thing than the background is.
                let inPlace: Float = 2 * abs(value - first.values[y * width + x])
                result.values[y * width + x] = max(0, min(inPlace, max(low - value, value - high)) - noise)
            }
        }
        return result
    }
}
