import Foundation

/// How a sighting's maps are weighed against each other. The weights were tuned on the clips that
/// `docs/performance.md` names.
extension Sighting {
    /// The faces that a viewer would mind seeing sliced: not the small ones behind them, nor those of a crowd.
    var mainFaces: [Face] {
        let tallest = faces.map(\.box.height).max() ?? 0
        let main = faces.filter { $0.box.height > max(0.55 * tallest, 0.035) }
        return main.count > 6 ? [] : main
    }

    /// Attention, with its peaks counting for more than the haze between them.
    var sharpAttention: [Double] { attention.values.map { $0 * $0.squareRoot() } }

    /// Objectness, less where it is still while other parts move: a mural behind a skater is no part of the skater.
    var foreground: [Double] {
        let (things, looks, moves) = (objectness.values, attention.values, motion.values)
        let least: Double = 1 - 0.75 * things.dot(moves).ramp(from: 1, to: 4)
        return things.indices.map { things[$0] * min(1, least + max(0.6 * looks[$0], moves[$0] / 0.3)) }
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
    /// Lettering and fixed overlays count for little, and the calmer the scene, the more its resting place counts.
    func interest(in scene: Scene, liveliness: [Double]?, along axis: Axis) -> [Double] {
        let looks = sharpAttention.normalised()
        let things = foreground.normalised(floor: 2)
        let moving = zip(looks, motion.values).map { $0 * $1.squareRoot() }.normalised(floor: 0.01)
        var cells = looks
        for cell in cells.indices { cells[cell] += 2.3 * scene.certainty * things[cell] + 0.8 * moving[cell] }
        for line in surface.text {
            for cell in Grid.cells(in: line.scaled(by: 1.2)) { cells[cell] = 0.3 * looks[cell] }
        }
        let nearness: [Double] = (0..<Grid.side).map {
            pow(Self.centrality(of: Grid.centre(of: $0).x + 0.5 - scene.restingPlace), 0.9 * scene.calm)
        }
        for cell in cells.indices {
            cells[cell] *= nearness[axis.slice(of: cell)]
            if let liveliness { cells[cell] *= 0.3 + 0.7 * liveliness[cell] }
        }
        cells = cells.normalised()
        let faces = mainFaces
        for face in faces {
            let covered = Grid.cells(in: face.box)
            // Of several faces, the more central count for more.
            let part: Double =
                faces.count > 1 ? pow(Self.centrality(of: axis.middle(face.box)), 2.7) / Double(faces.count) : 1
            let bonus: Double = part * face.confidence * face.box.height.ramp(from: 0.03, to: 0.25)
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
