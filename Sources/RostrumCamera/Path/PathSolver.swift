import Foundation

/// Moves a window over a whole take at once, so that it holds still, pans evenly, eases between the two, and starts
/// before the subject would leave.
///
/// Distances are in window lengths and weights are per second, so a cost of 1 is that of losing a subject as large
/// as the window for a second.
struct PathSolver {
    let clock: PathClock
    /// The part of the picture that the window may show.
    let bounds: FractionRect
    /// From 0, locked off, to 1, following closely.
    let responsiveness: Double

    /// The window at each node, given its size there.
    func path(following foci: [Focus], sizes: [FractionRect]) -> [FractionRect] {
        let (across, down) = (middles(.across, foci, sizes), middles(.down, foci, sizes))
        return sizes.indices.map {
            FractionRect(midX: across[$0], midY: down[$0], width: sizes[$0].width, height: sizes[$0].height)
                .moved(inside: bounds)
        }
    }

    private func middles(_ axis: Axis, _ foci: [Focus], _ sizes: [FractionRect]) -> [Double] {
        let lengths = sizes.map(axis.length)
        let unit = lengths.max() ?? 1
        guard lengths.contains(where: { $0 < axis.length(bounds) - 1e-6 }) else {
            return lengths.map { _ in axis.middle(bounds) }
        }
        var problem = BandedProblem(count: clock.count)
        for focus in foci {
            addCosts(of: focus, axis: axis, length: lengths[clock.node(nearest: focus.time)], unit: unit, to: &problem)
        }
        for (node, length) in lengths.enumerated() {
            let form = clock.form(at: clock.time(of: node))
            let (low, high) = (axis.start(bounds) + length / 2, axis.end(bounds) - length / 2)
            problem.keep(form, between: low / unit, and: high / unit, weight: 20)
            problem.pull(form, to: axis.middle(bounds) / unit, stiffness: 1e-5)
        }
        let start = lengths.map { _ in axis.middle(bounds) / unit }
        let draft = smoothed(problem, from: start) { _ in 1 }
        // A second pass makes creeping dear and real pans cheaper, so that the camera either rests or means to move.
        let final = smoothed(problem, from: draft) { node in
            let speed = abs(draft[node + 1] - draft[node]) / clock.step
            return P("rw0", 0.6) + P("rw1", 3) / (1 + speed / P("rwv", 0.03))
        }
        return final.map { $0 * unit }
    }

    private func smoothed(_ problem: BandedProblem, from start: [Double], travel: (Int) -> Double) -> [Double] {
        var problem = problem
        let reluctance = pow(5, 1 - 2 * responsiveness)
        let locked = 10 * clock.step * Double(clock.count) + 100
        clock.addSmoothness(
            to: &problem, travel: { responsiveness > 0 ? P("v", 0.1) * reluctance * travel($0) : locked },
            turning: P("a", 0.1) * reluctance, jerk: P("j", 0.01) * reluctance)
        return problem.solve(from: start)
    }

    private func addCosts(of focus: Focus, axis: Axis, length: Double, unit: Double, to problem: inout BandedProblem) {
        let form = clock.form(at: focus.time)
        /// Keeps `box` inside the window or, when it is the larger, the window inside it.
        func hold(_ box: FractionRect, margin: Double, weight: Double) {
            let margin = min(margin * length, max(0, length - axis.length(box)) / 2)
            let (one, other) = (axis.end(box) + margin - length / 2, axis.start(box) - margin + length / 2)
            problem.keep(form, between: one / unit, and: other / unit, weight: weight * focus.weight)
        }
        if let subject = focus.subject {
            let smallness = (length / max(axis.length(subject), 1e-6)).clamped(to: 1...P("small", 2.5))
            hold(subject, margin: P("m0", 0.02), weight: P("ws", 1) * smallness * focus.certainty)
            hold(subject, margin: P("m1", 0.12), weight: P("wm", 0.3) * focus.certainty)
        }
        for head in focus.heads {
            hold(head.intersection(bounds), margin: 0.04, weight: P("wh", 4))
        }
        let aim = focus.aim(along: axis, length: length)
        for face in focus.bystanders where axis == .across {
            let isBeyond = axis.middle(face) > aim
            let clear = isBeyond ? axis.start(face) - length / 2 : axis.end(face) + length / 2
            let weight = P("wb", 1) * focus.weight
            problem.add(form, target: clear / unit, below: isBeyond ? 0 : weight, above: isBeyond ? weight : 0)
        }
        let slack = P("dz", 0.08) * (1.6 - 1.2 * responsiveness) * length
        problem.keep(
            form, between: (aim - slack) / unit, and: (aim + slack) / unit, weight: P("wa", 0.25) * focus.weight)
        problem.pull(form, to: aim / unit, stiffness: P("wq", 0.15) * focus.weight)
    }
}
