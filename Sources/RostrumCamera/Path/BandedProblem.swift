/// A sum of costs, each on up to four neighbouring unknowns, to be made as small as it can be.
///
/// Costs that grow evenly on either side of a target (L1) are what give a path true holds and even pans: they leave
/// most differences at exactly zero. It is solved by a primal-dual interior-point method. Each step solves one banded
/// system, so the time grows in proportion to the number of unknowns.
struct BandedProblem {
    /// A weighted sum of the unknowns from `first` on.
    struct Form {
        var first: Int
        var weights: SIMD4<Double>
    }

    private struct Hinge {
        let form: Form
        let target: Double
        let below: Double
        let above: Double
        /// The parts of the error above and below the target, and the cost's slope at the solution.
        var over: Double = 0
        var under: Double = 0
        var slope: Double = 0
        var overStep: Double = 0
        var underStep: Double = 0
        var slopeStep: Double = 0

        var roomAbove: Double { above - slope }
        var roomBelow: Double { below + slope }
        var compliance: Double { over / roomAbove + under / roomBelow }

        func excess(_ value: Double, barrier: Double) -> Double {
            value - target - barrier / roomAbove + barrier / roomBelow
        }
    }

    private let count: Int
    private var hinges: [Hinge] = []
    private var springs: [(form: Form, target: Double, stiffness: Double)] = []

    init(count: Int) { self.count = count }

    /// Adds a cost of `below` for each unit by which `form` falls short of `target`, and `above` for each unit beyond.
    mutating func add(_ form: Form, target: Double, below: Double, above: Double) {
        if below + above > 1e-7 { hinges.append(Hinge(form: form, target: target, below: below, above: above)) }
    }

    /// Adds a cost of `weight` for each unit by which `form` lies outside the range between two ends, in either order.
    mutating func keep(_ form: Form, between one: Double, and other: Double, weight: Double) {
        add(form, target: min(one, other), below: weight, above: 0)
        add(form, target: max(one, other), below: 0, above: weight)
    }

    /// Adds a cost that grows with the square of the distance from `target`.
    mutating func pull(_ form: Form, to target: Double, stiffness: Double) { springs.append((form, target, stiffness)) }

    /// The best values, searched for from `start`.
    mutating func solve(from start: [Double]) -> [Double] {
        var values = start + [0, 0, 0]
        for index in hinges.indices {
            let error = Self.value(of: hinges[index].form, values) - hinges[index].target
            (hinges[index].over, hinges[index].under) = (max(error, 0) + 0.1, max(-error, 0) + 0.1)
            hinges[index].slope = (hinges[index].above - hinges[index].below) / 2
        }
        for _ in 0..<80 {
            let gap = hinges.reduce(0) { $0 + $1.over * $1.roomAbove + $1.under * $1.roomBelow }
            let meanGap = gap / Double(max(1, 2 * hinges.count))
            guard meanGap > 1e-10 || hinges.isEmpty else { break }
            let barrier = 0.2 * meanGap
            let step = newtonStep(values, barrier: barrier)
            guard step.allSatisfy(\.isFinite) else { break }
            let reach = Self.prepare(&hinges, values: values, step: step, barrier: barrier)
            for index in 0..<count { values[index] += reach * step[index] }
            for index in hinges.indices {
                hinges[index].over += reach * hinges[index].overStep
                hinges[index].under += reach * hinges[index].underStep
                hinges[index].slope += reach * hinges[index].slopeStep
            }
        }
        return Array(values.prefix(count))
    }

    private static func value(of form: Form, _ values: [Double]) -> Double {
        let at = form.first
        return (form.weights * SIMD4(values[at], values[at + 1], values[at + 2], values[at + 3])).sum()
    }

    private func newtonStep(_ values: [Double], barrier: Double) -> [Double] {
        // Row i holds the matrix from its diagonal rightwards. The small diagonal steadies unknowns that nothing holds.
        var band = [SIMD4<Double>](repeating: SIMD4(1e-6, 0, 0, 0), count: values.count)
        var force = [Double](repeating: 0, count: values.count)
        func accumulate(_ form: Form, stiffness: Double, slope: Double) {
            for row in 0..<4 where form.weights[row] != 0 {
                force[form.first + row] -= slope * form.weights[row]
                for column in row..<4 {
                    band[form.first + row][column - row] += stiffness * form.weights[row] * form.weights[column]
                }
            }
        }
        for hinge in hinges {
            let stiffness = 1 / hinge.compliance
            let excess = hinge.excess(Self.value(of: hinge.form, values), barrier: barrier)
            accumulate(hinge.form, stiffness: stiffness, slope: hinge.slope + excess * stiffness)
        }
        for (form, target, stiffness) in springs {
            accumulate(form, stiffness: stiffness, slope: stiffness * (Self.value(of: form, values) - target))
        }
        return solve(band: band, force: force)
    }

    /// Gaussian elimination of a symmetric, positive definite band.
    private func solve(band: [SIMD4<Double>], force: [Double]) -> [Double] {
        var (band, result) = (band, force)
        for row in 0..<count {
            band[row][0] = max(band[row][0], 1e-9)
            for below in 1..<4 {
                let factor = band[row][below] / band[row][0]
                for column in below..<4 { band[row + below][column - below] -= factor * band[row][column] }
                result[row + below] -= factor * result[row]
            }
        }
        for row in count..<result.count { result[row] = 0 }
        for row in (0..<count).reversed() {
            for later in 1..<4 { result[row] -= band[row][later] * result[row + later] }
            result[row] /= band[row][0]
        }
        return result
    }

    /// Works out each hinge's own step, and returns how much of the whole step keeps all of them within their limits.
    private static func prepare(_ hinges: inout [Hinge], values: [Double], step: [Double], barrier: Double) -> Double {
        var reach = 1.0
        func limit(_ room: Double, _ change: Double) {
            if change < 0 { reach = min(reach, -0.99 * room / change) }
        }
        for index in hinges.indices {
            var hinge = hinges[index]
            let moved = value(of: hinge.form, values) + value(of: hinge.form, step)
            hinge.slopeStep = hinge.excess(moved, barrier: barrier) / hinge.compliance
            hinge.overStep = (barrier + hinge.over * hinge.slopeStep) / hinge.roomAbove - hinge.over
            hinge.underStep = (barrier - hinge.under * hinge.slopeStep) / hinge.roomBelow - hinge.under
            limit(hinge.over, hinge.overStep)
            limit(hinge.under, hinge.underStep)
            limit(hinge.roomAbove, -hinge.slopeStep)
            limit(hinge.roomBelow, hinge.slopeStep)
            hinges[index] = hinge
        }
        return reach
    }
}
