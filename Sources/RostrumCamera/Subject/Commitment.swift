/// Chooses, for a whole shot at once, which subject the window is on at each sighting.
///
/// Every place for the window is scored by the interest that it holds, and dynamic programming finds the best run of
/// places when moving has a price. So the camera commits to a subject, and never rests between two.
struct Commitment {
    /// The window at each sighting, before any smoothing.
    let windows: [FractionRect]
    /// At each sighting, the interest in the best place clear of the chosen one, over that in the chosen one.
    let rivalry: [Double]
    /// The sightings at which the interest has gone so far that the camera should cut.
    let cuts: [Int]

    private static let places = 41
    /// The fewest seconds before and after a cut that the camera makes.
    private static let shortestTake: Double = 2

    /// - Parameter reluctance: How much dearer than usual it is to move.
    init(
        _ evidence: [Evidence], window: FractionRect, bounds: FractionRect, axis: Axis, heads: [[FractionRect]],
        reluctance: Double
    ) {
        let length = axis.length(window)
        let spacing = max(0, axis.length(bounds) - length) / Double(Self.places - 1)
        let candidates = (0..<Self.places).map {
            axis.placing(window, at: axis.start(bounds) + length / 2 + Double($0) * spacing)
        }
        let scores = zip(evidence, heads).map { moment, heads in
            candidates.map { Self.score(of: $0, in: moment, heads: heads, axis: axis) }
        }
        let chosen = Self.bestRun(scores: scores, evidence: evidence, stride: spacing / length, reluctance: reluctance)
        windows = chosen.map { candidates[$0] }
        rivalry = zip(scores, chosen).map { scores, place in
            let rivals = scores.indices.filter { Double(abs($0 - place)) * spacing > 0.9 * length }
            return (rivals.map { scores[$0] }.max() ?? 0) / max(scores[place], 1e-3)
        }
        cuts = Self.cuts(between: windows, evidence: evidence, axis: axis)
    }

    private static func score(of window: FractionRect, in evidence: Evidence, heads: [FractionRect], axis: Axis)
        -> Double
    {
        var score = evidence.held(by: window, axis: axis).share
        let strayed = abs(axis.middle(window) - evidence.scene.restingPlace) / axis.length(window)
        score -= 0.8 * evidence.scene.calm * min(1, strayed)
        // Half of each of two things is worth less than the whole of one.
        for thing in evidence.things where axis.length(thing.box) < axis.length(window) {
            let inside = axis.share(of: thing.box, in: window)
            score -= 0.75 * evidence.scene.certainty * thing.share * inside * (1 - inside)
        }
        for head in heads where axis.length(head) < axis.length(window) {
            let inside = axis.share(of: head, in: window)
            // A person counts also while something hides their face from the looks.
            let worth = 0.4 * evidence.scene.certainty * inside / Double(heads.count * heads.count)
            let prominence = Focus.prominence(of: axis.length(head) / axis.length(window))
            score += prominence * (worth - 0.6 * inside * (1 - inside))
        }
        return score
    }

    /// - Parameter stride: The distance between neighbouring places, in window lengths.
    private static func bestRun(scores: [[Double]], evidence: [Evidence], stride: Double, reluctance: Double) -> [Int] {
        var totals = [Double](repeating: 0, count: places)
        var origins: [[UInt8]] = []
        for (index, moment) in evidence.enumerated() {
            let seconds = index > 0 ? moment.sighting.time - evidence[index - 1].sighting.time : 0
            // While the interest lies where it did, any move is a change of mind.
            let likeness = zip(moment.profile, evidence[max(0, index - 1)].profile).map(min).sum
            let rate = 0.074 * (2.3 - 1.3 * moment.scene.certainty) + 0.3 * likeness.ramp(from: 0.65, to: 0.8)
            let prices = (0..<places).map { steps in
                let distance = Double(steps) * stride
                // Going further than a subject could have is a change of subject, which has a price of its own.
                let leap = distance.ramp(from: 0.3 + 0.6 * seconds, to: 0.6 + 1.2 * seconds)
                return reluctance * (rate * min(distance, 1.5) + 0.6 * leap)
            }
            var (next, origin) = (totals, (0..<places).map { UInt8($0) })
            for place in 0..<places {
                for from in 0..<places where totals[from] - prices[abs(place - from)] > next[place] {
                    (next[place], origin[place]) = (totals[from] - prices[abs(place - from)], UInt8(from))
                }
                // Other things being equal, the middle.
                next[place] += moment.weight * scores[index][place] - 1e-6 * Double(abs(place - places / 2))
            }
            totals = next
            origins.append(origin)
        }
        var place = totals.indices.max { totals[$0] < totals[$1] } ?? 0
        return origins.reversed().map { origin in
            defer { place = Int(origin[place]) }
            return place
        }.reversed()
    }

    /// A long leap is a cut, unless it is one step of a fast move or would leave a take too short.
    private static func cuts(between windows: [FractionRect], evidence: [Evidence], axis: Axis) -> [Int] {
        guard let first = evidence.first?.sighting.time, let last = evidence.last?.sighting.time else { return [] }
        func leap(_ index: Int) -> Double {
            guard index > 0, index < windows.count else { return 0 }
            return abs(axis.middle(windows[index]) - axis.middle(windows[index - 1])) / axis.length(windows[index])
        }
        var (cuts, since): ([Int], Double) = ([], first)
        for index in windows.indices where leap(index) > 0.9 {
            let time = evidence[index].sighting.time
            guard leap(index) > 2.5 * max(leap(index - 1), leap(index + 1)) else { continue }
            guard time - since >= shortestTake, last - time >= 0.75 * shortestTake else { continue }
            cuts.append(index)
            since = time
        }
        return cuts
    }
}
