import Foundation

/// The documentary style's zoom: slow push-ins on a held subject, and pull-outs when the action needs the room.
struct ZoomPlanner {
    let clock: PathClock
    let geometry: SceneGeometry
    let weights: Weights

    /// The most by which the window may shrink: a small push is always allowed, and more where the source has the
    /// detail.
    private static let zooms: ClosedRange<Double> = 1.15...1.35
    /// The seconds for which the camera rests at either end of a push in a long take.
    private static let rest: Double = 4
    /// How many times a subject's size the window stays, which leaves room for hair, feet and a step aside.
    private static let margin: Double = 1.12
    /// A person who is this many heads tall is seen at full length.
    private static let fullLength: Double = 4

    private var widest: FractionRect { geometry.widest }
    private var mostZoom: Double { (Double(geometry.sourceSize.height) / geometry.cropScale).clamped(to: Self.zooms) }

    /// The window's size at each node.
    func sizes(for steps: [Take.Step]) -> [FractionRect] {
        let deepest = log(mostZoom)
        var problem = BandedProblem(count: clock.count)
        for node in 0..<clock.count {
            let form = clock.form(at: clock.time(of: node))
            problem.pull(
                form, to: wanted(after: Double(node) * clock.step, deepest: deepest), stiffness: 20 * clock.step)
            problem.keep(form, between: 0, and: deepest, weight: 20)
        }
        for step in steps {
            for figure in Moment(at: step.time, in: step.section).figures {
                // The chief subject outweighs the wish to push, and those in the background hardly count.
                let weight = figure.importance * (6 + 40 * figure.importance)
                problem.add(
                    clock.form(at: step.time), target: log(room(for: figure)), below: 0, above: step.weight * weight)
            }
        }
        clock.addSmoothness(to: &problem, travel: { _ in 0.1 }, turning: 3, jerk: 1)
        return problem.solve(from: [Double](repeating: 0, count: clock.count)).map {
            widest.scaled(by: exp(-$0.clamped(to: 0...deepest)))
        }
    }

    /// In, rest, out, rest, and round again; a take shorter than two pushes is one push.
    private func wanted(after seconds: Double, deepest: Double) -> Double {
        let duration = clock.step * Double(clock.count - 1)
        let leg = max(deepest / weights[.zoomPace], 10)
        guard duration > 2 * leg else { return min(deepest, weights[.zoomPace] * duration) * seconds / duration }
        let phase = seconds.truncatingRemainder(dividingBy: 2 * (leg + Self.rest))
        return deepest * min(phase.ramp(from: 0, to: leg), phase.ramp(from: 2 * leg + Self.rest, to: leg + Self.rest))
    }

    /// The most zoom that still holds the whole subject, feet and all. Of someone whom the source itself shows only
    /// in part, the head is enough.
    private func room(for figure: Figure) -> Double {
        let body = figure.body
        let isFullLength = figure.head.map { body.height > Self.fullLength * $0.height } ?? false
        let isCut = !isFullLength && body.maxY > geometry.bounds.maxY - weights[.margin]
        var spares = figure.head.map { [widest.width / $0.width, widest.height / $0.height] } ?? []
        if !isCut { spares.append(widest.height / body.height) }
        // What the widest window cuts already cannot be kept whole, so it sets no limit.
        if widest.width > (isCut ? Self.margin : 1) * body.width { spares.append(widest.width / body.width) }
        return max(1, spares.reduce(mostZoom) { min($0, $1 / Self.margin) })
    }
}
