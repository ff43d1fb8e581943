extension PatchDescriber {
    /// The bounds of the thing at `point`.
    ///
    /// Something small may be background in the whole picture and the subject of a part, so it looks ever closer.
    /// Where even that finds nothing, the answer is a small square.
    func thing(at point: FractionPoint, in frame: any Frame) throws -> FractionRect {
        for region in [.whole, square(around: point, side: 0.6), square(around: point, side: 0.3)] {
            guard let rough = try subject(at: point, in: frame, region: region) else { continue }
            // Things that run together from afar come apart up close.
            let box = try subject(at: point, in: frame, region: self.region(around: rough)) ?? rough
            return try distinctPart(at: point, of: box, in: frame) ?? box
        }
        return square(around: point, side: 0.12)
    }

    /// - Parameter side: A share of the picture's shorter side.
    private func square(around point: FractionPoint, side: Double) -> FractionRect {
        let pixels: Double = side * Double(min(frameSize.width, frameSize.height))
        let (width, height) = (pixels / Double(frameSize.width), pixels / Double(frameSize.height))
        return FractionRect(midX: point.x, midY: point.y, width: width, height: height).moved(inside: .whole)
    }

    private func subject(at point: FractionPoint, in frame: any Frame, region: FractionRect) throws -> FractionRect? {
        let look = try engine.look(at: frame.picture(size: engine.inputSize(for: size(of: region)), region: region))
        guard let box = look.objectness.plane.box(above: 0.5, at: point, region: region) else { return nil }
        return Self.person(at: point, in: box, faces: look.faces.map { $0.box.placed(in: region) })
    }

    /// The thing at `point`, if it is a small part of `box` and unlike the rest, as a skater is before a mural.
    ///
    /// Colours cannot tell such a thing from a shirt, so this needs the network.
    private func distinctPart(at point: FractionPoint, of box: FractionRect, in frame: any Frame) throws
        -> FractionRect?
    {
        guard engine is any DescribingPatches else { return nil }
        let view = try view(of: frame, around: box)
        let grid = view.features.size
        let (column, row) = grid.cell(at: point, region: view.region)
        var seed = Plane(size: grid)
        seed[column, row] = 1
        let products = try view.features.similarity(to: view.features.contrast(labels: seed.values))
        let mean: Float = products.values.reduce(0, +) / Float(grid.area)
        let threshold: Float = mean + 0.1 * (products[column, row] - mean)
        let part = products.box(above: threshold, at: point, region: view.region)?.intersection(box)
        return part.flatMap { $0.area > 0 && $0.area < 0.4 * box.area ? $0 : nil }
    }

    /// People who touch make one blob, which is divided halfway between their faces.
    private static func person(at point: FractionPoint, in box: FractionRect, faces: [FractionRect]) -> FractionRect {
        let members = faces.filter { $0.share(inside: box) > 0.5 }
        guard let own = members.min(by: { abs($0.midX - point.x) < abs($1.midX - point.x) }) else { return box }
        let borders = members.filter { abs($0.midX - own.midX) > own.width }.map { ($0.midX + own.midX) / 2 }
        return FractionRect(
            minX: borders.filter { $0 < own.midX }.max() ?? box.x, minY: box.y,
            maxX: borders.filter { $0 > own.midX }.min() ?? box.maxX, maxY: box.maxY)
    }
}

extension PixelSize {
    /// The cell nearest to `point`, on a grid of this size that covers `region`.
    fileprivate func cell(at point: FractionPoint, region: FractionRect) -> (column: Int, row: Int) {
        let column = Int((point.x - region.x) / region.width * Double(width))
        let row = Int((point.y - region.y) / region.height * Double(height))
        return (column.clamped(to: 0...width - 1), row.clamped(to: 0...height - 1))
    }
}

extension Plane {
    /// The bounds of the blob that lies within a cell of `point`, on a plane that covers `region`.
    fileprivate func box(above threshold: Float, at point: FractionPoint, region: FractionRect) -> FractionRect? {
        let (column, row) = size.cell(at: point, region: region)
        let blob = blobs(above: threshold).first { blob in
            blob.cells.contains { cell in
                let (y, x) = cell.quotientAndRemainder(dividingBy: size.width)
                return abs(x - column) <= 1 && abs(y - row) <= 1
            }
        }
        return blob?.box.placed(in: region)
    }
}
