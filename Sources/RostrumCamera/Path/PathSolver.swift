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
        var path = smoothed(problem, from: lengths.map { _ in axis.middle(bounds) / unit }) { _ in 1 }
        // Further passes make small moves dear and long ones cheap, so that the camera either rests or means to move.
        for _ in 0..<2 {
            let reaches = reaches(ofMovesIn: path)
            path = smoothed(problem, from: path) {
                0.27 + 8 / (1 + pow(reaches[$0] / 0.18, 2))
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
            to: &problem, travel: { responsiveness > 0 ? 0.13 * reluctance * travel($0) : locked },
            turning: 0.08 * reluctance, jerk: 0.006 * reluctance)
        return problem.solve(from: start)
    }

    private func addCosts(of focus: Focus, axis: Axis, length: Double, unit: Double, to problem: inout BandedProblem) {
        let form = clock.form(at: focus.time)
        /// Keeps `box` inside the window or, when it is the larger, the window inside it.
        func hold(_ box: FractionRect, margin: Double, weight: Double) {
            let margin = min(margin * length, max(0, length - axis.length(box)) / 2)
            let (one, other) = (axis.end(box) + margin - length / 2, axis.start(box) - margin + length / 2)
            // Even a box that only just fits leaves the camera a little play.
            let (middle, play) = ((one + other) / 2, max(abs(one - other) / 2, 0.03 * length))
            problem.keep(
                form, between: (middle - play) / unit, and: (middle + play) / unit, weight: weight * focus.weight)
        }
        if let subject = focus.subject {
            let size = axis.length(subject) / length
            // A body that only just fits would have the camera answer its every movement, when the head is what matters.
            let need = 1.3 * focus.certainty * (focus.heads.isEmpty ? 1 : 1 - 0.65 * size.ramp(from: 0.6, to: 0.9))
            hold(subject, margin: 0.04, weight: need / size.clamped(to: 0.4...1))
            hold(subject, margin: 0.12, weight: 0.3 * need * size.ramp(from: 1, to: 0.6))
            if size > 1, focus.heads.isEmpty {
                let core = axis.placing(subject.scaled(by: 0.35 / size), at: axis.position(focus.centre))
                hold(core, margin: 0, weight: focus.certainty)
            }
        }
        for head in focus.heads {
            let share = axis.length(head) / length
            // Even a small head matters when it is a clear subject's.
            let prominence = max(Focus.prominence(of: share), focus.certainty * share.ramp(from: 0, to: 0.24))
            hold(
                head.intersection(bounds), margin: 0.02,
                weight: 4 * prominence * max(prominence, focus.certainty))
        }
        let aim = focus.aim(along: axis, length: length)
        for face in focus.bystanders where axis == .across {
            let isBeyond = axis.middle(face) > aim
            let clear = isBeyond ? axis.start(face) - length / 2 : axis.end(face) + length / 2
            let weight = focus.weight * Focus.prominence(of: 1.5 * axis.length(face) / length)
            problem.add(form, target: clear / unit, below: isBeyond ? 0 : weight, above: isBeyond ? weight : 0)
        }
        if axis == .down, let ceiling = focus.ceiling {
            problem.add(form, target: (ceiling + length / 2) / unit, below: 2 * focus.weight, above: 0)
        }
        // Within the slack only a weak spring acts, which centres a hold but does not start a move.
        // A subject needs room to fidget, whereas the aim of a scene with none is steady already.
        let fidget: Double = focus.heads.isEmpty ? 0.15 + 0.85 * focus.certainty : 0.7
        let slack = 0.15 * fidget * (1.6 - 1.2 * responsiveness) * length
        problem.keep(
            form, between: (aim - slack) / unit, and: (aim + slack) / unit,
            weight: 0.65 * (0.33 + focus.certainty) * focus.weight)
        problem.pull(form, to: aim / unit, stiffness: 0.1 * focus.weight)
    }
}
