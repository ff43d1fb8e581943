import Foundation

/// Where the interest lies in one sighting, along the axis on which the window is free.
struct Evidence {
    /// One connected piece of foreground.
    struct Thing {
        let box: FractionRect
        /// Its share of the interest.
        let share: Double
    }

    let sighting: Sighting
    /// The seconds that the sighting stands for, less when there is little to see.
    let weight: Double
    /// How sure it is that the shot has one clear subject around this time, from 0 to 1.
    let certainty: Double
    /// The interest in each slice of the picture across the axis. It sums to 1.
    let profile: [Double]
    /// In each slice, where the interest lies in the other direction.
    let crossings: [Double]
    let things: [Thing]

    /// Weighs up the sightings of `span`, for a window of the size of `window`.
    static func gather(_ sightings: [Sighting], span: Range<Double>, window: FractionRect, axis: Axis) -> [Evidence] {
        let times = sightings.map(\.time)
        let seconds = times.indices.map { index in
            let from = index > 0 ? (times[index - 1] + times[index]) / 2 : span.lowerBound
            let to = index + 1 < times.count ? (times[index] + times[index + 1]) / 2 : span.upperBound
            // A look at either end has no neighbour beyond it to vouch for that end.
            return max(to - from, P("minw", 0.25))
        }
        let clarities = sightings.map { clarity(of: $0, length: axis.length(window), axis: axis) }
        let hasSubject = clarities.contains { $0 > 0.5 }
        return sightings.indices.map { index in
            let sighting = sightings[index]
            let near =
                times.firstSortedIndex { $0 > times[index] - 4 }..<times.firstSortedIndex { $0 > times[index] + 4 }
            let certainty = clarities[near].quantile(P("cq", 0.5)).ramp(from: P("c0", 0.3), to: P("c1", 0.7))
            let cells = interest(
                in: sighting, certainty: certainty, liveliness: liveliness(of: sightings[near]), axis: axis)
            // Once its subject has gone, an empty and motionless scene gives the camera no reason to move.
            let isDeserted = hasSubject && clarities[index] == 0 && sighting.motion.cells.allSatisfy { $0 < 24 }
            let weight = seconds[index] * sighting.surface.visibility * (isDeserted ? 0 : 1)
            return Evidence(sighting, cells: cells, weight: weight, certainty: certainty, axis: axis)
        }
    }

    private init(_ sighting: Sighting, cells: [Double], weight: Double, certainty: Double, axis: Axis) {
        var (profile, moments) = ([Double](repeating: 0, count: Grid.side), [Double](repeating: 0, count: Grid.side))
        for (cell, value) in cells.enumerated() {
            let (slice, centre) = (axis.slice(of: cell), Grid.centre(of: cell))
            profile[slice] += value
            moments[slice] += value * (axis == .across ? centre.y : centre.x)
        }
        let foreground = Plane(
            size: PixelSize(width: Grid.side, height: Grid.side),
            values: Self.foreground(of: sighting))
        let peak = foreground.values.max() ?? 0
        things = foreground.blobs(above: max(0.12, Float(P("thr", 0.48)) * peak)).prefix(8).map { blob in
            Thing(box: blob.box, share: blob.cells.reduce(0) { $0 + cells[$1] })
        }
        crossings = zip(moments, profile).map { $1 > 0 ? $0 / $1 : 0.5 }
        (self.sighting, self.weight, self.certainty, self.profile) = (sighting, weight, certainty, profile)
    }

    /// Objectness, less where nobody looks and nothing moves: a mural behind a skater is no part of the skater.
    private static func foreground(of sighting: Sighting) -> [Float] {
        let (attention, motion) = (sighting.attention.values, sighting.motion.values)
        return sighting.objectness.values.enumerated().map { cell, value in
            let notice = max(attention[cell] / P("fga", 0.1), motion[cell] / P("fgm", 0.2))
            return Float(value * min(1, P("fg0", 0.6) + notice))
        }
    }

    /// How clearly a sighting has one subject: firm foreground that one window can hold, with few rivals, where
    /// viewers look and where the movement is.
    private static func clarity(of sighting: Sighting, length: Double, axis: Axis) -> Double {
        let objectness = sighting.objectness.values
        guard objectness.contains(where: { $0 > 0.2 }) else { return 0 }
        let mass = axis.profile(of: objectness.map { $0 * $0 })
        let width = Int((length * P("cw", 1.3) * Double(Grid.side)).rounded()).clamped(to: 1...Grid.side)
        let best = (0...Grid.side - width).map { $0..<$0 + width }.max { mass[$0].sum < mass[$1].sum } ?? 0..<width
        let (looks, moves) = (axis.profile(of: sighting.attention.values), axis.profile(of: sighting.motion.values))
        let watched = (looks[best].sum / max(looks.sum, 1e-9)).ramp(from: 0, to: 0.7)
        // A faint haze of objectness is the network's doubt.
        let firmness = (mass.sum / objectness.sum).ramp(from: P("cp0", 0.34), to: P("cpeak", 0.72))
        // A moving camera smears motion everywhere, so only a still one tells of a busy scene.
        let isStill = abs(sighting.drift.x) + abs(sighting.drift.y) < P("stilld", 0.01)
        let busy =
            isStill ? ((moves.sum - moves[best].sum) / (moves.sum + P("busy0", 5.9))).ramp(from: 0.1, to: 0.5) : 0
        let crowded = Double(sighting.mainFaces.count).ramp(from: 1, to: 3)
        let doubts = [(1 - P("cwatch0", 0.7)) * (1 - watched), P("busy", 1) * busy, P("crowd", 0.5) * crowded]
        return doubts.reduce(mass[best].sum / mass.sum * firmness) { $0 * (1 - $1) }
    }

