import Foundation

/// A coarse map over the whole picture, kept in bytes so that hours of them fit in memory.
package struct Grid: Hashable, Sendable {
    /// Cells each way.
    package static let side: Int = HeatSample.side

    package static let size: PixelSize = PixelSize(width: side, height: side)

    /// Row by row from the top left, with 255 for 1.
    package let cells: [UInt8]

    /// Empty grids share these cells.
    private static let zeros = [UInt8](repeating: 0, count: side * side)

    package init(cells: [UInt8]) { self.cells = cells }

    package init() { cells = Self.zeros }

    /// Shrinks a plane, in which `peak` stands for 1.
    package init(_ plane: Plane, peak: Float = 1) {
        let small = plane.resized(to: Self.size)
        cells = small.values.map { UInt8(($0 / peak * 255 + 0.5).clamped(to: 0...255)) }
    }

    /// The cells, from 0 to 1.
    package var values: [Double] { cells.map { Double($0) / 255 } }

    package var plane: Plane { Plane(size: Self.size, values: cells.map { Float($0) / 255 }) }

    /// The cells, with peaks counting for more than the haze between them.
    package var sharpened: [Double] { values.map { $0 * $0.squareRoot() } }

    /// The cells that `box` touches.
    package static func cells(in box: FractionRect) -> [Int] {
        func span(_ low: Double, _ high: Double) -> Range<Int> {
            let first = Int((low * Double(side)).clamped(to: 0...Double(side - 1)))
            return first..<max(first + 1, Int((high * Double(side)).clamped(to: 0...Double(side)).rounded(.up)))
        }
        let columns = span(box.x, box.maxX)
        return span(box.y, box.maxY).flatMap { row in columns.map { row * side + $0 } }
    }

    /// The mean of the cells that `box` touches, from 0 to 1.
    package func mean(in box: FractionRect) -> Double { Self.cells(in: box).map { Double(cells[$0]) / 255 }.mean }

    /// The value with the given share of the cells that `box` touches below it, from 0 to 1.
    package func quantile(_ share: Double, in box: FractionRect) -> Double {
        Self.cells(in: box).map { Double(cells[$0]) / 255 }.quantile(share)
    }
}

extension Grid: Codable {
    package init(from decoder: any Decoder) throws {
        cells = try [UInt8](decoder.singleValueContainer().decode(Data.self))
    }

    package func encode(to encoder: any Encoder) throws {
        var container = encoder.singleValueContainer()
        try container.encode(Data(cells))
    }
}
