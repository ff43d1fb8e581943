import RostrumMedia

extension SubjectMask {
    /// Takes off slivers of plain background that the mask has overshot into, which would ring a cut-out.
    ///
    /// It acts only near the edge, and only where the background is even and unlike the subject.
    package mutating func trimOvershoot(in picture: Picture) {
        guard !bounds.isEmpty else { return }
        let (bitmap, mask) = (Bitmap(picture), Coverage(levels: alpha, size: size))
        let reach = max(2, Int(0.02 * Double(size.area).squareRoot()))
        func field(inside: Bool, of value: (Bitmap.Pixel) -> Bitmap.Pixel) -> ColourField {
            let cells = max(1, max(size.width, size.height) / reach)
            var field = ColourField(bitmap, mask: mask, inside: inside, longSide: cells, of: value)
            field.blur(sigma: 0.7)
            return field
        }
        let (subject, ground) = (field(inside: true) { $0 }, field(inside: false) { $0 })
        let squares = field(inside: false) { $0 * $0 }
        for y in 0..<size.height {
            for x in 0..<size.width where mask.levels[y * size.width + x] > 0 {
                let nearness: Float = min(1, 2 * (0.9 - mask.levels(around: x, y, reach: reach).lowest))
                guard nearness > 0 else { continue }
                let mean = ground.colour(x: x, y: y, of: size)
                let variance: Float = (squares.colour(x: x, y: y, of: size) - mean * mean).withAlpha(0).sum()
                let most = Self.mostAlpha(
                    distance: bitmap[x, y].distance(to: mean),
                    contrast: subject.colour(x: x, y: y, of: size).distance(to: mean),
                    noise: max(0, variance).squareRoot() + 0.015)
                let excess: Float = max(0, mask[x, y] - most.alpha) * most.trust * nearness
                let index = y * size.width + x
                alpha[index] = UInt8(255 * (mask[x, y] - excess) + 0.5)
                if alpha[index] == 0 { instances[index] = 0 }
            }
        }
    }

    /// How opaque a pixel can be at `distance` from the background's colour, and how far that can be relied on.
    ///
    /// - Parameters:
    ///   - contrast: The distance between the colours of the subject and the background nearby.
    ///   - noise: How much the background's colour varies there.
    private static func mostAlpha(distance: Float, contrast: Float, noise: Float) -> (alpha: Float, trust: Float) {
        let (plain, distinct): (Float, Float) = (1.5 * noise, 0.4 * contrast)
        let alpha: Float = (distance - plain) / max(0.02, distinct - plain)
        let trust: Float = (contrast / noise - 4) / 2
        return (alpha.clamped(to: 0...1), trust.clamped(to: 0...1))
    }
}

extension Bitmap.Pixel {
    fileprivate func distance(to other: Self) -> Float {
        let gap = (self - other).withAlpha(0)
        return (gap * gap).sum().squareRoot()
    }
}
