import CMedia

/// The Spline36 weights that make each new sample along one axis from a run of old ones.
struct Taps {
    /// The most old samples that may lie between two new ones.
    static let greatestStep: Double = Double(taps_most) / 6

    private var firsts: [Int32] = []
    private var weights: [Int16] = []
    private let count: Int

    /// New sample `i` covers `step` old samples from `start + i * step`. Past their ends, the old ones are mirrored.
    init(start: Double, step: Double, from oldCount: Int, to newCount: Int) {
        let (width, narrowing): (Double, Double) = (max(1, step), 1 / max(1, step))
        let span: Int = step == 1 && start == start.rounded() ? 1 : 2 * Int((3 * width).rounded(.up))
        count = min(span, oldCount)
        let padded: Int = (newCount + taps_batch - 1) / taps_batch * taps_batch
        firsts = Array(repeating: 0, count: padded)
        weights = Array(repeating: 0, count: padded * count)
        var exact = [Double](repeating: 0, count: count)
        for index in 0..<newCount {
            let centre: Double = start + (Double(index) + 0.5) * step - 0.5
            let ideal: Int = Int(centre.rounded(.down)) - (span - 1) / 2
            let first: Int = ideal.clamped(to: 0...oldCount - count)
            var total: Double = 0
            for old in ideal..<ideal + span {
                let weight: Double = Self.spline(abs(Double(old) - centre) * narrowing)
                let mirrored: Int = old < 0 ? -1 - old : min(old, 2 * oldCount - 1 - old)
                exact[(mirrored - first).clamped(to: 0...count - 1)] += weight
                total += weight
            }
            // Rounding the running sum makes the weights add up exactly, which keeps flat areas flat.
            // It starts a unit above zero, where rounding needs no call to the maths library.
            let gain: Double = Double(taps_unit) / total
            var (sum, given) = (Double(taps_unit) + 0.5, taps_unit)
            for tap in 0..<count {
                sum += exact[tap] * gain
                let due = Int(sum)
                (weights[index * count + tap], given, exact[tap]) = (Int16(due - given), due, 0)
            }
            firsts[index] = Int32(first)
        }
    }

    /// Lends the weights to C.
    func withPixelTaps<Result>(_ body: (PixelTaps) -> Result) -> Result {
        func lend(_ firsts: UnsafePointer<Int32>, _ weights: UnsafePointer<Int16>) -> Result {
            body(PixelTaps(firsts: firsts, weights: weights, count: count))
        }
        return lend(firsts, weights)
    }

    private static func spline(_ distance: Double) -> Double {
        let x: Double = distance - Double(Int(distance))
        switch distance {
        case ..<1: return ((13.0 / 11 * x - 453.0 / 209) * x - 3.0 / 209) * x + 1
        case ..<2: return ((-6.0 / 11 * x + 270.0 / 209) * x - 156.0 / 209) * x
        case ..<3: return ((1.0 / 11 * x - 45.0 / 209) * x + 26.0 / 209) * x
        default: return 0
        }
    }
}
