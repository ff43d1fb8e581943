/// A heat map summed from its top left corner, so that the heat in any rectangle takes four look-ups.
struct SummedMap: Sendable {
    private static let side: Int = HeatMap.size.width

    /// The share of all the heat above and to the left of each corner of the grid.
    private let sums: [Float]
    /// The share of the heat that lies in the hottest fifth of the cells.
    let concentration: Double

    /// A map with no heat counts as evenly warm.
    init(_ map: HeatMap) {
        let (side, values) = (Self.side, map.values.map { Double($0) + 1e-6 })
        let total = values.sum
        let cells = values.map { $0 / total }
        var sums = [Float](repeating: 0, count: (side + 1) * (side + 1))
        for y in 0..<side {
            var row = 0.0
            for x in 0..<side {
                row += cells[y * side + x]
                let above = y * (side + 1) + x + 1
                sums[above + side + 1] = sums[above] + Float(row)
            }
        }
        self.sums = sums
        concentration = cells.sorted().suffix(cells.count / 5).sum
    }

    func share(in rect: FractionRect) -> Double {
        let toBottom: Double = sum(rect.maxX, rect.maxY) - sum(rect.x, rect.maxY)
        let toTop: Double = sum(rect.maxX, rect.y) - sum(rect.x, rect.y)
        return max(0, toBottom - toTop)
    }

    private func sum(_ x: Double, _ y: Double) -> Double {
        let side = Double(Self.side)
        let (across, down) = (min(max(x, 0), 1) * side, min(max(y, 0), 1) * side)
        let (column, row) = (min(Int(across), Self.side - 1), min(Int(down), Self.side - 1))
        func along(_ row: Int) -> Double {
            let corner = row * (Self.side + 1) + column
            let (left, right) = (Double(sums[corner]), Double(sums[corner + 1]))
            return left + (right - left) * (across - Double(column))
        }
        let (upper, lower) = (along(row), along(row + 1))
        return upper + (lower - upper) * (down - Double(row))
    }
}
