import RostrumMedia

/// What can be done to the part of a picture that a mask of the same size does not cover.
extension Bitmap {
    /// Blurs it, without letting the subject's colours bleed outwards.
    package mutating func blur(outside mask: Coverage) {
        var field = ColourField(self, mask: mask, inside: false, longSide: 200)
        field.blur(sigma: 2.5)
        replace(outside: mask) { x, y, _ in field.colour(x: x, y: y, of: mask.size) }
    }

    package mutating func dim(outside mask: Coverage) { replace(outside: mask) { _, _, pixel in pixel * 0.3 } }

    package mutating func drainColour(outside mask: Coverage) {
        replace(outside: mask) { _, _, pixel in Pixel(repeating: (pixel * Pixel(0.299, 0.587, 0.114, 0)).sum()) }
    }

    /// Makes it transparent, and takes the background's colour out of the soft edge so that no halo is left.
    ///
    /// An edge pixel starts from the subject's colour nearby, and keeps as much of its own detail as it is opaque
    /// (Forte and Pitié, "Approximate Fast Foreground Colour Estimation", 2021).
    package mutating func erase(outside mask: Coverage) {
        let near = ColourField(self, mask: mask, inside: true, longSide: 512)
        let far = ColourField(self, mask: mask, inside: false, longSide: 512)
        for y in 0..<size.height {
            updateRow(y) { x, pixel in
                let alpha = mask[x, y]
                guard alpha > 0, pixel.w > 0 else { return .zero }
                guard alpha < 1 else { return pixel }
                let subject = near.colour(x: x, y: y, of: mask.size)
                let expected = far.colour(x: x, y: y, of: mask.size).mixed(with: subject, by: alpha)
                return (subject + (pixel - expected) * alpha).withAlpha(alpha * pixel.w)
            }
        }
        hasAlpha = true
    }

    /// Lays the picture over one colour.
    package mutating func lay(over colour: Colour) {
        let swatch = adopting(Picture(size: PixelSize(width: 1, height: 1), colour: colour))[0, 0]
        lay { _, _ in swatch }
    }

    /// Lays the picture over an opaque one of the same size.
    package mutating func lay(over picture: Picture) {
        let backdrop = adopting(picture)
        lay { x, y in backdrop[x, y] }
    }

    private mutating func lay(over backdrop: (Int, Int) -> Pixel) {
        for y in 0..<size.height {
            updateRow(y) { x, pixel in backdrop(x, y).mixed(with: pixel, by: pixel.w).withAlpha(1) }
        }
        hasAlpha = false
    }

    /// `picture` in this bitmap's colours. Where its profile cannot express them, the bitmap becomes sRGB instead.
    private mutating func adopting(_ picture: Picture) -> Bitmap {
        var other = Bitmap(picture)
        if let profile, isGrey || !other.convertFromSRGB(to: profile) { convertToSRGB() }
        isGrey = false
        return other
    }

    private mutating func replace(outside mask: Coverage, with colour: (Int, Int, Pixel) -> Pixel) {
        for y in 0..<size.height {
            updateRow(y) { x, pixel in colour(x, y, pixel).withAlpha(pixel.w).mixed(with: pixel, by: mask[x, y]) }
        }
    }
}
