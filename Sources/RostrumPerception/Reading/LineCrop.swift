import CNetwork

/// One line of text cut from a picture, and the ways of cleaning it into dark letters on white.
struct LineCrop {
    enum Cleaning: CaseIterable {
        /// Only what the ground encloses, which clears a busy picture from behind outlined letters.
        case enclosed
        /// The levels as they are, which is kinder to very small letters.
        case plain
        /// The same as `enclosed`, had the letters been taken for their outline.
        case opposite
    }

    /// The height in pixels at which a line is read.
    private static let height: Double = 32
    /// The white pixels that are added on every side.
    private static let border = 12

    /// Turned over if need be, so that the letters seem to be the brighter.
    private let levels: Plane
    private let enclosed, opposite: Plane

    init?(_ box: FractionRect, on canvas: Canvas) throws {
        let line = box.inPixels(of: canvas.size)
        let region = line.insetBy(dx: -0.5 * line.height, dy: -0.3 * line.height)
        // Tesseract takes nothing wider than 32,767 pixels.
        let density = min(Self.height / line.height, 16000 / region.width)
        guard let light = try canvas.part(region, density: density)?.picture.luma else { return nil }
        let dark = Plane(size: light.size, values: light.values.map { 255 - $0 })
        let (above, below) = (light.enclosed, dark.enclosed)
        let isLight = above.middle.reduce(0) { $0 + $1 * $1 } > below.middle.reduce(0) { $0 + $1 * $1 }
        (levels, enclosed, opposite) = isLight ? (light, above, below) : (dark, below, above)
    }

    func cleaned(_ cleaning: Cleaning) -> (grey: [UInt8], size: PixelSize) {
        let plane = cleaning == .plain ? levels : cleaning == .enclosed ? enclosed : opposite
        let ink = cleaning == .plain ? plane.values[...].level(at: 0.98) : plane.middle.level(at: 0.95)
        let ground = cleaning == .plain ? plane.values[...].level(at: 0.1) : 0.15 * ink
        let (own, border, gain) = (plane.size, Self.border, 255 / max(1, ink - ground))
        let size = PixelSize(width: own.width + 2 * border, height: own.height + 2 * border)
        var grey = [UInt8](repeating: 255, count: size.area)
        for y in 0..<own.height {
            for x in 0..<own.width {
                let darkness: Float = (plane.values[y * own.width + x] - ground) * gain
                if darkness > 0 { grey[(y + border) * size.width + x + border] = UInt8(max(0, 255 - darkness)) }
            }
        }
        return (grey, size)
    }
}

extension Plane {
    fileprivate var enclosed: Plane {
        var rises = Plane(size: size)
        rostrum_enclosed_levels(values, size.width, size.height, &rises.values)
        return rises
    }

    /// The middle third of the rows.
    fileprivate var middle: ArraySlice<Float> {
        values[size.height / 3 * size.width..<(size.height - size.height / 3) * size.width]
    }
}

extension ArraySlice<Float> {
    /// The whole level, from 0 to 255, that has `share` of the values at or below it.
    fileprivate func level(at share: Double) -> Float {
        var counts = [Int](repeating: 0, count: 256)
        for value in self { counts[Int(value)] += 1 }
        var (level, below) = (0, counts[0])
        while Double(below) < share * Double(count) {
            level += 1
            below += counts[level]
        }
        return Float(level)
    }
}
