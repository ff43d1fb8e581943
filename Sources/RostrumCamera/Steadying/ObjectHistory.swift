import Foundation
import RostrumCore

/// One object's box in each recent frame from its first sighting to its last, and the steady box that follows.
struct ObjectHistory: Sendable {
    struct Sighting: Sendable {
        let time: Double
        let box: FractionRect
        let confidence: Double

        /// The same box in a frame where it was not seen.
        func held(at time: Double) -> Sighting { Sighting(time: time, box: box, confidence: confidence / 2) }
    }

    /// Seconds either side within which the median is taken, which removes outliers.
    private static let medianReach: Double = 0.09
    /// The deviations in seconds of the Gaussians that smooth edges and confidences.
    private static let edgeSpread: Double = 0.085
    private static let confidenceSpread: Double = 0.3

    /// It has none until it has lasted long enough to be shown.
    var id: Int?
    var secondsSeen: Double = 0
    let start: Double
    private var sightings: [Sighting]

    init(first: Sighting) {
        (start, sightings) = (first.time, [first])
    }

    var last: Sighting { sightings[sightings.count - 1] }

    /// How strong a claim this object has to a box that another would fit too.
    var standing: Double { (0.1 + last.confidence) * (0.2 + min(secondsSeen, 1)) }

    /// Adds a sighting, and bridges the frames since the last one.
    mutating func add(_ sighting: Sighting, frameTimes: [Double]) {
        let before = last
        for time in frameTimes[frameTimes.firstSortedIndex { $0 > before.time }...] {
            let box = before.box.mixed(with: sighting.box, by: time.ramp(from: before.time, to: sighting.time))
            let confidence = min(before.confidence, sighting.confidence) / 2
            sightings.append(Sighting(time: time, box: box, confidence: confidence))
        }
        sightings.append(sighting)
    }

    mutating func forget(before time: Double) {
        sightings.removeAll { $0.time < time }
    }

    /// The object in the frame at `time`, if it is there.
    func steadied(at time: Double) -> SalientObject? {
        guard let id, time >= start, time <= last.time else { return nil }
        let near = sightings[indices(within: 3 * Self.edgeSpread, of: time)]
        let boxes = near.map { median(at: $0.time) }
        let line = LocalLine(times: near.map(\.time), at: time, spread: Self.edgeSpread)
        let box = FractionRect(
            minX: line.value(of: boxes.map(\.x)), minY: line.value(of: boxes.map(\.y)),
            maxX: line.value(of: boxes.map(\.maxX)), maxY: line.value(of: boxes.map(\.maxY)))
        let inside = box.intersection(.whole)
        return SalientObject(box: inside.area > 0 ? inside : median(at: time), confidence: confidence(at: time), id: id)
    }

    private func indices(within reach: Double, of time: Double) -> Range<Int> {
        let first = sightings.firstSortedIndex { $0.time >= time - reach }
        return first..<sightings.firstSortedIndex { $0.time > time + reach }
    }

    /// The window narrows towards either end of the history, since a lopsided one would lag.
    private func median(at time: Double) -> FractionRect {
        let reach = min(Self.medianReach, time - start, last.time - time) + 1e-4
        let boxes = sightings[indices(within: reach, of: time)].map(\.box)
        return FractionRect(
            minX: boxes.map(\.x).median, minY: boxes.map(\.y).median, maxX: boxes.map(\.maxX).median,
            maxY: boxes.map(\.maxY).median)
    }

    private func confidence(at time: Double) -> Double {
        var (sum, total) = (0.0, 0.0)
        for sighting in sightings[indices(within: 3 * Self.confidenceSpread, of: time)] {
            let weight = LocalLine.weight(offset: sighting.time - time, spread: Self.confidenceSpread)
            sum += weight * sighting.confidence
            total += weight
        }
        return sum / total
    }
}
