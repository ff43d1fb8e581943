/// Picks the few frames between which straight lines stay close to values that are given for every frame.
///
/// This is Douglas and Peucker's simplification with two changes. The ends of holds are keyed first, so that a hold
/// never becomes a slow drift. And a long stretch is split only near its middle, so that the time is n log n even for
/// a path that swings to and fro; the needless keys which that leaves are dropped afterwards.
struct KeyThinning {
    private let channels: [[Double]]
    private let count: Int
    private let tolerance: Double
    private let shortestHold: Int

    /// Differences below this are rounding.
    private static let noise: Double = 1e-6
    /// The longest stretch that may be split anywhere.
    private static let shortStretch: Int = 256

    /// - Parameters:
    ///   - channels: Each holds `count` values. They share their keys.
    ///   - shortestHold: The fewest steps without movement that count as a hold.
    init(channels: [[Double]], count: Int, tolerance: Double, shortestHold: Int) {
        self.channels = channels.filter { values in values.contains { abs($0 - values[0]) > Self.noise } }
        (self.count, self.tolerance, self.shortestHold) = (count, max(tolerance, Self.noise), shortestHold)
    }

    /// The frames to key, in order: the first alone if nothing strays from it, and otherwise the last as well.
    func keyFrames() -> [Int] {
        guard channels.contains(where: { values in values.contains { abs($0 - values[0]) > tolerance } }) else {
            return [0]
        }
        let fixed = Set([0, count - 1] + holdEnds()).sorted()
        return [0] + zip(fixed, fixed.dropFirst()).flatMap { pruned(splitting($0, $1), after: $0) }
    }

    private func holdEnds() -> [Int] {
        var (ends, start): ([Int], Int) = ([], 0)
        for frame in 1...count {
            if frame < count, channels.allSatisfy({ abs($0[frame] - $0[start]) <= Self.noise }) { continue }
            if frame - 1 - start >= shortestHold { ends += [start, frame - 1] }
            start = frame
        }
        return ends
    }

    /// Enough keys after `first`, up to and including `last`.
    private func splitting(_ first: Int, _ last: Int) -> [Int] {
        let worst = worstFrame(from: first, to: last, among: first..<last)
        guard worst.error > tolerance else { return [last] }
        let margin = last - first > Self.shortStretch ? (last - first) / 8 : 0
        let middle = first + margin..<last - margin
        let split = middle.contains(worst.frame) ? worst.frame : worstFrame(from: first, to: last, among: middle).frame
        return splitting(first, split) + splitting(split, last)
    }

    /// Drops each key that the line between its neighbours can do without.
    private func pruned(_ keys: [Int], after start: Int) -> [Int] {
        var kept: [Int] = []
        for (key, next) in zip(keys, keys.dropFirst()) {
            let before = kept.last ?? start
            if worstFrame(from: before, to: next, among: before..<next).error > tolerance { kept.append(key) }
        }
        return kept + keys.suffix(1)
    }

    /// Which of `frames` lies furthest from the line between two others.
    private func worstFrame(from first: Int, to last: Int, among frames: Range<Int>) -> (frame: Int, error: Double) {
        var worst = (frame: frames.lowerBound, error: 0.0)
        for values in channels {
            let slope = (values[last] - values[first]) / Double(last - first)
            let start = values[first]
            for frame in frames {
                let error = abs(start + slope * Double(frame - first) - values[frame])
                if error > worst.error { worst = (frame, error) }
            }
        }
        return worst
    }
}
