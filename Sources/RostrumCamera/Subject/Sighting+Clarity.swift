import Foundation

/// What one sighting says about the kind of scene that it is from.
extension Sighting {
    /// How clearly there is one subject, from 0 to 1: firm foreground that one window can hold, with few rivals,
    /// where viewers look and where the movement is.
    ///
    /// - Parameter stillness: From 0 to 1, how still the source's own camera is around this time.
    func clarity(forWindowOf length: Double, along axis: Axis, stillness: Double) -> Double {
        let things = objectness.values
        guard things.contains(where: { $0 > 0.2 }), !Graphic.isCard(self) else { return 0 }
        let mass = axis.profile(of: zip(things, foreground).map { pow(0.6 * $0 + 0.4 * $1, 2) })
        let best = Self.places(for: 1.4 * length).max { mass[$0].sum < mass[$1].sum } ?? mass.indices
        /// The share of a map that lies outside the best place. A map that sums to less than `floor` is mere noise.
        func elsewhere(_ cells: [Double], floor: Double) -> Double {
            let profile = axis.profile(of: cells)
            return (profile.sum - profile[best].sum) / (profile.sum + floor)
        }
        // A faint haze of objectness is the network's doubt.
        let firmness: Double = (things.dot(things) / things.sum).ramp(from: 0.55, to: 0.7)
        // A moving camera smears motion everywhere, so only a still one tells of a busy scene.
        let busy: Double = stillness * elsewhere(motion.values, floor: 6).ramp(from: 0.05, to: 0.5)
        let rivals: Double = elsewhere(zip(things, motion.values).map(*), floor: 2).ramp(from: 0.1, to: 0.45)
        let crowded: Double = Double(mainFaces.count).ramp(from: 1, to: 3)
        let doubts: [Double] = [0.9 * busy, 0.8 * rivals, 0.9 * crowded, neglect]
        return doubts.reduce(mass[best].sum / max(mass.sum, 1e-9) * firmness) { $0 * (1 - $1) }
    }

    /// From 0 to 1: the attention that a window in the middle holds, over the most that any window holds.
    func middleShare(forWindowOf length: Double, along axis: Axis) -> Double {
        let looks = axis.profile(of: sharpAttention)
        let held = Self.places(for: length).map { looks[$0].sum }
        return (held[(held.count - 1) / 2] + held[held.count / 2]) / 2 / max(held.max() ?? 0, 1e-9)
    }

    /// Whether one small spot that is neither a face nor firm foreground draws the eye far more than anything else, as
    /// a distant figure does.
    var hasLoneSpot: Bool {
        guard faces.isEmpty, objectness.cells.allSatisfy({ $0 < 230 }), !Graphic.isCard(self) else { return false }
        let peak = attention.cells.max() ?? 0
        let bright = attention.cells.indices.filter { Double(attention.cells[$0]) > 0.45 * Double(peak) }.map(
            Grid.centre)
        let (xs, ys) = (bright.map(\.x), bright.map(\.y))
        return xs.quantile(1) - xs.quantile(0) < 0.13 && ys.quantile(1) - ys.quantile(0) < 0.3
    }

    /// How far viewers' eyes wander over the scene and pass the foreground by, as they do one bus in a traffic jam.
    /// That says nothing against a thing that is all that moves.
    private var neglect: Double {
        let (looks, things) = (attention.values, objectness.values)
        let spread: Double = looks.sum * looks.sum / max(looks.dot(looks), 1e-9) / Double(looks.count)
        let onForeground: Double = looks.dot(things) / max(looks.sum, 1e-9)
        let movesAlone: Double = motion.values.correlation(with: things).ramp(from: 0.35, to: 0.6)
        return (spread - onForeground).ramp(from: 0.01, to: 0.2) * (1 - movesAlone)
    }

    /// Each run of slices that a window of `length` can cover.
    private static func places(for length: Double) -> [Range<Int>] {
        let width = Int((length * Double(Grid.side)).rounded()).clamped(to: 1...Grid.side)
        return (0...Grid.side - width).map { $0..<$0 + width }
    }
}

extension [Double] {
    /// How alike two maps are, from -1 to 1.
    fileprivate func correlation(with other: [Double]) -> Double {
        func covariance(_ one: [Double], _ other: [Double]) -> Double { one.dot(other) - one.sum * other.mean }
        let scale = Swift.max(covariance(self, self) * covariance(other, other), 1e-18).squareRoot()
        return covariance(self, other) / scale
    }
}
