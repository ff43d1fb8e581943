/// One of the two directions in which a window travels, so that the same code serves both.
enum Axis: Sendable {
    case across, down

    /// The direction in which `window` has the most room within `bounds`.
    init(freeFor window: FractionRect, in bounds: FractionRect) {
        self = bounds.width / window.width >= bounds.height / window.height ? .across : .down
    }

    func start(_ rect: FractionRect) -> Double { self == .across ? rect.x : rect.y }
    func length(_ rect: FractionRect) -> Double { self == .across ? rect.width : rect.height }
    func end(_ rect: FractionRect) -> Double { start(rect) + length(rect) }
    func middle(_ rect: FractionRect) -> Double { start(rect) + length(rect) / 2 }
    func position(_ point: FractionPoint) -> Double { self == .across ? point.x : point.y }

    /// Which slice of a grid, counted along this axis, holds a cell.
    func slice(of cell: Int) -> Int { self == .across ? cell % Grid.side : cell / Grid.side }

    /// The sum of each slice of a grid.
    func profile(of cells: [Double]) -> [Double] {
        var sums = [Double](repeating: 0, count: Grid.side)
        for (cell, value) in cells.enumerated() { sums[slice(of: cell)] += value }
        return sums
    }

    /// `rect` slid along this axis until its middle is at `middle`.
    func placing(_ rect: FractionRect, at middle: Double) -> FractionRect {
        FractionRect(
            midX: self == .across ? middle : rect.midX, midY: self == .down ? middle : rect.midY, width: rect.width,
            height: rect.height)
    }

    /// The share of `rect`'s length that lies within `window`'s.
    func share(of rect: FractionRect, in window: FractionRect) -> Double {
        max(0, min(end(rect), end(window)) - max(start(rect), start(window))) / max(length(rect), 1e-9)
    }
}