    /// For each cell, from 0 to 1, whether anything moves there at all; or nothing, in a still scene.
    private static func liveliness(of sightings: ArraySlice<Sighting>) -> [Double]? {
        var most = [UInt8](repeating: 0, count: Grid.side * Grid.side)
        for sighting in sightings {
            for (cell, value) in sighting.motion.cells.enumerated() { most[cell] = max(most[cell], value) }
        }
        guard most.count(where: { $0 > 40 }) > 25 else { return nil }
        let plane = Plane(
            size: PixelSize(width: Grid.side, height: Grid.side), values: most.map { min(1, Float($0) / 12) })
        return plane.blurred(sigma: 1.2).values.map { Double($0).ramp(from: 0, to: 0.5) }
    }

    /// Attention, the foreground, what moves and faces, summing to 1. Lettering and fixed overlays count for little.
    private static func interest(in sighting: Sighting, certainty: Double, liveliness: [Double]?, axis: Axis)
        -> [Double]
    {
        func normalised(_ values: [Double], floor: Double) -> [Double] {
            let total = values.sum + floor
            return values.map { $0 / total }
        }
        let attention = normalised(sighting.attention.values.map { pow($0, P("gamma", 1)) }, floor: 1e-9)
        let objectness = normalised(sighting.objectness.values, floor: 2)
        let moving = normalised(
            zip(attention, sighting.motion.values).map { pow($0, P("mg", 1)) * $1.squareRoot() }, floor: 0.01)
        var cells = attention.indices.map {
            attention[$0] + P("wo", 1.2) * certainty * objectness[$0] + P("wmo", 0.59) * moving[$0]
        }
        for line in sighting.surface.text {
            for cell in Grid.cells(in: line.scaled(by: 1.2)) { cells[cell] = P("wtext", 0.3) * attention[cell] }
        }
        let sigma = P("sigma", 0.2)
        for cell in cells.indices {
            let offset = (axis.position(Grid.centre(of: cell)) - 0.5) / sigma
            cells[cell] *= exp(-0.5 * offset * offset * (1 - P("fade", 1) * certainty))
            if let liveliness { cells[cell] *= P("dead", 0.3) + (1 - P("dead", 0.3)) * liveliness[cell] }
        }
        cells = normalised(cells, floor: 1e-9)
        let faces = sighting.mainFaces
        for face in faces {
            let covered = Grid.cells(in: face.box)
            let bonus =
                P("wf", 0.35) * face.confidence * face.box.height.ramp(from: 0.03, to: 0.15) / Double(faces.count)
            let offset = faces.count > 1 ? (axis.middle(face.box) - 0.5) / P("fsig", 0.2) : 0
            for cell in covered { cells[cell] += bonus * exp(-0.5 * offset * offset) / Double(covered.count) }
        }
        return normalised(cells, floor: 1e-9)
    }

    /// The interest that `window` holds, counting for a little more near its middle, and where its centre lies.
    func held(by window: FractionRect, axis: Axis) -> (share: Double, centre: FractionPoint) {
        let (middle, half, side) = (axis.middle(window), axis.length(window) / 2, Double(Grid.side))
        var (share, along, across) = (1e-9, 1e-9 * middle, 0.5e-9)
        for slice in profile.indices {
            let position = (Double(slice) + 0.5) / side
            let distance = abs(position - middle)
            let inside = ((half - distance) * side + 0.5).clamped(to: 0...1)
            let value =
                profile[slice] * inside * (1 - P("mid", 0.25) * min(1, distance / half) * min(1, distance / half))
            share += value
            along += value * position
            across += value * crossings[slice]
        }
        let (first, second) = (along / share, across / share)
        return (share, axis == .across ? FractionPoint(x: first, y: second) : FractionPoint(x: second, y: first))
    }
}

extension Axis {
    /// Which slice of a grid, counted along this axis, holds a cell.
    fileprivate func slice(of cell: Int) -> Int { self == .across ? cell % Grid.side : cell / Grid.side }

    /// The sum of each slice of a grid.
    fileprivate func profile(of cells: [Double]) -> [Double] {
        var sums = [Double](repeating: 0, count: Grid.side)
        for (cell, value) in cells.enumerated() { sums[slice(of: cell)] += value }
        return sums
    }
}

extension Sighting {
    /// The faces that a viewer would mind seeing sliced: not the small ones behind them, nor those of a crowd.
    var mainFaces: [Face] {
        let tallest = faces.map(\.box.height).max() ?? 0
        let main = faces.filter { $0.box.height > max(0.55 * tallest, 0.035) }
        return main.count > 6 ? [] : main
    }
}
