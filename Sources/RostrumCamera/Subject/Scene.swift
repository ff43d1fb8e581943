/// What kind of scene a sighting is from, judged over the seconds around it, along the axis on which the window is free.
struct Scene {
    /// How sure it is that there is one clear subject, from 0 to 1.
    let certainty: Double
    /// How firmly the window should keep to ``restingPlace``, from 0 to 1. It is low when there is a subject or a lone
    /// spot, and when the middle is empty, as it is between two subjects.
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
        let spots: [Double] = sightings.map { $0.hasLoneSpot ? 1 : 0 }
        let leads = leads(ofPansIn: sightings, along: axis)
        let hasSubject = clarities.contains { $0 > 0.5 }
        return sightings.indices.map { index in
            let near = sightings.indices(within: reach, of: index)
            let clarity: Double = 0.7 * clarities[near].quantile(0.55) + 0.3 * clarities[near].mean
            let certainty = clarity.ramp(from: 0.22, to: 0.78)
            let isOpen: Double = spots[near].mean.ramp(from: 0.4, to: 0.15)
            return Scene(
                certainty: certainty, calm: (1 - certainty) * isOpen * middles[near].mean.ramp(from: 0.35, to: 0.9),
                restingPlace: 0.5 + leads[index],
                isDeserted: hasSubject && clarities[index] == 0 && !Graphic.isCard(sightings[index])
                    && sightings[index].motion.cells.allSatisfy { $0 < 24 })
        }
    }

    /// How far ahead of the middle viewers look, while the source's camera pans and for a good while afterwards: the
    /// end of a pan is no reason for the window to start one.
    private static func leads(ofPansIn sightings: [Sighting], along axis: Axis) -> [Double] {
        // A camera that follows a group of people has them in the middle already.
        let drifts: [Double] = sightings.map { $0.mainFaces.count > 1 ? 0 : axis.position($0.drift) }
        var lead: Double = 0
        return sightings.indices.map { index in
            let drift = drifts[sightings.indices(within: reach, of: index)].median
            let wanted: Double = (drift > 0 ? -0.1 : 0.1) * abs(drift).ramp(from: 0.035, to: 0.08)
            let seconds = sightings[index].time - sightings[max(0, index - 1)].time
            lead += (wanted - lead) * (abs(wanted) > abs(lead) || wanted * lead < 0 ? 1 : min(1, seconds / 15))
            return lead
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
