import Foundation
import RostrumCore

/// Matches the boxes of each frame to those before, building a history for each object of a shot.
struct ObjectLinker: Sendable {
    /// The most seconds for which an object may go unseen and still be the same object.
    private static let longestGap: Double = 0.6
    /// The seconds for which an object must be seen, or be missing at either end of a shot, to be more than flicker.
    private static let shortestLife: Double = 0.25

    private(set) var histories: [ObjectHistory] = []
    private let hasOneObject: Bool
    /// The times of the shot's recent frames.
    private var times: [Double] = []
    private var shotLength: Double = 0
    private var nextID = 0

    /// - Parameter hasOneObject: Whether the box of each frame is the same object, however far it jumps.
    init(hasOneObject: Bool) {
        self.hasOneObject = hasOneObject
    }

    mutating func add(_ objects: [SalientObject], at time: Double) {
        if let previous = times.last { credit(seconds: time - previous) }
        let latest = times.last ?? time
        var open = histories.indices.filter { latest - histories[$0].last.time <= Self.longestGap }
        for object in objects.sorted(by: { $0.confidence > $1.confidence }) {
            let sighting = ObjectHistory.Sighting(time: time, box: object.box, confidence: object.confidence)
            if let index = match(for: object, among: open) {
                histories[index].add(sighting, frameTimes: times)
                open.removeAll { $0 == index }
            } else {
                histories.append(history(startingWith: sighting))
            }
        }
        times.append(time)
        confirm(seenFor: hasOneObject ? 0 : Self.shortestLife)
    }

    /// Settles which objects count. In a very short shot, half of its length is enough.
    mutating func endShot() {
        if times.count > 1 { credit(seconds: times[times.count - 1] - times[times.count - 2]) }
        confirm(seenFor: min(Self.shortestLife, shotLength / 2))
        guard let end = times.last else { return }
        for index in histories.indices {
            let last = histories[index].last
            guard last.time < end, end - last.time < Self.shortestLife else { continue }
            histories[index].add(last.held(at: end), frameTimes: times.dropLast())
        }
    }

    /// Lets go of what lies before `time`, or of the whole shot.
    mutating func forget(before time: Double?) {
        guard let time else {
            (histories, times, shotLength) = ([], [], 0)
            return
        }
        histories.removeAll { $0.last.time < time }
        for index in histories.indices { histories[index].forget(before: time) }
        times.removeAll { $0 < time }
    }

    private func history(startingWith sighting: ObjectHistory.Sighting) -> ObjectHistory {
        guard let start = times.first, shotLength < Self.shortestLife else { return ObjectHistory(first: sighting) }
        var history = ObjectHistory(first: sighting.held(at: start))
        history.add(sighting, frameTimes: times)
        return history
    }

    /// Counts the length of the latest frame towards the objects that were seen in it.
    private mutating func credit(seconds: Double) {
        shotLength += seconds
        for index in histories.indices where histories[index].last.time == times.last {
            histories[index].secondsSeen += seconds
        }
    }

    private mutating func confirm(seenFor seconds: Double) {
        for index in histories.indices where histories[index].id == nil {
            let history = histories[index]
            let isRegular = history.secondsSeen >= (history.last.time - history.start) / 3
            guard history.secondsSeen >= seconds - 1e-6, isRegular else { continue }
            histories[index].id = nextID
            nextID += 1
        }
    }

    private func match(for object: SalientObject, among open: [Int]) -> Int? {
        guard !hasOneObject else { return open.first }
        let scored = open.compactMap { index -> (index: Int, score: Double)? in
            let likeness = Self.likeness(object.box, histories[index].last.box)
            // Where pieces join again, the object that has lasted and mattered carries on.
            return likeness > 0.2 ? (index, likeness * histories[index].standing) : nil
        }
        return scored.max { $0.score < $1.score }?.index
    }

    /// From 0 to 1: by overlap, by one lying in the other, or by being near and of a size, as fast things are.
    private static func likeness(_ first: FractionRect, _ second: FractionRect) -> Double {
        let nested: Double = max(first.share(inside: second), second.share(inside: first))
        let across: Double = (first.midX - second.midX) / (first.width + second.width + 0.05)
        let down: Double = (first.midY - second.midY) / (first.height + second.height + 0.05)
        let sizes: Double = (min(first.area, second.area) / max(first.area, second.area, 1e-9)).squareRoot()
        let near: Double = sizes * max(0, 1 - hypot(across, down))
        return max(first.overlap(with: second), 0.5 * nested, 0.6 * near)
    }
}
