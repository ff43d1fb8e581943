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
            return max(to - from, 0.25)
        }
        let clarities = sightings.map { $0.clarity(forWindowOf: axis.length(window), along: axis) }
        let hasSubject = clarities.contains { $0 > 0.5 }
        return sightings.indices.map { index in
            let sighting = sightings[index]
            let near =
                times.firstSortedIndex { $0 > times[index] - 4 }..<times.firstSortedIndex { $0 > times[index] + 4 }
            let certainty = clarities[near].median.ramp(from: 0.36, to: 0.7)
            let cells = sighting.interest(
                certainty: certainty, liveliness: Sighting.liveliness(of: sightings[near]), along: axis)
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
            values: sighting.foreground)
        let peak = foreground.values.max() ?? 0
        things = foreground.blobs(above: max(0.12, 0.48 * peak)).prefix(8).map { blob in
            Thing(box: blob.box, share: blob.cells.reduce(0) { $0 + cells[$1] })
        }
        crossings = zip(moments, profile).map { $1 > 0 ? $0 / $1 : 0.5 }
        (self.sighting, self.weight, self.certainty, self.profile) = (sighting, weight, certainty, profile)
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
                profile[slice] * inside * (1 - 0.25 * min(1, distance / half) * min(1, distance / half))
            share += value
            along += value * position
            across += value * crossings[slice]
        }
        let (first, second) = (along / share, across / share)
        return (share, axis == .across ? FractionPoint(x: first, y: second) : FractionPoint(x: second, y: first))
    }
}
