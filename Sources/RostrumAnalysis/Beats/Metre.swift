/// Tells the strong beats from the weak: a bar starts where the bass comes in and the chord changes, time after time.
enum Metre {
    private static let barLengths: [Int] = [4, 3]
    /// The beats round each one in which a pattern is looked for, and those to which its signs are compared.
    private static let window: Int = 33
    private static let reach: (usual: Int, spread: Int) = (8, 16)
    /// The steps to either side of a beat in which its bass comes in.
    private static let bassReach: Int = 3
    /// The beats before and after one between which the chord is compared.
    private static let chordBeats: Int = 2
    /// Differences that are less than this share of a sign's size count for little.
    private static let leastDifference: Double = 0.1

    /// The ``Beat/weakness`` of each of an unbroken run of beats.
    static func weaknesses(ofBeatsAt steps: [Int], in onsets: Onsets) -> [Double] {
        let bass: [Double] = steps.map {
            onsets.bassRises[($0 - bassReach..<$0 + bassReach + 1).clamped(to: onsets.bassRises.indices)].sum
        }
        let changes: [Double] = steps.indices.map { beat in
            // The first and last few have no whole chord to one side, and take the nearest's change.
            let middle = beat.clamped(to: chordBeats...steps.count - 1 - chordBeats)
            let before = onsets.chord(in: steps[middle - chordBeats]..<steps[middle])
            let after = onsets.chord(in: steps[middle]..<steps[middle + chordBeats])
            let difference: [Float] = zip(before, after).map { $0 - $1 }
            return Double(difference.dot(difference).squareRoot())
        }
        let accents: [Double] = zip(standardised(bass), standardised(changes)).map { $0 + $1 }
        return steps.indices.map { beat in
            let near = accents.places(round: beat, length: window)
            let patterns: [[Double]] = barLengths.map { length in
                (0..<length).map { place in near.filter { $0 % length == place }.map { accents[$0] }.mean }
            }
            let pattern = patterns[patterns.indices.best { variance(of: patterns[$0]) }.index]
            return min(1, (pattern.max() ?? 0) - pattern[beat % pattern.count])
        }
    }

    private static func standardised(_ signs: [Double]) -> [Double] {
        let differences = signs.centred(within: reach.usual)
        let (spreads, sizes) = (differences.spread(within: reach.spread), signs.averaged(within: reach.spread))
        return signs.indices.map { differences[$0] / max(spreads[$0] + leastDifference * sizes[$0], .ulpOfOne) }
    }

    private static func variance(of values: [Double]) -> Double {
        values.map { $0 * $0 }.mean - values.mean * values.mean
    }
}
