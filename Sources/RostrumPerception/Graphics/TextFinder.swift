import CNetwork
import Foundation

/// Finds lines of text in any script without reading them. `text.py` in `Sources/Training` is its network's twin.
struct TextFinder: Sendable {
    static let shared = Result { try TextFinder(TensorFile.heads("text")) }

    private let enter, halve, strokes, quarter, rise, merge, output: Layer
    private let words: [Layer]
    private let workspaces = WorkspacePool()

    /// The pixels in one cell of the maps.
    private static let cell = PixelSize(width: 4, height: 2)

    private init(_ file: TensorFile) throws {
        enter = try Layer(file, "enter", side: 3)
        halve = try Layer(file, "halve")
        strokes = try Layer(file, "strokes", side: 3)
        quarter = try Layer(file, "quarter")
        words = try (0..<3).map { try Layer(file, "words\($0)", side: 3) }
        rise = try Layer(file, "rise")
        merge = try Layer(file, "merge", side: 3)
        output = try Layer(file, "output", side: 3)
    }

    /// The lines that are between about 7 and 64 pixels high, the largest first. A busy screen has more than are
    /// worth keeping.
    func lines(in luma: Plane, most: Int = 32) throws -> [TextLine] {
        let (text, overlay) = try workspaces.lend { try maps(of: luma, in: $0) }
        var pieces = text.blobs(above: -0.4).map { Piece($0, text: text, overlay: overlay) }
        pieces.sort { $0.box.x < $1.box.x }
        var joined: [Piece] = []
        for piece in pieces where piece.cells >= 4 {
            if let line = joined.lastIndex(where: { $0.runsInto(piece) }) {
                joined[line].add(piece)
            } else {
                joined.append(piece)
            }
        }
        return joined.filter(\.isLine).sorted { $0.cells > $1.cells }.prefix(most).compactMap { line in
            let box = line.box.inFractions(of: luma.size).intersection(.whole)
            guard box.area > 0 else { return nil }
            return TextLine(
                box: box, confidence: line.text / Double(line.cells), overlay: min(1, line.overlay / line.text),
                strokes: Self.strokes(in: box, of: luma))
        }
    }

    /// Logits for the middle half of every line, and of overlaid lines alone.
    private func maps(of luma: Plane, in workspace: Workspace) throws -> (text: Plane, overlay: Plane) {
        func run(_ layer: Layer, _ input: Activations) throws -> Activations {
            let result = try layer(input, in: workspace)
            rostrum_relu(result.values, result.count * result.channels)
            return result
        }
        let (width, height) = (luma.size.width, luma.size.height)
        let grid = PixelSize(width: (width + 15) / 16 * 4, height: (height + 15) / 16 * 4)
        let blocks = workspace.activations(grid, channels: 16)
        rostrum_cut_luma(luma.values, width, height, grid.width, grid.height, blocks.values)
        let middle = try run(strokes, run(halve, run(enter, blocks).folded(in: workspace)))
        let coarse = try run(quarter, middle.folded(in: workspace))
        for layer in words { coarse.add(try run(layer, coarse)) }
        middle.add(try rise(coarse, in: workspace).unfolded(in: workspace))
        let cells = try output(run(merge, middle), in: workspace)
        func map(_ index: Int) -> Plane {
            var plane = Plane(size: PixelSize(width: grid.width, height: 2 * grid.height))
            plane.values.withUnsafeMutableBufferPointer { values in
                for y in 0..<2 * grid.height {
                    let source = cells[y / 4 * cells.size.width] + 8 * index + y % 4 * 2
                    for x in 0..<grid.width { values[y * grid.width + x] = source[x / 2 * 16 + x % 2] }
                }
            }
            return plane
        }
        return (map(0), map(1))
    }

    private static func strokes(in box: FractionRect, of luma: Plane) -> [Int8] {
        let columns = TextLine.columns(of: box)
        let (start, share) = (Double(columns.lowerBound), 1 / Double(TextLine.columnsAcross))
        let strip = FractionRect(
            x: start * share, y: box.y + box.height / 4, width: Double(columns.count) * share, height: box.height / 2)
        let levels = luma.resized(to: PixelSize(width: columns.count, height: 1), region: strip).values
        return levels.indices.map { Int8(((levels[$0] - levels[max(0, $0 - 1)]) / 2).clamped(to: -127...127)) }
    }

    /// A word or a line, in pixels, with the sums of the two maps' probabilities over its cells.
    private struct Piece {
        var box: PixelRect
        var cells: Int
        var text: Double
        var overlay: Double

        init(_ blob: Blob, text: Plane, overlay: Plane) {
            let (across, down) = (Double(TextFinder.cell.width), Double(TextFinder.cell.height))
            let core = blob.box.inPixels(of: text.size)
            let middle = blob.cells.map { Double($0 / text.size.width) + 0.5 }.mean
            // The mean thickness is steadier than the bounds, but a tilted line needs some of those.
            let thickness = Double(blob.cells.count) / max(1, core.width)
            box = PixelRect(
                midX: core.midX * across, midY: middle * down, width: core.width * across + 2,
                height: max(2 * thickness, 0.6 * thickness + core.height) * down)
            func sum(_ logits: Plane) -> Double { blob.cells.map { 1 / (1 + exp(-Double(logits.values[$0]))) }.sum }
            (cells, self.text, self.overlay) = (blob.cells.count, sum(text), sum(overlay))
        }

        var isLine: Bool { cells >= 10 && box.width > 1.2 * box.height && text > 0.65 * Double(cells) }

        /// Whether `next`, which starts no further left, is the next word of this line.
        func runsInto(_ next: Piece) -> Bool {
            let (low, high) = (min(box.height, next.box.height), max(box.height, next.box.height))
            return abs(box.midY - next.box.midY) < 0.3 * high && low > 0.45 * high
                && next.box.x - box.maxX < 1.3 * high
        }

        mutating func add(_ next: Piece) {
            let rows = box.mixed(with: next.box, by: Double(next.cells) / Double(cells + next.cells))
            box = PixelRect(minX: box.x, minY: rows.y, maxX: max(box.maxX, next.box.maxX), maxY: rows.maxY)
            (cells, text, overlay) = (cells + next.cells, text + next.text, overlay + next.overlay)
        }
    }
}
