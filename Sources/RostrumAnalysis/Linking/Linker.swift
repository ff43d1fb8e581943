import Foundation

/// Matches the boxes of each look to those before it, by place and by appearance, into a trail for each thing in a
/// shot. It bridges gaps and drops flickers, and works on a stream as well as on a whole shot.
package struct Linker<Detail: Sendable>: Sendable {
    /// From 0 to 1, how likely two boxes are to be the same thing. At 0.2 or less they are not.
    package typealias Likeness = @Sendable (FractionRect, FractionRect) -> Double

    /// Every trail of the shot, in order of first sighting. Those with no id are flicker so far.
    package private(set) var trails: [Trail<Detail>] = []

    private let timing: LinkTiming
    private let likeness: Likeness
    /// The places in `trails` of those that may yet go on.
    private var open: [Int] = []
    /// The times of the shot's looks that have not been forgotten.
    private var times: [Double] = []
    private var looks = 0
    private var shotLength: Double = 0
    private var nextID = 0

    package init(timing: LinkTiming, likeness: @escaping Likeness = FractionRect.likeness) {
        (self.timing, self.likeness) = (timing, likeness)
    }

    /// The lasting trails of a whole shot.
    package static func trails(
        in shot: Shot, timing: LinkTiming = .looks, likeness: @escaping Likeness = FractionRect.likeness,
        of finds: (_ look: Int) -> [Find<Detail>]
    ) -> [Trail<Detail>] {
        var linker = Linker(timing: timing, likeness: likeness)
        for (look, sighting) in shot.sightings.enumerated() { linker.add(finds(look), at: sighting.time) }
        linker.endShot()
        return linker.trails.filter { $0.id != nil }
    }

    package mutating func add(_ finds: [Find<Detail>], at time: Double) {
        if let latest = times.last {
            credit(seconds: time - latest)
            open.removeAll { latest - trails[$0].last.time > timing.longestGap }
        }
        let matches = matches(for: finds, at: time)
        for (find, match) in zip(finds, matches).sorted(by: { $0.0.confidence > $1.0.confidence }) {
            if let match {
                trails[match].add(find, at: time, missed: times(after: trails[match].last.time))
            } else {
                open.append(trails.count)
                let earlier = shotLength < timing.shortestLife ? times : []
                trails.append(Trail(find, at: time, look: looks, heldBackTo: earlier, timing: timing))
            }
        }
        times.append(time)
        looks += 1
        confirm(seenFor: timing.shortestLife)
    }

    /// Settles which trails count. In a very short shot, half of its length is enough.
    package mutating func endShot() {
        if times.count > 1 { credit(seconds: times[times.count - 1] - times[times.count - 2]) }
        confirm(seenFor: min(timing.shortestLife, shotLength / 2))
        guard let end = times.last else { return }
        for index in open where end - trails[index].last.time < timing.shortestLife {
            trails[index].hold(through: times(after: trails[index].last.time))
        }
    }

    /// Lets go of what lies before `time`, or of the whole shot. Ids are never used again.
    package mutating func forget(before time: Double?) {
        guard let time else {
            (trails, open, times, looks, shotLength) = ([], [], [], 0, 0)
            return
        }
        trails.removeAll { $0.last.time < time }
        for index in trails.indices { trails[index].forget(before: time) }
        open = Array(trails.indices)
        times.removeAll { $0 < time }
    }

    private func times(after time: Double) -> ArraySlice<Double> { times[times.firstSortedIndex { $0 > time }...] }

    /// Counts the length of the latest look towards the trails that were seen in it.
    private mutating func credit(seconds: Double) {
        shotLength += seconds
        for index in open where trails[index].last.time == times.last { trails[index].secondsSeen += seconds }
    }

    private mutating func confirm(seenFor seconds: Double) {
        for index in open where trails[index].id == nil {
            let isRegular = trails[index].secondsSeen >= (trails[index].last.time - trails[index].start) / 3
            guard trails[index].secondsSeen >= seconds - 1e-6, isRegular else { continue }
            trails[index].id = nextID
            nextID += 1
        }
    }

    /// For each find, the trail that it carries on. The best pairs are taken first.
    private func matches(for finds: [Find<Detail>], at time: Double) -> [Int?] {
        var pairs: [(find: Int, trail: Int, score: Double)] = []
        for index in open {
            let (last, expected) = (trails[index].last.box, trails[index].expected(at: time))
            for (place, find) in finds.enumerated() {
                if find.tag != nil, find.tag == trails[index].tag {
                    pairs.append((place, index, .infinity))
                    continue
                }
                let near = max(likeness(find.box, last), likeness(find.box, expected))
                let alike = find.appearance.likeness(to: trails[index].appearance).map { max(0, $0) }
                guard near * (alike.map { 0.5 + $0 } ?? 1) > 0.2 else { continue }
                // With no appearance to go by, as where pieces of a blob join again, what has lasted and mattered
                // carries on.
                let claim = trails[index].standing * find.confidence
                pairs.append((place, index, alike.map { near * (0.2 + $0) * pow(claim, 0.25) } ?? near * claim))
            }
        }
        var matches = [Int?](repeating: nil, count: finds.count)
        for pair in pairs.sorted(by: { $0.score > $1.score })
        where matches[pair.find] == nil && !matches.contains(pair.trail) {
            matches[pair.find] = pair.trail
        }
        return matches
    }
}

extension FractionRect {
    /// From 0 to 1: by overlap, by one lying in the other, or by being near and of a size, as fast things are.
    @Sendable package static func likeness(_ first: FractionRect, _ second: FractionRect) -> Double {
        let nested: Double = max(first.share(inside: second), second.share(inside: first))
        let across: Double = (first.midX - second.midX) / (first.width + second.width + 0.05)
        let down: Double = (first.midY - second.midY) / (first.height + second.height + 0.05)
        let sizes: Double = (min(first.area, second.area) / max(first.area, second.area, 1e-9)).squareRoot()
        let near: Double = sizes * max(0, 1 - hypot(across, down))
        return max(first.overlap(with: second), 0.5 * nested, 0.6 * near)
    }
}
