import Foundation

/// How strongly new sounds begin at each step of some music, worked out from its spectra.
package struct Onsets: Sendable {
    /// The sound's samples a second, those of one spectrum, and those from one step to the next.
    package static let sampling: (rate: Int, window: Int, hop: Int) = (24000, 1024, 240)
    package static let stepsPerSecond: Int = sampling.rate / sampling.hop
    /// The bins at which bands start. They are a semitone apart from 40 Hz to 8.6 kHz, or else one bin.
    package static let edges: [Int] = Set(
        (28...121).map { note in
            let hertz: Double = 440 * pow(2, (Double(note) - 69.5) / 12)
            return Int((hertz * Double(sampling.window) / Double(sampling.rate)).rounded())
        }
    ).sorted()

    /// The bands of the bass drum and the bass, up to 280 Hz, and those of chords, from 140 Hz to 2.7 kHz.
    private static let bassBands: Range<Int> = 0..<10
    private static let chordBands: Range<Int> = 4..<50
    /// A band's level is compared with what it was this many steps before.
    private static let lag: Int = 2
    /// The steps that share one record of the chord.
    private static let chordSteps: Int = 5

    /// The sum of what the bands rise by, the same for the bass alone, and the sum of their levels.
    private(set) var rises: [Double] = []
    private(set) var bassRises: [Double] = []
    private(set) var levels: [Double] = []
    private var chords: [[Float]] = []
    private var earlier: [[Float]] = []

    package init() {}

    /// Takes the next step's amplitudes, between ``edges``.
    package mutating func add(_ amplitudes: [Float]) {
        // A root lets quiet notes count, as a logarithm would, and treats quiet and loud recordings alike.
        let now = amplitudes.map { $0.squareRoot() }
        let before = earlier.count < Self.lag ? now.map { _ in 0 } : earlier.removeFirst()
        let rise: [Double] = zip(now, before).map { Double(max(0, $0 - $1)) }
        if rises.count.isMultiple(of: Self.chordSteps) { chords.append(Array(now[Self.chordBands])) }
        earlier.append(now)
        rises.append(rise.sum)
        bassRises.append(rise[Self.bassBands].sum)
        levels.append(Double(now.reduce(0, +)))
    }

    /// The notes that sound in some steps, as a vector of length 1.
    func chord(in steps: Range<Int>) -> [Float] {
        let records = (steps.lowerBound / Self.chordSteps..<steps.upperBound / Self.chordSteps).clamped(
            to: chords.indices)
        let total = chords[records].reduce([Float](repeating: 0, count: Self.chordBands.count)) { zip($0, $1).map(+) }
        let length = max(total.dot(total).squareRoot(), .leastNormalMagnitude)
        return total.map { $0 / length }
    }
}

extension [Double] {
    /// The mean of the values within `reach` places of each.
    func averaged(within reach: Int) -> [Double] {
        var totals: [Double] = [0]
        for value in self { totals.append(totals[totals.count - 1] + value) }
        return indices.map { index in
            let near = (index - reach..<index + reach + 1).clamped(to: indices)
            return (totals[near.upperBound] - totals[near.lowerBound]) / Double(near.count)
        }
    }

    /// What each value exceeds the mean of those within `reach` by.
    func centred(within reach: Int) -> [Double] { zip(self, averaged(within: reach)).map { $0 - $1 } }

    /// The root of the mean square of the values within `reach` of each.
    func spread(within reach: Int) -> [Double] {
        map { $0 * $0 }.averaged(within: reach).map { Swift.max(0, $0).squareRoot() }
    }

    /// The `length` places round `index`, moved inwards at either end.
    func places(round index: Int, length: Int) -> Range<Int> {
        let start = Swift.max(0, Swift.min(index - length / 2, count - length))
        return start..<Swift.min(count, start + length)
    }
}
