import Foundation

/// Moves a window over a whole take at once, so that it holds still, pans evenly, eases between the two, and starts
/// before the subject would leave.
///
/// Distances are in window lengths and weights are per second, so a cost of 1 is that of losing the subject for a
/// second.
struct PathSolver {
    let clock: PathClock
    /// The part of the picture that the window may show.
    let bounds: FractionRect
    /// From 0, locked off, to 1, following closely.
    let responsiveness: Double
    let weights: Weights
    /// Where the window must be at the first nodes, when those have been shown already.
    let past: [FractionRect]

    /// The length of a move, in window lengths, at which it is half way from a short one to a long one.
    private static let middlingMove: Double = 0.18
    /// The cost of each window length by which a node leaves its past, which nothing can outweigh.
    private static let pinning: Double = 2000

    /// The window at each node, given its size there.
    func path(guidedBy guides: [Axis: [Guide]], sizes: [FractionRect]) -> [FractionRect] {
        let (across, down) = (
            middles(.across, guides[.across] ?? [], sizes), middles(.down, guides[.down] ?? [], sizes)
        )
        return past
            + sizes.indices.dropFirst(past.count).map {
                FractionRect(midX: across[$0], midY: down[$0], width: sizes[$0].width, height: sizes[$0].height)
                    .moved(inside: bounds)
            }
    }

    private func middles(_ axis: Axis, _ guides: [Guide], _ sizes: [FractionRect]) -> [Double] {
        let lengths = sizes.map(axis.length)
        let unit = lengths.max() ?? 1
        guard lengths.contains(where: { $0 < axis.length(bounds) - 1e-6 }) else {
            return lengths.map { _ in axis.middle(bounds) }
        }
        var problem = BandedProblem(count: clock.count)
        for guide in guides {
            let form = clock.form(at: guide.time)
            for (place, slope, isAbove) in guide.bends {
                let cost = guide.weight * slope * unit
                problem.add(form, target: place / unit, below: isAbove ? 0 : cost, above: isAbove ? cost : 0)
            }
            // Where places cost the same, a weak spring centres a hold but does not start a move.
            problem.pull(form, to: guide.best / unit, stiffness: 0.1 * guide.weight)
        }
        for (node, length) in lengths.enumerated() {
            let form = clock.form(at: clock.time(of: node))
            let (low, high) = (axis.start(bounds) + length / 2, axis.end(bounds) - length / 2)
            problem.keep(form, between: low / unit, and: high / unit, weight: 20)
            problem.pull(form, to: axis.middle(bounds) / unit, stiffness: 1e-5)
        }
        for (node, view) in past.enumerated() {
            let form = clock.form(at: clock.time(of: node))
            problem.add(form, target: axis.middle(view) / unit, below: Self.pinning, above: Self.pinning)
        }
        var path = smoothed(problem, from: lengths.map { _ in axis.middle(bounds) / unit }) { _ in
            4 * weights[.longMove]
        }
        // Further passes make small moves dear and long ones cheap, so that the camera either rests or means to move.
        for _ in 0..<2 {
            let reaches = reaches(ofMovesIn: path)
            path = smoothed(problem, from: path) {
                weights[.longMove] + weights[.shortMove] / (1 + pow(reaches[$0] / Self.middlingMove, 2))
            }
        }
        return path.map { $0 * unit }
    }

    /// For each step, the whole distance of the move that it is part of, and 0 in a hold.
    private func reaches(ofMovesIn path: [Double]) -> [Double] {
        let directions: [Int] = zip(path, path.dropFirst()).map {
            abs($1 - $0) < 0.004 * clock.step ? 0 : $1 > $0 ? 1 : -1
        }
        var reaches: [Double] = []
        while reaches.count < directions.count {
            let first = reaches.count
            let length = directions[first...].prefix { $0 == directions[first] }.count
            reaches += repeatElement(
                directions[first] == 0 ? 0 : abs(path[first + length] - path[first]), count: length)
        }
        return reaches
    }

    private func smoothed(_ problem: BandedProblem, from start: [Double], travel: (Int) -> Double) -> [Double] {
        var problem = problem
        let reluctance = pow(5, 1 - 2 * responsiveness)
        let locked = 10 * clock.step * Double(clock.count) + 100
        clock.addSmoothness(
            to: &problem, travel: { responsiveness > 0 ? reluctance * travel($0) : locked },
            turning: weights[.turning] * reluctance, jerk: weights[.jerk] * reluctance)
        return problem.solve(from: start)
    }
}
