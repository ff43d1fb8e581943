import Foundation

/// Works out whose turn it is in a conversation, from each mouth's movement set against the speech in the sound.
struct Turns {
    struct Turn {
        var span: Range<Double>
        /// The seat of the speaker, or `nil` when it is best to show everyone.
        var seat: Int?
        /// How clearly the speaker stands out, from 0 to 1.
        var clarity: Double
    }

    let talk: Talk
    let span: Range<Double>
    let seats: [[Int]]

    /// The fewest steps that a framing is held for.
    private static let shortestHold = Int(2 / Talk.step)
    /// The price of a cut, in seconds of showing the wrong person, so that a short "mm-hm" does not earn one.
    private static let cutPrice: Double = 0.3

    /// The turns, which cover the span.
    ///
    /// - Parameter canShowAll: Whether there is a framing to fall back on when rostrum cannot tell.
    func find(canShowAll: Bool) -> [Turn] {
        let shares = shares()
        let speech = talk.speech.map(Double.init)
        var gains = shares.map { share in zip(share, speech).map { $0 * $1 * Talk.step } }
        // Showing both is better than choosing wrongly, so a speaker must be clear to beat it.
        if canShowAll { gains.append(speech.map { (0.72 * $0 + 0.01) * Talk.step }) }
        let runs = Self.bestRuns(gains: gains)
        return runs.enumerated().map { index, run in
            let start = span.lowerBound + Double(run.steps.lowerBound) * Talk.step
            let end =
                index == runs.count - 1 ? span.upperBound : span.lowerBound + Double(run.steps.upperBound) * Talk.step
            let clarity = gains[run.state][run.steps].sum / max(speech[run.steps].sum * Talk.step, 1e-9)
            return Turn(
                span: start..<max(start, end), seat: run.state < seats.count ? run.state : nil, clarity: min(1, clarity)
            )
        }
    }

    /// For each seat and step, the likelihood that the speaker sits there.
    private func shares() -> [[Double]] {
        let steps = talk.speech.indices
        let activity = talk.mouths.map { mouth in
            // A mouth that moves just as much in silence is chewing or fidgeting.
            let silent = steps.filter { talk.speech[$0] < 0.1 }.map { Double(mouth[$0]) }
            let idle = silent.count > 15 ? silent.median : 0
            // One person's speech moves their mouth several times as much as another's, so the measure levels off.
            return Self.smoothed(mouth.map { max(0, Double($0) - 0.7 * idle) }, reach: 1).map { $0 / ($0 + 0.03) }
        }
        let strengths = seats.map { seat in
            let levels = Self.smoothed(steps.map { step in seat.map { activity[$0][step] }.max() ?? 0 }, reach: 2)
            return levels.map { pow($0 + 0.06, 2) }
        }
        let totals = steps.map { step in strengths.map { $0[step] }.sum }
        return strengths.map { zip($0, totals).map { $0 / $1 } }
    }

    private static func smoothed(_ values: [Double], reach: Int) -> [Double] {
        values.indices.map { values[max(0, $0 - reach)...min(values.count - 1, $0 + reach)].mean }
    }

    /// The best sequence of states in which each lasts at least the shortest hold.
    private static func bestRuns(gains: [[Double]]) -> [(state: Int, steps: Range<Int>)] {
        let count = gains[0].count
        let hold = max(1, min(shortestHold, count))
        let sums = gains.map { $0.reduce(into: [0.0]) { $0.append($0[$0.count - 1] + $1) } }
        // best[end][state]: the best total for the steps before `end`, whose last run is of that state, and its start.
        var best = [[(total: Double, start: Int)]](
            repeating: gains.map { _ in (-.infinity, 0) }, count: count + 1)
        func leader(at end: Int) -> Int { gains.indices.max { best[end][$0].total < best[end][$1].total } ?? 0 }
        for end in stride(from: hold, through: count, by: 1) {
            let start = end - hold
            let before = start == 0 ? 0 : best[start][leader(at: start)].total - cutPrice
            for state in gains.indices {
                let begun = before + sums[state][end] - sums[state][start]
                let continued = best[end - 1][state].total + gains[state][end - 1]
                // A tie goes to the later cut, so that the camera stays through a pause until the next turn begins.
                let isLate = begun + 1e-9 >= continued
                best[end][state] = isLate ? (begun, start) : (continued, best[end - 1][state].start)
            }
        }
        var (runs, end): ([(state: Int, steps: Range<Int>)], Int) = ([], count)
        repeat {
            let state = leader(at: end)
            runs.append((state, best[end][state].start..<end))
            end = best[end][state].start
        } while end > 0
        return runs.reversed()
    }
}
