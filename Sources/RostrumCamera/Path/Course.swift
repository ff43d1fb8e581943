/// The way that a take's windows go in a stream, which is solved again and again as more is seen.
///
/// It is a cubic B-spline on the nodes of the solved paths. Nodes that a shown frame rested on never change, so that
/// place, speed and acceleration run on unbroken from one solution to the next.
struct Course {
    /// Solves each window's path on a clock, given where it must be at the first nodes.
    typealias Solving = (PathClock, _ past: [[FractionRect]]) -> [[FractionRect]]

    private let clock: PathClock
    private let paths: [[FractionRect]]

    /// The nodes that a time rests on: this many before its own, and this many after.
    private static let reach: (before: Int, after: Int) = (1, 2)
    /// The most nodes of the past that the solver is shown, so that it knows a long move from a short one.
    private static let pastNodes: Int = 15

    init(over span: Range<Double>, solving: (PathClock) -> [[FractionRect]]) {
        clock = Self.clock(from: span.lowerBound - PathClock.usualStep * Double(Self.reach.before), to: span.upperBound)
        paths = solving(clock)
    }

    private init(clock: PathClock, paths: [[FractionRect]]) { (self.clock, self.paths) = (clock, paths) }

    /// The same as this up to the frame at `time`, and from there solved anew.
    func continued(after time: Double, until end: Double, solving: Solving) -> Course {
        let last = place(of: time).node + Self.reach.after
        let kept = max(0, last + 1 - Self.pastNodes)...last
        let next = Self.clock(from: clock.time(of: kept.lowerBound), to: end)
        return Course(clock: next, paths: solving(next, paths.map { Array($0[kept]) }))
    }

    /// What each window sees at `time`.
    func views(at time: Double) -> [FractionRect] {
        let (node, part) = place(of: time)
        return paths.map { path in
            // De Boor's steps, which leave a window that stands still exactly where it is.
            let first = (0..<3).map {
                path[node - 1 + $0].mixed(with: path[node + $0], by: (part + Double(2 - $0)) / 3)
            }
            let second = (0..<2).map { first[$0].mixed(with: first[$0 + 1], by: (part + Double(1 - $0)) / 2) }
            return second[0].mixed(with: second[1], by: part)
        }
    }

    private func place(of time: Double) -> (node: Int, part: Double) {
        let (first, last) = (Self.reach.before, clock.count - 1 - Self.reach.after)
        let place = ((time - clock.start) / clock.step).clamped(to: Double(first)...Double(last + 1))
        let node = min(Int(place), last)
        return (node, place - Double(node))
    }

    private static func clock(from start: Double, to end: Double) -> PathClock {
        PathClock(start: start, count: Int((end - start) / PathClock.usualStep) + reach.before + reach.after + 1)
    }
}
