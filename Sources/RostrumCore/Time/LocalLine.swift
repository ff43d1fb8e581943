import Foundation

/// Smooths samples at one moment by fitting a line to those around it, with Gaussian weights.
///
/// Unlike a weighted mean, it does not lag where the samples all lie to one side, as at the ends of a shot.
package struct LocalLine {
    /// What each sample adds to the line's value at that moment.
    private let shares: [Double]

    /// - Parameters:
    ///   - times: When each sample was taken. At least one must lie within a few `spread`s of `time`.
    ///   - spread: The Gaussian's deviation, in seconds.
    package init(times: [Double], at time: Double, spread: Double) {
        let offsets = times.map { $0 - time }
        let weights = offsets.map { Self.weight(offset: $0, spread: spread) }
        let total = weights.sum
        let centre: Double = zip(weights, offsets).map { $0 * $1 }.sum / total
        let centred = offsets.map { $0 - centre }
        let scatter: Double = zip(weights, centred).map { $0 * $1 * $1 }.sum
        let tilt: Double = scatter > 1e-12 ? centre / scatter : 0
        shares = zip(weights, centred).map { (weight: Double, offset: Double) in weight / total - weight * offset * tilt
        }
    }

    /// The smoothed value, given one for each of the times.
    package func value(of samples: [Double]) -> Double { zip(shares, samples).map { $0 * $1 }.sum }

    /// The Gaussian weight of a sample `offset` seconds away.
    package static func weight(offset: Double, spread: Double) -> Double {
        let deviations = offset / spread
        return exp(-0.5 * deviations * deviations)
    }
}
