/// What one look found of one thing, ready to be linked.
package struct Find<Detail: Sendable>: Sendable {
    package var box: FractionRect
    package var confidence: Double
    /// A description of what it looks like, by which neighbours are told apart. It may be empty.
    package var appearance: [Int8]
    /// A name that is known to last, such as that of a face. Finds with the same one are the same thing.
    package var tag: Int?
    /// Whatever else the caller wants back.
    package var detail: Detail

    package init(box: FractionRect, confidence: Double, appearance: [Int8] = [], detail: Detail) {
        (self.box, self.confidence, self.appearance, self.detail) = (box, confidence, appearance, detail)
    }
}

/// One thing's box at every look from its first sighting to its last, and the steady box that follows from them.
package struct Trail<Detail: Sendable>: Sendable {
    /// It has none until it has lasted long enough to be shown.
    package var id: Int?
    /// The number of the look at which `points` starts, counted from the shot's first.
    package private(set) var firstLook: Int
    /// The boxes as they were found, with gaps bridged at half the confidence.
    package private(set) var points: [BoxPath.Point] = []
    /// For each point, the detail of its find, or `nil` where a gap was bridged.
    package private(set) var details: [Detail?] = []

    var secondsSeen: Double = 0
    let start: Double
    private(set) var appearance: [Int8] = []
    private(set) var tag: Int?
    private let timing: LinkTiming

    /// - Parameter earlier: The times just before `time` to which the first box is held back.
    init(_ find: Find<Detail>, at time: Double, look: Int, heldBackTo earlier: [Double], timing: LinkTiming) {
        (firstLook, start, self.timing) = (look - earlier.count, earlier.first ?? time, timing)
        append(earlier.map { BoxPath.Point(time: $0, box: find.box, confidence: find.confidence / 2) })
        add(find, at: time, missed: [])
    }

    var last: BoxPath.Point { points[points.count - 1] }

    /// How strong a claim this trail has to a box that another would fit too.
    var standing: Double { (0.1 + last.confidence) * (0.2 + min(secondsSeen, 1)) }

    /// Where the box would be at `time` if it kept on as it last moved, for a short while.
    func expected(at time: Double) -> FractionRect {
        let before = points[max(0, points.firstSortedIndex { $0.time > last.time - timing.edgeSpread } - 1)]
        guard last.time > before.time else { return last.box }
        let onward = min(1.5, (time - last.time) / (last.time - before.time))
        var box = last.box
        box.x += onward * (last.box.midX - before.box.midX)
        box.y += onward * (last.box.midY - before.box.midY)
        return box
    }

    /// Adds a find, and bridges the looks that missed the thing.
    mutating func add(_ find: Find<Detail>, at time: Double, missed: ArraySlice<Double>) {
        if let before = points.last {
            append(
                missed.map {
                    BoxPath.Point(
                        time: $0, box: before.box.mixed(with: find.box, by: $0.ramp(from: before.time, to: time)),
                        confidence: min(before.confidence, find.confidence) / 2)
                })
        }
        points.append(BoxPath.Point(time: time, box: find.box, confidence: find.confidence))
        details.append(find.detail)
        if !find.appearance.isEmpty { appearance = find.appearance }
        tag = find.tag ?? tag
    }

    /// Keeps the last box through later looks.
    mutating func hold(through times: ArraySlice<Double>) {
        append(times.map { [last] in BoxPath.Point(time: $0, box: last.box, confidence: last.confidence / 2) })
    }

    mutating func forget(before time: Double) {
        let count = points.firstSortedIndex { $0.time >= time }
        points.removeFirst(count)
        details.removeFirst(count)
        firstLook += count
    }

    /// The steady box at the time of one of its looks, or `nil` when the thing is not there.
    package func steadied(at time: Double) -> BoxPath.Point? {
        guard time >= start, time <= last.time else { return nil }
        let near = points[indices(within: 3 * timing.edgeSpread, of: time)]
        let boxes = near.map { median(at: $0.time) }
        let line = LocalLine(times: near.map(\.time), at: time, spread: timing.edgeSpread)
        let inside = FractionRect(
            minX: line.value(of: boxes.map(\.x)), minY: line.value(of: boxes.map(\.y)),
            maxX: line.value(of: boxes.map(\.maxX)), maxY: line.value(of: boxes.map(\.maxY))
        ).intersection(.whole)
        return BoxPath.Point(
            time: time, box: inside.area > 0 ? inside : median(at: time), confidence: confidence(at: time))
    }

    private mutating func append(_ bridged: [BoxPath.Point]) {
        points += bridged
        details += bridged.map { _ in nil }
    }

    private func indices(within reach: Double, of time: Double) -> Range<Int> {
        points.firstSortedIndex { $0.time >= time - reach }..<points.firstSortedIndex { $0.time > time + reach }
    }

    /// The window narrows towards either end of the trail, since a lopsided one would lag.
    private func median(at time: Double) -> FractionRect {
        let reach = min(timing.medianReach, time - start, last.time - time) + 1e-4
        let boxes = points[indices(within: reach, of: time)].map(\.box)
        return FractionRect(
            minX: boxes.map(\.x).median, minY: boxes.map(\.y).median, maxX: boxes.map(\.maxX).median,
            maxY: boxes.map(\.maxY).median)
    }

    private func confidence(at time: Double) -> Double {
        var (sum, total) = (0.0, 0.0)
        for point in points[indices(within: 3 * timing.confidenceSpread, of: time)] {
            let weight = LocalLine.weight(offset: point.time - time, spread: timing.confidenceSpread)
            sum += weight * point.confidence
            total += weight
        }
        return sum / total
    }
}
