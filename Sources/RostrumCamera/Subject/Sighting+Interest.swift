import Foundation

/// How a sighting's maps are weighed against each other. The weights were tuned on the clips that
/// `docs/performance.md` names.
extension Sighting {
    /// The faces that a viewer would mind seeing sliced: not the small ones behind them, nor those of a crowd.
    private var mainFaces: [Face] {
        let tallest = faces.map(\.box.height).max() ?? 0
        let main = faces.filter { $0.box.height > max(0.55 * tallest, 0.035) }
        return main.count > 6 ? [] : main
    }

    /// Objectness, less where nobody looks and nothing moves: a mural behind a skater is no part of the skater.
    var foreground: [Float] {
        let (looks, moves) = (attention.values, motion.values)
        return objectness.values.enumerated().map { cell, value in
            let notice: Double = max(looks[cell] / 0.1, moves[cell] / 0.2)
            return Float(value * min(1, 0.6 + notice))
        }
    }

    /// How clearly there is one subject, from 0 to 1: firm foreground that one window can hold, with few rivals,
    /// where viewers look and where the movement is.
    func clarity(forWindowOf length: Double, along axis: Axis) -> Double {
        let values = objectness.values
        guard values.contains(where: { $0 > 0.2 }) else { return 0 }
        let mass = axis.profile(of: values.map { $0 * $0 })
        let width = Int((1.3 * length * Double(Grid.side)).rounded()).clamped(to: 1...Grid.side)
        let best = (0...Grid.side - width).map { $0..<$0 + width }.max { mass[$0].sum < mass[$1].sum } ?? 0..<width
        let (looks, moves) = (axis.profile(of: attention.values), axis.profile(of: motion.values))
        let watched: Double = (looks[best].sum / max(looks.sum, 1e-9)).ramp(from: 0, to: 0.7)
        // A faint haze of objectness is the network's doubt.
        let firmness: Double = (mass.sum / values.sum).ramp(from: 0.34, to: 0.5)
        // A moving camera smears motion everywhere, so only a still one tells of a busy scene.
        let elsewhere: Double = (moves.sum - moves[best].sum) / (moves.sum + 6)
        let busy: Double = abs(drift.x) + abs(drift.y) < 0.01 ? elsewhere.ramp(from: 0.1, to: 0.5) : 0
        let crowded: Double = Double(mainFaces.count).ramp(from: 1, to: 3)
        let doubts: [Double] = [0.3 * (1 - watched), busy, 0.85 * crowded]
        return doubts.reduce(mass[best].sum / mass.sum * firmness) { $0 * (1 - $1) }
    }

    /// For each cell, from 0 to 1, whether anything moves there at all; or nothing, in a still scene.
    static func liveliness(of sightings: ArraySlice<Sighting>) -> [Double]? {
        var most = [UInt8](repeating: 0, count: Grid.side * Grid.side)
        for sighting in sightings {
            for (cell, value) in sighting.motion.cells.enumerated() { most[cell] = max(most[cell], value) }
        }
        guard most.count(where: { $0 > 40 }) > 25 else { return nil }
        let size = PixelSize(width: Grid.side, height: Grid.side)
        let plane = Plane(size: size, values: most.map { min(1, Float($0) / 12) })
        return plane.blurred(sigma: 1.2).values.map { Double($0).ramp(from: 0, to: 0.5) }
    }

    /// The interest in each cell, summing to 1: attention, the foreground, what moves, and faces.
    ///
    /// Lettering and fixed overlays count for little, and the less certain the subject, the more the middle counts.
    func interest(certainty: Double, liveliness: [Double]?, along axis: Axis) -> [Double] {
        let looks = attention.values.map { pow($0, 1.2) }.normalised()
        let things = objectness.values.normalised(floor: 2)
        let moving = zip(looks, motion.values).map { $0 * $1.squareRoot() }.normalised(floor: 0.01)
        var cells = looks
        for cell in cells.indices { cells[cell] += 1.2 * certainty * things[cell] + 0.6 * moving[cell] }
        for line in surface.text {
            for cell in Grid.cells(in: line.scaled(by: 1.2)) { cells[cell] = 0.3 * looks[cell] }
        }
        for cell in cells.indices {
            cells[cell] *= pow(Self.centrality(of: axis.position(Grid.centre(of: cell))), 1 - certainty)
            if let liveliness { cells[cell] *= 0.3 + 0.7 * liveliness[cell] }
        }
        cells = cells.normalised()
        let faces = mainFaces
        for face in faces {
            let covered = Grid.cells(in: face.box)
            // Of several faces, the more central count for more.
            let part: Double =
                faces.count > 1 ? pow(Self.centrality(of: axis.middle(face.box)), 2.4) / Double(faces.count) : 1
            let bonus: Double = part * face.confidence * face.box.height.ramp(from: 0.03, to: 0.15)
            for cell in covered { cells[cell] += bonus / Double(covered.count) }
        }
        return cells.normalised()
    }

    /// 1 in the middle of the picture, falling away towards its edges.
    static func centrality(of position: Double) -> Double { exp(-0.5 * pow((position - 0.5) / 0.2, 2)) }
}

extension [Double] {
    /// Scaled to sum to 1, or to less when their sum is not well above `floor`.
    fileprivate func normalised(floor: Double = 1e-9) -> [Double] {
        let total = sum + floor
        return map { $0 / total }
    }
}
