extension Picture {
    /// A picture of one colour.
    init(size: PixelSize, colour: Colour) {
        self.init(size: size, rgba: [UInt8](repeating: 0, count: 4 * size.area))
        fill(size.bounds, with: colour)
    }

    /// Paints the part of `rect` that lies within the picture.
    mutating func fill(_ rect: PixelRect, with colour: Colour) {
        let inside = rect.intersection(size.bounds)
        guard inside.area > 0 else { return }
        let (left, right) = (Int(inside.x.rounded()), Int(inside.maxX.rounded()))
        let row = [UInt8](repeatElement([colour.red, colour.green, colour.blue, 255], count: right - left).joined())
        for y in Int(inside.y.rounded())..<Int(inside.maxY.rounded()) {
            let start = 4 * (y * size.width + left)
            rgba.replaceSubrange(start..<start + row.count, with: row)
        }
    }

    /// Draws a frame just inside `rect`, with dark rims so that it shows on any picture.
    mutating func outline(_ rect: PixelRect, in colour: Colour, thickness: Double) {
        let rim = max(1, (thickness / 3).rounded())
        let inside = rect.intersection(size.bounds)
        frame(inside, inset: -rim, thickness: thickness + 2 * rim, colour: .black)
        frame(inside, inset: 0, thickness: thickness, colour: colour)
    }

    private mutating func frame(_ rect: PixelRect, inset: Double, thickness: Double, colour: Colour) {
        let outer = PixelRect(
            minX: rect.x + inset, minY: rect.y + inset, maxX: rect.maxX - inset, maxY: rect.maxY - inset)
        for y in [outer.y, outer.maxY - thickness] {
            fill(PixelRect(x: outer.x, y: y, width: outer.width, height: thickness).intersection(outer), with: colour)
        }
        for x in [outer.x, outer.maxX - thickness] {
            fill(PixelRect(x: x, y: outer.y, width: thickness, height: outer.height).intersection(outer), with: colour)
        }
    }

    /// Copies in a picture that fits wholly within this one.
    mutating func paste(_ other: Picture, left: Int, top: Int) {
        let length = 4 * other.size.width
        for y in 0..<other.size.height {
            let start = 4 * ((top + y) * size.width + left)
            rgba.replaceSubrange(start..<start + length, with: other.rgba[y * length..<(y + 1) * length])
        }
    }
}

extension Colour {
    /// The colour written as `0x1a2b3c`.
    init(hex: Int) { self.init(red: UInt8(hex >> 16), green: UInt8(hex >> 8 & 255), blue: UInt8(hex & 255)) }

    /// Bright colours that are easy to tell apart, repeating after eight.
    static func marker(_ number: Int) -> Colour {
        let palette = [0x3DF5A7, 0x4CC9FF, 0xFF6EC7, 0xFFFFFF, 0xFFD83D, 0xB79CFF, 0xFF8A4C, 0xB6F23D]
        return Colour(hex: palette[Int(number.magnitude % UInt(palette.count))])
    }
}
