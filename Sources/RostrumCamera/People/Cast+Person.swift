extension Cast {
    /// One face, followed through a shot.
    struct Person: Sendable {
        var face: BoxPath
        /// The usual height of the face.
        var size: Double
        /// How sure the better looks were that this is a face, and not the back of a head.
        var confidence: Double
        /// How strongly viewers are drawn to the face, less when it is in doubt, from 0 to 1.
        var attention: Double
        /// How much moves at and round the face. A poster has none.
        var life: Double
        /// Which way the face is turned, from -1 for left to 1 for right.
        var facing: Double
        /// The usual objectness of the face.
        var solidity: Double

        /// Whether this is surely a face that stays in its place, and not one player after another passing through it.
        var isSettled: Bool {
            let (places, width) = (face.points.map(\.box.midX), face.points.map(\.box.width).median)
            let wander = places.quantile(0.9) - places.quantile(0.1)
            let fidget = zip(places, places.dropFirst()).map { abs($1 - $0) }.median
            return size > 0.04 && confidence > 0.6 && wander < max(0.1, 1.2 * width) && fidget < 0.25 * width
                && life < 0.2
        }

        func head(at time: Double) -> FractionRect { Face(box: face.box(at: time), confidence: 1).head }

        /// Whether the place where the face should be has emptied, as when someone steps away and later comes back.
        func isAway(in sighting: Sighting) -> Bool {
            let box = face.box(at: sighting.time)
            return solidity > 0.2 && sighting.objectness.mean(in: box) < 0.1 * solidity
                && !sighting.faces.contains { $0.box.overlap(with: box) > 0 }
        }

        /// The head or, of a profile that would crowd a window of width `room`, its front: hair may be cut, but no nose.
        func front(at time: Double, room: Double) -> FractionRect {
            var head = head(at: time)
            let spared = abs(facing) * (head.width - 0.6 * room).clamped(to: 0...0.35 * head.width)
            (head.x, head.width) = (facing > 0 ? head.x + spared : head.x, head.width - spared)
            return head
        }

        /// Viewers look at the eyes and the mouth, which lie towards the side of the head that it is turned to.
        static func facing(of looks: [(head: FractionRect, attention: Grid)]) -> Double {
            let offset = looks.map { head, attention in
                let cells = Grid.cells(in: head)
                let weights = cells.map { Double(attention.cells[$0]) * Double(attention.cells[$0]) }
                return cells.map { Grid.centre(of: $0).x - head.midX }.dot(weights) / max(weights.sum, 1) / head.width
            }.median
            // A head of a cell or two has no sides.
            let trust = looks.map(\.head.width).median.ramp(from: 0.06, to: 0.1)
            return (offset > 0 ? trust : -trust) * abs(offset).ramp(from: 0.05, to: 0.15)
        }
    }
}

extension [Cast.Person] {
    /// The bounds of the heads of one or more of these people.
    func heads(of group: [Int], at time: Double) -> FractionRect {
        group.reduce(self[group[0]].head(at: time)) { $0.union(self[$1].head(at: time)) }
    }
}
