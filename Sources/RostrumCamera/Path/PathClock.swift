/// The even steps, about a tenth of a second apart, at which a path is solved.
struct PathClock {
    let start: Double
    let step: Double
    let count: Int

    static let usualStep: Double = 0.1

    init(start: Double, count: Int) { (self.start, step, self.count) = (start, Self.usualStep, count) }

    /// From the start of `span` to its end exactly.
    init(span: Range<Double>) {
        let duration = max(span.upperBound - span.lowerBound, 1e-3)
        start = span.lowerBound
        count = max(2, Int((duration / Self.usualStep).rounded()) + 1)
        step = duration / Double(count - 1)
    }

    func time(of node: Int) -> Double { start + Double(node) * step }

    func node(nearest time: Double) -> Int { Int(((time - start) / step).rounded()).clamped(to: 0...count - 1) }

    /// The path's value at `time`, between two nodes.
    func form(at time: Double) -> BandedProblem.Form {
        let place = ((time - start) / step).clamped(to: 0...Double(count - 1))
        let first = min(Int(place), count - 2)
        let part = place - Double(first)
        return BandedProblem.Form(first: first, weights: SIMD4(1 - part, part, 0, 0))
    }

    /// Adds costs for each unit travelled, for each change of speed, and for each change of acceleration.
    func addSmoothness(to problem: inout BandedProblem, travel: (Int) -> Double, turning: Double, jerk: Double) {
        for node in 0..<count - 1 {
            func add(_ weights: SIMD4<Double>, cost: Double) {
                problem.add(BandedProblem.Form(first: node, weights: weights), target: 0, below: cost, above: cost)
            }
            add(SIMD4(-1, 1, 0, 0), cost: travel(node))
            if node + 2 < count { add(SIMD4(1, -2, 1, 0), cost: turning / step) }
            if node + 3 < count { add(SIMD4(-1, 3, -3, 1), cost: jerk / (step * step)) }
        }
    }
}
