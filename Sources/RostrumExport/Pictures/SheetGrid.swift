/// Where things go on a contact sheet: a card for each shot, read row by row, with a label over three frames.
struct SheetGrid {
    private let columns: Int
    private let rows: Int
    private let cell: PixelSize

    private static let margin: Int = 20
    private static let gap: Int = 4
    private static let labelHeight: Int = 22

    /// - Parameter aspect: The usual shape of the sources.
    init(shots: Int, aspect: Double) {
        columns = shots <= 5 ? 1 : shots <= 24 ? 2 : 3
        rows = max(1, (shots + columns - 1) / columns)
        let side: Double = [400, 280, 220][columns - 1]
        let shape = aspect.clamped(to: 0.75...2.4)
        cell = PixelSize(width: Int(side * min(1, shape)), height: Int(side / max(1, shape)))
    }

    var size: PixelSize {
        PixelSize(width: Self.margin + columns * pitch.width, height: Self.margin + rows * pitch.height)
    }

    /// The line over the frames of card number `place`.
    func label(of place: Int) -> PixelRect {
        let left: Int = Self.margin + place % columns * pitch.width
        let top: Int = Self.margin + place / columns * pitch.height
        return PixelRect(
            x: Double(left), y: Double(top), width: Double(pitch.width - Self.margin), height: Double(Self.labelHeight))
    }

    /// The three frames of card number `place`.
    func cells(of place: Int) -> [PixelRect] {
        let line = label(of: place)
        return (0..<3).map { index in
            var rect = cell.bounds
            rect.x = line.x + Double(index * (cell.width + Self.gap))
            rect.y = line.maxY + Double(Self.gap)
            return rect
        }
    }

    /// From one card to the next.
    private var pitch: PixelSize {
        let across: Int = 3 * cell.width + 2 * Self.gap
        let down: Int = Self.labelHeight + Self.gap + cell.height
        return PixelSize(width: across + Self.margin, height: down + Self.margin)
    }
}
