/// Gives the subjects of a stream frame by frame, from its latest seconds, with ids that last from one analysis of
/// them to the next.
package struct LiveSubjects {
    /// The seconds for which one analysis serves.
    private static let interval: Double = 0.3
    /// The least overlap of two boxes at one time that makes them one subject.
    private static let leastOverlap: Double = 0.5

    private var analysis: ShotAnalysis?
    private var renewal = -Double.infinity
    private var lastTime = -Double.infinity
    /// The lasting id of each subject of `analysis` that has been given.
    private var ids: [Int: Int] = [:]
    private var nextID = 0
    /// The shot of the latest frame, counted from 0.
    package private(set) var shot: Int = -1

    package init() {}

    /// Those who are in the next frame.
    ///
    /// - Parameter recent: The stream's latest seconds, which take in `time`. It is called a few times a second.
    package mutating func subjects(at time: Double, recent: () throws -> FootageAnalysis) rethrows -> [Subject.State] {
        if time >= renewal {
            let latest = try recent().shot(at: time)
            if latest.shot.span.lowerBound > lastTime {
                (ids, shot) = ([:], shot + 1)
            } else {
                ids = carriedIDs(to: latest)
            }
            (analysis, renewal) = (latest, min(time + Self.interval, latest.shot.span.upperBound))
        }
        lastTime = time
        return Self.states(in: analysis, at: time).map { state in
            var state = state
            if ids[state.id] == nil { (ids[state.id], nextID) = (nextID, nextID + 1) }
            state.id = ids[state.id] ?? nextID
            return state
        }
    }

    private static func states(in analysis: ShotAnalysis?, at time: Double) -> [Subject.State] {
        analysis?.subjects(at: time).map(\.state) ?? []
    }

    /// Matches the two analyses at the last frame that was given, the closest pairs first.
    private func carriedIDs(to latest: ShotAnalysis) -> [Int: Int] {
        let after = Self.states(in: latest, at: lastTime)
        let pairs = Self.states(in: analysis, at: lastTime).flatMap { old in
            after.filter { $0.kind == old.kind }.map {
                (old: old.id, new: $0.id, overlap: $0.box.overlap(with: old.box))
            }
        }
        var (left, carried) = (ids, [Int: Int]())
        for pair in pairs.sorted(by: { $0.overlap > $1.overlap })
        where pair.overlap >= Self.leastOverlap && carried[pair.new] == nil {
            carried[pair.new] = left.removeValue(forKey: pair.old)
        }
        return carried
    }
}
