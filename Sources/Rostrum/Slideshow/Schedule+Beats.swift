import Foundation

extension Schedule {
    /// The most of a slide that a transition may take in a film whose changes are then moved onto beats, and the most
    /// that a video may lose. It leaves room for the transitions in a slide that is as short as it may become.
    static let shareOnBeats: Double = 1.0 / 3
    /// How far a slide's span may change: as a share of it, and in seconds. It may always grow by the slowest beat.
    static let reach: (share: Double, seconds: Double, slowestBeat: Double) = (0.4, 4, 1)

    /// A small change of `x` seconds in a slide's span costs `x² / give`. A photo's give is the square of its span, so that
    /// two fifths more costs about as much as a weak beat.
    private enum Cost {
        static let weakBeat: Double = 0.11
        static let noBeat: Double = 4
        /// The give of a photo that has a length of its own, and that of a video.
        static let ownGive: Double = 0.5
        static let videoGive: Double = 2
    }

    /// The seconds by which the frame that a video ends on may miss a beat.
    private static let slack: Double = 0.025
    /// The ways of timing the film so far that are carried on to the next slide.
    private static let mostWays: Int = 32

    /// One way of timing the film up to the end of a slide.
    private struct Way {
        /// How much later than planned the slide ends, in milliseconds.
        var delay: Int = 0
        var cost: Double = 0
        var missedBeats: Int = 0
        /// Its place among the ways up to the slide before.
        var origin: Int = 0
    }

    /// This schedule with its changes on beats, and if it can on the first of a bar.
    ///
    /// - Parameter keepsDuration: Whether the film must end when it does now.
    /// - Returns: Also how many of the changes had no beat within reach.
    func moved(onto beats: [Beat], keepsDuration: Bool) -> (schedule: Schedule, missed: Int) {
        let spans = spans
        let gives: [Double] = zip(slots, spans).map { slot, span in
            !slot.trims.isEmpty ? Cost.videoGive : slot.length != nil ? Cost.ownGive : span * span
        }
        var (history, end, giveLeft): ([[Way]], Double, Double) = ([[Way()]], 0, gives.sum)
        for index in slots.indices {
            (end, giveLeft) = (end + spans[index], giveLeft - gives[index])
            var cheapest: [Int: Way] = [:]
            for (origin, way) in history[index].enumerated() {
                let natural = end + Double(way.delay) / 1000
                let endings = endings(
                    of: index, near: natural, planned: end, span: spans[index], beats: beats,
                    keepsDuration: keepsDuration)
                for (change, weakness) in endings {
                    // Halving a slide is as much of a change as doubling it.
                    let felt: Double = spans[index] * log1p(change / spans[index])
                    let cost = felt * felt / gives[index] + (weakness.map { $0 * Cost.weakBeat } ?? Cost.noBeat)
                    let next = Way(
                        delay: way.delay + Int((1000 * change).rounded()), cost: way.cost + cost,
                        missedBeats: way.missedBeats + (weakness == nil ? 1 : 0), origin: origin)
                    if next.cost < cheapest[next.delay]?.cost ?? .infinity { cheapest[next.delay] = next }
                }
            }
            // The slides that are left must make up a delay between them.
            func outlook(_ way: Way) -> (Double, Int) {
                let owed: Double =
                    keepsDuration && index + 1 < slots.count ? pow(Double(way.delay) / 1000, 2) / giveLeft : 0
                return (way.cost + owed, way.delay)
            }
            // The plan as it stands can always be finished, so it is never dropped.
            let ranked = cheapest.values.sorted { outlook($0) < outlook($1) }.enumerated()
            history.append(ranked.filter { $0.offset < Self.mostWays || $0.element.delay == 0 }.map(\.element))
        }
        var (moved, way) = (self, history[slots.count][0])
        let missed = way.missedBeats
        for index in slots.indices.reversed() {
            let before = history[index][way.origin]
            moved.lengths[index] = (lengths[index] + Double(way.delay - before.delay) / 1000).rounded(places: 6)
            way = before
        }
        return (moved, missed)
    }

    /// The changes in its span with which a slide might end, and the weakness of the beat that it then ends on.
    ///
    /// - Parameter natural: When it would end with no change.
    private func endings(
        of index: Int, near natural: Double, planned: Double, span: Double, beats: [Beat], keepsDuration: Bool
    ) -> [(change: Double, weakness: Double?)] {
        let most = min(Self.reach.share * span, Self.reach.seconds)
        let reach = max(-most, min(0, options.lengths.lowerBound - lengths[index]))...max(most, Self.reach.slowestBeat)
        func change(toEndAt time: Double) -> Double? {
            guard !slots[index].trims.isEmpty else { return reach.contains(time - natural) ? time - natural : nil }
            let spare = slots[index].ends.last - transition(outOf: index) - options.lengths.lowerBound
            let trims = slots[index].trims.filter { $0 <= max(0, min(spare, Self.shareOnBeats * lengths[index])) }
            let nearest = trims.min { abs(natural - $0 - time) < abs(natural - $1 - time) } ?? 0
            return abs(natural - nearest - time) <= Self.slack ? -nearest : nil
        }
        guard index + 1 < slots.count else {
            return change(toEndAt: keepsDuration ? planned : natural).map { [($0, 0)] } ?? []
        }
        let first = beats.firstSortedIndex { $0.time >= natural + reach.lowerBound }
        let near = beats[first...].prefix { $0.time <= natural + reach.upperBound }
        let times: [(time: Double, weakness: Double?)] =
            near.map { ($0.time, $0.weakness) } + [(natural, nil), (planned, nil)]
        return times.compactMap { time, weakness in change(toEndAt: time).map { ($0, weakness) } }
    }
}
