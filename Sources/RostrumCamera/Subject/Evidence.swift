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
    let scene: Scene
    /// The interest in each slice of the picture across the axis. It sums to 1.
    let profile: [Double]
    /// In each slice, where the interest lies in the other direction.
    let crossings: [Double]
    let things: [Thing]

    /// Weighs up the sightings of `span`, for a window of the size of `window`.
    static func gather(_ sightings: [Sighting], span: Range<Double>, window: FractionRect, axis: Axis) -> [Evidence] {
        let scenes = Scene.judge(sightings, forWindowOf: axis.length(window), along: axis)
        return sightings.indices.map { index in
            let (sighting, scene) = (sightings[index], scenes[index])
            let from = index > 0 ? (sightings[index - 1].time + sighting.time) / 2 : span.lowerBound
            let to = index + 1 < sightings.count ? (sighting.time + sightings[index + 1].time) / 2 : span.upperBound
            // A look at either end has no neighbour beyond it to vouch for that end.
            let weight = scene.isDeserted ? 0 : max(to - from, 0.2) * sighting.surface.visibility
            let liveliness = Sighting.liveliness(of: sightings[sightings.indices(within: Scene.reach, of: index)])
            let cells = sighting.interest(in: scene, liveliness: liveliness, along: axis)
            return Evidence(sighting, cells: cells, weight: weight, scene: scene, axis: axis)
        }
    }

    private init(_ sighting: Sighting, cells: [Double], weight: Double, scene: Scene, axis: Axis) {
        var (profile, moments) = ([Double](repeating: 0, count: Grid.side), [Double](repeating: 0, count: Grid.side))
        for (cell, value) in cells.enumerated() {
            let (slice, centre) = (axis.slice(of: cell), Grid.centre(of: cell))
            profile[slice] += value
            moments[slice] += value * (axis == .across ? centre.y : centre.x)
        }
        let foreground = Plane(
            size: PixelSize(width: Grid.side, height: Grid.side),
            values: sighting.foreground.map(Float.init))
        let peak = foreground.values.max() ?? 0
        things = foreground.blobs(above: max(0.12, 0.5 * peak)).prefix(8).map { blob in
            Thing(box: blob.box, share: blob.cells.reduce(0) { $0 + cells[$1] })
        }
        crossings = zip(moments, profile).map { $1 > 0 ? $0 / $1 : 0.5 }
        (self.sighting, self.weight, self.scene, self.profile) = (sighting, weight, scene, profile)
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
                profile[slice] * inside * (1 - 0.35 * min(1, distance / half) * min(1, distance / half))
            share += value
            along += value * position
            across += value * crossings[slice]
        }
        let (first, second) = (along / share, across / share)
        return (share, axis == .across ? FractionPoint(x: first, y: second) : FractionPoint(x: second, y: first))
    }
}
