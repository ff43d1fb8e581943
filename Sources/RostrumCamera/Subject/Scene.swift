/// What kind of scene a sighting is from, judged over the seconds around it, along the axis on which the window is free.
struct Scene {
    /// How sure it is that there is one clear subject, from 0 to 1.
    let certainty: Double
    /// How firmly the window should keep to ``restingPlace``, from 0 to 1. It is low when there is a subject, and also
    /// when the middle is empty, as it is between two subjects.
    let calm: Double
    /// The middle of the picture or, while the source's camera pans, a little towards what is coming into view.
    let restingPlace: Double
    /// Whether a subject has left and nothing moves, which gives the camera no reason to move either.
    let isDeserted: Bool

    /// How many seconds before and after a sighting have a say.
    static let reach: Double = 3

    /// The scene of each sighting, for a window of `length`.
    static func judge(_ sightings: [Sighting], forWindowOf length: Double, along axis: Axis) -> [Scene] {
        let clarities = sightings.indices.map { index in
            let drift = sightings[sightings.indices(within: 1, of: index)].map { abs($0.drift.x) + abs($0.drift.y) }
            return sightings[index].clarity(
                forWindowOf: length, along: axis, stillness: drift.mean.ramp(from: 0.1, to: 0))
        }
        let middles = sightings.map { $0.middleShare(forWindowOf: length, along: axis) }
        let spots: [Double] = sightings.map { $0.hasLoneSpot && !Graphic.isCard($0) ? 1 : 0 }
        let hasSubject = clarities.contains { $0 > 0.5 }
        return sightings.indices.map { index in
            let near = sightings.indices(within: reach, of: index)
            let clarity: Double = 0.7 * clarities[near].quantile(0.55) + 0.3 * clarities[near].mean
            let certainty = clarity.ramp(from: 0.22, to: 0.78)
            let pan = sightings[sightings.indices(within: 3.7, of: index)].map { axis.position($0.drift) }.median
            let isOpen: Double = spots[near].mean.ramp(from: 0.4, to: 0.15)
            return Scene(
                certainty: certainty, calm: (1 - certainty) * isOpen * middles[near].mean.ramp(from: 0.35, to: 0.9),
                restingPlace: 0.5 - (1.2 * pan).clamped(to: -0.1...0.1),
                isDeserted: hasSubject && clarities[index] == 0 && !Graphic.isCard(sightings[index])
                    && sightings[index].motion.cells.allSatisfy { $0 < 24 })
        }
    }
}

extension [Sighting] {
    /// The sightings that are at most `seconds` from the one at `index`.
    func indices(within seconds: Double, of index: Int) -> Range<Int> {
        let time = self[index].time
        return firstSortedIndex { $0.time > time - seconds }..<firstSortedIndex { $0.time > time + seconds }
    }
}
