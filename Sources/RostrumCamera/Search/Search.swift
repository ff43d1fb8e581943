import Foundation

/// Finds the cheapest run of framings through a whole section, when moving and cutting have their price (Viterbi).
struct Search {
    let section: Section
    /// From 0, never moving, to 1.
    let responsiveness: Double
    /// The take that is under way at the section's start, if there is one.
    let held: HeldFraming?

    /// Framings that are nearer than this, in window lengths, are much the same, and a cut between them is a jolt.
    static let leastLeap: Double = 0.5

    /// The cheapest way to one framing at one step.
    private struct Way {
        var total: Double = .infinity
        var origin: Int = 0
        var isCut: Bool = false
        /// When the take that it is in began.
        var since: Double = 0
    }

    private var weights: Weights { section.weights }

    /// The takes of the section, in order and with no gaps.
    func takes() -> [Take] {
        let (times, seconds) = section.steps
        let candidates = Candidates(section: section)
        let others = Self.filled(times.map { candidates.others(at: Moment(at: $0, in: section)) })
        // When a split is asked for, it is taken wherever a fair part of the section has one.
        let mustSplit = section.layout == .split && 3 * others.offered > times.count
        func framings(at step: Int) -> [Framing] {
            let own = others.framings[step]
            let offered = mustSplit ? own : candidates.crops + (section.layout == .split ? [] : own)
            return offered + (held?.variants(among: own) ?? [])
        }

        var record: [(costs: [Float], weight: Double, origins: [Int16], cuts: [Bool])] = []
        var (ways, carried): ([Way], [(framing: Framing, carry: FractionPoint)]) = ([], [])
        if let held { (ways, carried) = ([Way(total: 0, since: held.since)], [(held.framing, .init(x: 0, y: 0))]) }
        for (step, time) in times.enumerated() {
            let (moment, framings) = (Moment(at: time, in: section), framings(at: step))
            let costs = Judge(moment: moment, in: section).costs(of: framings)
            let weight = seconds * max(moment.visibility, 1e-3)
            ways = framings.map {
                cheapestWay(to: $0, at: time - seconds / 2, from: carried, ways: ways, seconds: seconds)
            }
            if step == 0, !ways.contains(where: \.total.isFinite) {
                ways = framings.map { _ in Way(total: 0, isCut: true, since: time) }
            }
            for index in ways.indices { ways[index].total += weight * costs[index] }
            carried = framings.map { ($0, Self.carry(of: $0.panes[0], at: moment)) }
            record.append((costs.map(Float.init), weight, ways.map { Int16($0.origin) }, ways.map(\.isCut)))
        }

        var index = ways.indices.min { ways[$0].total < ways[$1].total } ?? 0
        var (takes, steps, end): ([Take], [Take.Step], Double) = ([], [], section.span.upperBound)
        for step in times.indices.reversed() {
            let (framings, (costs, weight, origins, cuts)) = (framings(at: step), record[step])
            let rival = framings.indices.filter { Self.differ(framings[index], framings[$0]) }.min {
                costs[$0] < costs[$1]
            }
            steps.append(
                Take.Step(
                    section: section, time: times[step], weight: weight, framing: framings[index],
                    cost: Double(costs[index]), rival: rival.map { (Double(costs[$0]), framings[$0].kind) }))
            if step == 0 || cuts[index] {
                let start = step == 0 ? section.span.lowerBound : times[step] - seconds / 2
                takes.append(Take(span: start..<end, steps: steps.reversed(), goesOn: !cuts[index]))
                (steps, end) = ([], start)
            }
            index = Int(origins[index])
        }
        return takes.reversed()
    }

    private func cheapestWay(
        to framing: Framing, at time: Double, from earlier: [(framing: Framing, carry: FractionPoint)], ways: [Way],
        seconds: Double
    ) -> Way {
        let reluctance = responsiveness > 0 ? pow(3, 1 - 2 * responsiveness) : 1e6
        let shortest = weights[.shortestTake]
        let hasTimeLeft = responsiveness > 0 && section.span.upperBound - time >= 0.75 * shortest
        var best = Way()
        for (origin, way) in ways.enumerated() where way.total < best.total {
            let (from, carry) = earlier[origin]
            let distance = from.distance(to: framing)
            if distance.isFinite {
                let moved = Self.travel(from: from, to: framing, distance: distance, carry: carry, seconds: seconds)
                // A fast move costs more for its length than a slow one.
                let total = way.total + reluctance * weights[.travel] * moved * (1 + moved / seconds / 4)
                if total < best.total { best = Way(total: total, origin: origin, since: way.since) }
            }
            guard distance >= Self.leastLeap, hasTimeLeft, time - way.since >= shortest else { continue }
            let total = way.total + reluctance * weights[.cut]
            if total < best.total { best = Way(total: total, origin: origin, isCut: true, since: time) }
        }
        return best
    }

    /// How far a framing moves in one step, in window lengths, beyond where its subject takes it.
    private static func travel(from: Framing, to: Framing, distance: Double, carry: FractionPoint, seconds: Double)
        -> Double
    {
        // A window that is built on its subjects follows them, and their small movements are not its own.
        guard from.kind == .crop else { return max(0, distance - seconds / 4) }
        let (old, new) = (from.panes[0].view, to.panes[0].view)
        func excess(_ move: Double, carried: Double) -> Double {
            abs(move - move.clamped(to: min(0, carried)...max(0, carried)))
        }
        return excess(new.x - old.x, carried: carry.x * seconds) / old.width
            + excess(new.y - old.y, carried: carry.y * seconds) / old.height
    }

    /// The speed of what matters in a window.
    private static func carry(of pane: Framing.Pane, at moment: Moment) -> FractionPoint {
        var (sum, total) = (FractionPoint(x: 0, y: 0), 0.05)
        for figure in moment.figures {
            let share = figure.importance * (1 - pane.loss(of: figure.core))
            sum = FractionPoint(x: sum.x + share * figure.velocity.x, y: sum.y + share * figure.velocity.y)
            total += share
        }
        return FractionPoint(x: sum.x / total, y: sum.y / total)
    }

    /// Whether a viewer would take two framings for different ones.
    private static func differ(_ one: Framing, _ other: Framing) -> Bool {
        guard one.kind.slides, other.kind.slides, one.panes.count == other.panes.count else {
            return one.distance(to: other) >= leastLeap
        }
        return one.panes[0].loss(of: other.panes[0].view) >= leastLeap
    }

    /// Each step's framings, with the nearest ones before or after of every kind that it lacks. So a layout outlasts a
    /// look that missed its subject, and is dropped only when it has become dear.
    private static func filled(_ offered: [[Framing]]) -> (framings: [[Framing]], offered: Int) {
        var framings = offered
        let count = offered.count
        for (steps, way) in [(stride(from: 1, to: count, by: 1), 1), (stride(from: count - 2, to: -1, by: -1), -1)] {
            for step in steps {
                let kinds = Set(framings[step].map(\.kind))
                framings[step] += framings[step - way].filter { !kinds.contains($0.kind) }
            }
        }
        return (framings, offered.count { !$0.isEmpty })
    }
}
