/// Turns a solved path into the few keyframes that a person would set: one for a still shot, two for a hold or an
/// even pan, and smooth ones in between.
struct Keyframer {
    let clock: PathClock
    let size: PixelSize
    let bounds: PixelRect
    /// Whether the path goes on from another, so that its start must stay where it is.
    var goesOn: Bool = false

    /// The least number of steps in a hold or an even pan.
    private static let shortestRun = 4

    func keyframes(of solved: [PixelRect]) -> [Track.Keyframe] {
        let width = solved.map(\.width).mean
        let holds = runs(in: solved.count) { Self.distance(solved[$0], solved[$1]) < 0.004 * width }
            .filter {
                Self.distance(solved[$0.lowerBound], solved[$0.upperBound]) < 0.006 * width * clock.step
                    * Double($0.count)
            }
        let path = settled(solved, on: holds)
        guard holds != [0...solved.count - 1] else {
            return [Track.Keyframe(time: 0, rect: path[0], interpolation: .hold)]
        }
        var kinds: [Int: Track.Interpolation] = [0: .smooth, path.count - 1: .smooth]
        for run in holds + evenPans(in: path, tolerance: 2e-5 * width) {
            kinds[run.lowerBound] = .linear
            if kinds[run.upperBound] == nil { kinds[run.upperBound] = .smooth }
        }
        for node in turningPoints(in: path) where kinds[node] == nil { kinds[node] = .smooth }
        while true {
            let nodes = kinds.keys.sorted()
            let keys = nodes.map {
                Track.Keyframe(time: Double($0) * clock.step, rect: path[$0], interpolation: kinds[$0] ?? .smooth)
            }
            let missed = worstMisses(of: keys, at: nodes, from: path, tolerance: 0.003 * width)
            guard !missed.isEmpty else { return keys }
            for node in missed { kinds[node] = .smooth }
        }
    }

    private static func distance(_ one: PixelRect, _ other: PixelRect) -> Double {
        max(abs(one.x - other.x), abs(one.y - other.y), abs(one.maxX - other.maxX), abs(one.maxY - other.maxY))
    }

    /// The long runs of nodes in which each `matches` the first.
    private func runs(in count: Int, where matches: (_ first: Int, _ node: Int) -> Bool) -> [ClosedRange<Int>] {
        var (found, first): ([ClosedRange<Int>], Int) = ([], 0)
        while first < count - 1 {
            let last = (first + 1..<count).prefix { matches(first, $0) }.last ?? first
            let isLong = last - first >= min(Self.shortestRun, count - 1)
            if isLong { found.append(first...last) }
            first = isLong ? last + 1 : first + 1
        }
        return found
    }

    private func evenPans(in path: [PixelRect], tolerance: Double) -> [ClosedRange<Int>] {
        runs(in: path.count) { first, node in
            let expected = path[first].mixed(with: path[first + 1], by: Double(node - first))
            return path[first] != path[first + 1]
                && Self.distance(expected, path[node]) < tolerance * Double(node - first)
        }
    }

    private func turningPoints(in path: [PixelRect]) -> [Int] {
        path.indices.dropFirst().dropLast().filter { node in
            let (before, here, after) = (path[node - 1], path[node], path[node + 1])
            return (here.x - before.x) * (after.x - here.x) < -1e-4 || (here.y - before.y) * (after.y - here.y) < -1e-4
        }
    }

    /// The path with each hold made exact and put on even pixels, where an unscaled window is a plain copy of the
    /// source. The moves between take up the difference.
    private func settled(_ solved: [PixelRect], on holds: [ClosedRange<Int>]) -> [PixelRect] {
        var path = solved
        var previous: (node: Int, dx: Double, dy: Double)? = goesOn && holds.first?.lowerBound != 0 ? (0, 0, 0) : nil
        func shift(_ nodes: Range<Int>, to next: (node: Int, dx: Double, dy: Double)?) {
            guard let from = previous ?? next, let to = next ?? previous else { return }
            for node in nodes {
                let part = to.node > from.node ? Double(node).ramp(from: Double(from.node), to: Double(to.node)) : 0
                path[node].x += from.dx + (to.dx - from.dx) * part
                path[node].y += from.dy + (to.dy - from.dy) * part
                path[node] = path[node].moved(inside: bounds)
            }
        }
        for hold in holds {
            var rest = solved[(hold.lowerBound + hold.upperBound) / 2]
            rest.x = Self.even(rest.x, in: bounds.x...max(bounds.x, bounds.maxX - rest.width))
            rest.y = Self.even(rest.y, in: bounds.y...max(bounds.y, bounds.maxY - rest.height))
            let (first, last) = (hold.lowerBound, hold.upperBound)
            shift((previous?.node ?? -1) + 1..<first, to: (first, rest.x - solved[first].x, rest.y - solved[first].y))
            for node in hold { path[node] = rest }
            previous = (last, rest.x - solved[last].x, rest.y - solved[last].y)
        }
        shift((previous?.node ?? -1) + 1..<path.count, to: nil)
        return path
    }

    private static func even(_ value: Double, in range: ClosedRange<Double>) -> Double {
        let nearest = min((value / 2).rounded(), (range.upperBound / 2 + 1e-6).rounded(.down)) * 2
        return max(nearest, range.lowerBound)
    }

    /// In each stretch between keys that strays too far from the path, the node that it misses most.
    private func worstMisses(of keys: [Track.Keyframe], at nodes: [Int], from path: [PixelRect], tolerance: Double)
        -> [Int]
    {
        let window = Track.Window(place: bounds, keyframes: keys)
        return zip(nodes, nodes.dropFirst()).compactMap { first, last in
            let misses = (first + 1..<last).map {
                (node: $0, miss: Self.distance(window.rect(at: Double($0) * clock.step, in: size), path[$0]))
            }
            return misses.max { $0.miss < $1.miss }.flatMap { $0.miss > tolerance ? $0.node : nil }
        }
    }
}
