import RostrumCore

extension Lens {
    /// The bounds of the thing at `point`.
    ///
    /// Something small may be background in the whole picture and the subject of a part, so it looks ever closer.
    /// Where even that finds nothing, the answer is a small square.
    func thing(at point: FractionPoint, in frame: any Frame) throws -> FractionRect {
        for region in [.whole, square(around: point, side: 0.6), square(around: point, side: 0.3)] {
            guard let rough = try subject(at: point, in: frame, region: region) else { continue }
            // Things that run together from afar come apart up close.
            return try subject(at: point, in: frame, region: self.region(around: rough)) ?? rough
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
        let column = Int((point.x - region.x) / region.width * Double(look.objectness.width))
        let row = Int((point.y - region.y) / region.height * Double(look.objectness.height))
        let blob = look.objectness.plane.blobs(above: 0.5).first { blob in
            blob.cells.contains { cell in
                let (y, x) = cell.quotientAndRemainder(dividingBy: look.objectness.width)
                return abs(x - column) <= 1 && abs(y - row) <= 1
            }
        }
        guard let box = blob?.box.placed(in: region) else { return nil }
        return Self.person(at: point, in: box, faces: look.faces.map { $0.box.placed(in: region) })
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
