import Foundation

/// The documentary style's zoom: slow push-ins on a held subject, and pull-outs when the action needs the room.
struct ZoomPlanner {
    let clock: PathClock
    /// The window with no zoom.
    let widest: FractionRect
    /// The most by which the window may shrink.
    let mostZoom: Double

    /// The fastest that a push grows the picture, as a logarithm a second.
    private static let pace: Double = 0.025
    /// The seconds for which the camera rests at either end of a push in a long take.
    private static let rest: Double = 4

    /// The window's size at each node.
    func sizes(following foci: [Focus]) -> [FractionRect] {
        let deepest = log(mostZoom)
        var problem = BandedProblem(count: clock.count)
        for node in 0..<clock.count {
            let form = clock.form(at: clock.time(of: node))
            problem.pull(
                form, to: wanted(after: Double(node) * clock.step, deepest: deepest), stiffness: 20 * clock.step)
            problem.keep(form, between: 0, and: deepest, weight: 20)
        }
        for focus in foci {
            problem.add(clock.form(at: focus.time), target: log(room(for: focus)), below: 0, above: 6 * focus.weight)
        }
        clock.addSmoothness(to: &problem, travel: { _ in 0.1 }, turning: 3, jerk: 1)
        return problem.solve(from: [Double](repeating: 0, count: clock.count)).map {
            widest.scaled(by: exp(-$0.clamped(to: 0...deepest)))
        }
    }

    /// In, rest, out, rest, and round again; a take shorter than two pushes is one push.
    private func wanted(after seconds: Double, deepest: Double) -> Double {
        let duration = clock.step * Double(clock.count - 1)
        let leg = max(deepest / Self.pace, 10)
        guard duration > 2 * leg else { return min(deepest, Self.pace * duration) * seconds / duration }
        let phase = seconds.truncatingRemainder(dividingBy: 2 * (leg + Self.rest))
        return deepest * min(phase.ramp(from: 0, to: leg), phase.ramp(from: 2 * leg + Self.rest, to: leg + Self.rest))
    }

    /// The most zoom that still holds what matters. A person may lose their feet, but never their head.
    private func room(for focus: Focus) -> Double {
        var most = mostZoom
        if let heads = focus.heads.bounds {
            most = min(most, widest.width / (1.1 * heads.width), widest.height / (1.15 * heads.height))
        }
        if let subject = focus.subject, focus.certainty > 0.5 {
            // What is already cut by the widest window cannot be kept whole, so it sets no limit.
            let spare = [widest.width / subject.width, focus.heads.isEmpty ? widest.height / subject.height : 0]
            most = spare.filter { $0 > 1.15 }.reduce(most) { min($0, $1 / 1.05) }
        }
        return max(1, most)
    }
}
