import Foundation

/// The steps from one beat to the next in each second of some music, found from how its onsets repeat.
struct Tempo {
    struct Second {
        let period: Double
        /// How well the onsets repeat at that period: near 0 for speech or noise, and 1 for a machine.
        let clarity: Double
    }

    private let seconds: [Second]

    /// The periods that are tried: from 200 to 60 beats a minute.
    static let periods: [Double] = Array(stride(from: 30, through: 100, by: 0.5))
    /// A tempo fits the onsets about as well as its half or its double. Every beat of too slow a one is still a beat,
    /// so that which is likeliest, 92 a minute, is below the middle of music's.
    private static let likeliestPeriod: Double = 65
    /// The steps round each second in which repeats are looked for.
    private static let window: Int = 1000
    /// The beats of the longest bar.
    private static let longestBar: Int = 4
    /// What it costs to change the tempo by a factor of e, and the most that any change costs.
    private static let changeCost: (rate: Double, most: Double) = (5, 1.5)

    /// - Parameter onsets: Their mean is 0.
    init(onsets: [Double]) {
        let clarities = stride(from: 0, to: onsets.count, by: Onsets.stepsPerSecond).map {
            Self.clarities(of: Array(onsets[onsets.places(round: $0, length: Self.window)]))
        }
        seconds = zip(clarities, Self.steadiestPath(through: clarities)).map {
            Second(period: Self.periods[$1], clarity: $0[$1])
        }
    }

    subscript(step: Int) -> Second {
        seconds[min(seconds.count - 1, (step + Onsets.stepsPerSecond / 2) / Onsets.stepsPerSecond)]
    }

    /// For each period: how alike the onsets are after one beat, after two, and after a bar of three or four.
    private static func clarities(of onsets: [Double]) -> [Double] {
        let (count, longest) = (onsets.count, longestBar * Int(periods[periods.count - 1]) + 1)
        let likeness: [Double] = (0...longest).map { lag in
            var total = 0.0
            for index in 0..<max(0, count - lag) { total += onsets[index] * onsets[index + lag] }
            return total / Double(max(count - lag, count / 2, 1))
        }
        guard likeness[0] > 0 else { return periods.map { _ in 0 } }
        return periods.map { period in
            let after: [Double] = (1...longestBar).map { beats in
                let lag = period * Double(beats)
                let part = lag - lag.rounded(.down)
                return (1 - part) * likeness[Int(lag)] + part * likeness[Int(lag) + 1]
            }
            return [after[0], after[1], max(after[2], after[3])].mean / likeness[0]
        }
    }

    /// A period for each second, so that they are clear and likely, and seldom change.
    private static func steadiestPath(through clarities: [[Double]]) -> [Int] {
        let likelihoods: [Double] = periods.map { exp(-pow(log2($0 / likeliestPeriod), 2) / 2) }
        let changes: [[Double]] = periods.map { to in
            periods.map { min(changeCost.most, changeCost.rate * abs(log(to / $0))) }
        }
        var (totals, origins): ([Double], [[Int]]) = (periods.map { _ in 0 }, [])
        for second in clarities {
            let best = changes.map { costs in totals.indices.best { totals[$0] - costs[$0] } }
            totals = periods.indices.map { best[$0].score + second[$0] * likelihoods[$0] }
            origins.append(best.map(\.index))
        }
        var path = [totals.indices.best { totals[$0] }.index]
        for origin in origins.dropFirst().reversed() { path.append(origin[path[path.count - 1]]) }
        return path.reversed()
    }
}

extension Range<Int> {
    /// The first of them with the highest score.
    func best(by score: (Int) -> Double) -> (index: Int, score: Double) {
        var best: (index: Int, score: Double) = (lowerBound, -.infinity)
        for index in self {
            let own = score(index)
            if own > best.score { best = (index, own) }
        }
        return best
    }
}
