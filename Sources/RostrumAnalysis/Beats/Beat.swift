import Foundation

/// One beat of some music.
package struct Beat: Hashable, Sendable {
    package let time: Double
    /// From 0 for the first of a bar, and for every beat where bars cannot be told, to 1 for one that is clearly weaker.
    package let weakness: Double

    package init(time: Double, weakness: Double = 0) { (self.time, self.weakness) = (time, weakness) }
}

extension Onsets {
    /// In steps: how far an onset is smoothed, how far round it the usual rise is taken, and how far its spread.
    private static let reach: (smoothing: Int, usual: Int, spread: Int) = (1, 40, 300)
    /// What it costs for the square of the logarithm by which an interval misses the period, and the most that it
    /// costs, so that the beat can start afresh where music ends and begins again.
    private static let stumbleCost: (rate: Double, most: Double) = (100, 12)
    /// The least clarity of a tempo that is heard as one.
    private static let leastClarity: Double = 0.25
    /// The least spread of onsets, as a share of the level. A steady tone's flicker is regular, but below this.
    private static let leastSpread: Double = 0.015
    /// The fewest clear beats in a row that are taken for music.
    private static let shortestRun: Int = 8

    /// The beats that are heard, in order. There are none where the music has no steady beat.
    package var beats: [Beat] {
        guard !rises.isEmpty else { return [] }
        let smooth = rises.averaged(within: Self.reach.smoothing).averaged(within: Self.reach.smoothing)
        let peaks = smooth.centred(within: Self.reach.usual)
        let (spread, level) = (peaks.spread(within: Self.reach.spread), levels.averaged(within: Self.reach.spread))
        let onsets: [Double] = peaks.indices.map {
            level[$0] > 0 && spread[$0] > Self.leastSpread * level[$0] ? peaks[$0] / spread[$0] : 0
        }
        let tempo = Tempo(onsets: onsets)
        let runs = Self.steps(following: tempo, through: onsets).split { tempo[$0].clarity < Self.leastClarity }
        return runs.filter { $0.count >= Self.shortestRun }.flatMap { run in
            // A beat that falls in a rest is counted, but nothing would be seen to change with it.
            zip(run, Metre.weaknesses(ofBeatsAt: Array(run), in: self)).filter { onsets[$0.0] > 0 }.map {
                Beat(time: Double($0) / Double(Self.stepsPerSecond), weakness: $1)
            }
        }
    }

    /// The steps that have the strongest onsets and keep best to the tempo, by dynamic programming (Ellis, 2007).
    private static func steps(following tempo: Tempo, through onsets: [Double]) -> [Int] {
        let longest = Int(Tempo.periods[Tempo.periods.count - 1])
        let logarithms: [Double] = (0...2 * longest).map { log(Double($0)) }
        var (totals, origins): ([Double], [Int]) = ([], [])
        for step in onsets.indices {
            let (period, ideal) = (tempo[step].period, log(tempo[step].period))
            let best = (Int(period / 2)..<Int(2 * period)).best { interval in
                let miss = logarithms[interval] - ideal
                let before = interval > step ? 0 : totals[step - interval]
                return before - min(stumbleCost.most, stumbleCost.rate * miss * miss)
            }
            totals.append(onsets[step] + best.score)
            origins.append(step - best.index)
        }
        let last = totals.indices.suffix(longest).best { totals[$0] }.index
        return sequence(first: last) { origins[$0] < 0 ? nil : origins[$0] }.reversed()
    }
}
