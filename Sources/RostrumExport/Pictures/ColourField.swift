import RostrumMedia

/// The colours of one side of a mask, small and smooth, carried on across the other side.
///
/// Behind a subject it holds the background's colours, and round a subject the subject's.
struct ColourField {
    private let size: PixelSize
    /// Until the gaps are filled: colours times their weight, with the weight in place of alpha.
    private var cells: [Bitmap.Pixel]

    /// - Parameters:
    ///   - inside: Whether to take the colours that the mask covers, or the others.
    ///   - longSide: The most cells along the longer side.
    ///   - value: What to gather of each pixel, if not its colour.
    init(
        _ bitmap: Bitmap, mask: Coverage, inside: Bool, longSide: Int, of value: (Bitmap.Pixel) -> Bitmap.Pixel = { $0 }
    ) {
        let step = (max(bitmap.size.width, bitmap.size.height) - 1) / longSide + 1
        size = PixelSize(width: (bitmap.size.width - 1) / step + 1, height: (bitmap.size.height - 1) / step + 1)
        cells = [Bitmap.Pixel](repeating: .zero, count: size.area)
        // A few samples to a cell tell its colour well enough.
        let gap = (step + 3) / 4
        let share: Float = Float(gap * gap) / Float(step * step)
        for y in stride(from: 0, to: bitmap.size.height, by: gap) {
            let row = y * size.height / bitmap.size.height * size.width
            for x in stride(from: 0, to: bitmap.size.width, by: gap) {
                let (pixel, level) = (bitmap[x, y], inside ? mask[x, y] : 1 - mask[x, y])
                // Pixels on the edge hold some of the other side's colour, and the mask may miss the edge a little.
                let around = mask.levels(around: x, y, reach: max(2, step))
                let clearance: Float = inside ? around.lowest : 1 - around.highest
                // A strand too thin to have a clear pixel still has a faint say.
                let purity: Float = max(0, 10 * clearance - 9) + (level > 0.7 ? 0.002 : 0)
                cells[row + x * size.width / bitmap.size.width] +=
                    value(pixel).withAlpha(1) * (share * purity * pixel.w)
            }
        }
        fillGaps()
    }

    /// Half the size, with weights added up.
    private init(halving field: ColourField) {
        size = PixelSize(width: (field.size.width + 1) / 2, height: (field.size.height + 1) / 2)
        cells = [Bitmap.Pixel](repeating: .zero, count: size.area)
        for y in 0..<field.size.height {
            for x in 0..<field.size.width { cells[y / 2 * size.width + x / 2] += field.cells[y * field.size.width + x] }
        }
    }

    /// The colour at pixel (`x`, `y`) of a picture of `whole` size.
    @inline(__always)
    func colour(x: Int, y: Int, of whole: PixelSize) -> Bitmap.Pixel {
        let across: Float = max(0, (Float(x) + 0.5) * Float(size.width) / Float(whole.width) - 0.5)
        let down: Float = max(0, (Float(y) + 0.5) * Float(size.height) / Float(whole.height) - 0.5)
        let (left, top) = (Int(across), Int(down))
        let (right, bottom) = (min(left + 1, size.width - 1), min(top + 1, size.height - 1))
        let amount: Float = across - Float(left)
        let upper = cells[top * size.width + left].mixed(with: cells[top * size.width + right], by: amount)
        let lower = cells[bottom * size.width + left].mixed(with: cells[bottom * size.width + right], by: amount)
        return upper.mixed(with: lower, by: down - Float(top))
    }

    /// Blurs by a Gaussian whose deviation is `sigma` cells.
    mutating func blur(sigma: Double) {
        for channel in 0..<3 {
            let blurred = Plane(size: size, values: cells.map { $0[channel] }).blurred(sigma: sigma).values
            for index in cells.indices { cells[index][channel] = blurred[index] }
        }
    }

    /// Makes up each cell's missing weight from a coarser copy, so that a gap takes the nearest colours.
    private mutating func fillGaps() {
        guard size.area > 1 else {
            cells[0] = cells[0].w > 0 ? cells[0] / cells[0].w : Bitmap.Pixel(0.5, 0.5, 0.5, 1)
            return
        }
        var coarse = ColourField(halving: self)
        coarse.fillGaps()
        for y in 0..<size.height {
            for x in 0..<size.width {
                let cell = cells[y * size.width + x]
                cells[y * size.width + x] =
                    cell.w >= 1 ? cell / cell.w : cell + coarse.colour(x: x, y: y, of: size) * (1 - cell.w)
            }
        }
    }
}
