import Foundation

/// How sure the camera is of a take, and why it is framed as it is, from the numbers of the search.
package struct Verdict: Sendable {
    /// What the log odds that the take needs a look are made of. There are none where there was nothing to choose.
    package private(set) var doubts: [(weight: Weight, amount: Double)] = []
    private(set) var confidence: Double = 1
    private(set) var reason: String

    /// The difference in cost at which a rival is all but beaten.
    private static let clearLead: Double = 0.15
    /// The most moments of a take that are looked at again to judge it.
    private static let mostMoments: Int = 24
    /// The share of a take for which a named subject, or a weak match, must be there to speak for all of it.
    private static let leastNamedShare: Double = 0.25

    init(reason: String) { self.reason = reason }

    /// - Parameter views: What the take's windows see at a time, once their paths are solved.
    init(of take: Take, views: (Double) -> [FractionRect]) {
        let section = take.steps[0].section
        if take.steps.contains(where: { $0.section.followed != nil }) {
            reason = "following the chosen subject"
            return
        }
        if section.geometry.cropsLittle, take.steps[0].framing.kind == .crop {
            reason = "the picture already has this shape"
            return
        }
        let settled = take.settled
        let samples = stride(from: 0, to: take.steps.count, by: take.steps.count / Self.mostMoments + 1).map { index in
            var step = take.steps[index]
            let moment = Moment(at: step.time, in: step.section)
            let judge = Judge(moment: moment, in: step.section)
            var shown = settled
            for (pane, view) in zip(shown.panes.indices, views(step.time)) { shown.panes[pane].view = view }
            step.cost += judge.cost(of: shown) - judge.cost(of: step.framing)
            step.framing = shown
            return (step: step, moment: moment)
        }
        guard samples.contains(where: { $0.moment.visibility > 0 }) else {
            reason = section.analysis.shot.sightings.isEmpty ? "too short to look at" : "nothing to see"
            return
        }
        let seen = samples.filter { $0.moment.visibility > 0 }
        let matches = seen.compactMap(\.moment.named.first?.match)
        if Double(matches.count) >= Self.leastNamedShare * Double(seen.count) {
            confidence = matches.quantile(Self.leastNamedShare)
            reason = "following the named subject" + (confidence < 0.5 ? "; it is a weak match" : "")
            return
        }
        // A short bad stretch spoils a take.
        let cost = seen.map { min(1, $0.step.cost) }.quantile(0.8)
        let rivalry = take.steps.map { step in
            step.rival.map { 1 / (1 + exp(2 * ($0.cost - step.cost) / Self.clearLead - 2)) } ?? 0
        }.mean
        let faceless = seen.map { $0.moment.figures.filter { $0.head == nil }.map(\.importance).sum }.mean
        doubts = [
            (.doubt, 1), (.doubtOfCost, cost), (.doubtOfRival, rivalry),
            (.doubtOfFaceless, settled.kind.slides ? faceless : 0),
        ]
        confidence = 1 / (1 + exp(section.weights.sum(of: doubts)))
        reason = Self.commonest(samples.map { Self.subject(of: $0.step.framing, at: $0.moment, in: section) })
        guard confidence < 0.5 else { return }
        let isClose = section.weights[.doubtOfRival] * rivalry > section.weights[.doubtOfCost] * cost
        reason += "; " + Self.commonest(samples.map { Self.worry(at: $0.step, $0.moment, isClose: isClose) })
    }

    private static func commonest(_ phrases: [String]) -> String {
        phrases.max { one, other in phrases.count { $0 == one } < phrases.count { $0 == other } } ?? ""
    }

    private static func subject(of framing: Framing, at moment: Moment, in section: Section) -> String {
        switch framing.kind {
        case .stack(let count):
            return count == 2 ? "subjects apart, in two windows" : "\(count) subjects, a window each"
        case .inset(let isFitted): return isFitted ? "a slide with its presenter" : "a picture with its face cam"
        case .fit(let isReading):
            guard isReading else { return "a wide group, shown whole" }
            return section.analysis.graphic.likelihood > 0.5 ? "a slide or a card, shown whole" : "a title, shown whole"
        case .crop, .tile:
            let held = moment.figures.filter { framing.panes[0].loss(of: $0.core) < 0.5 }
            guard let main = held.first, held.map(\.importance).sum > moment.scenery else {
                return "no clear subject; near where viewers look"
            }
            if main.measures?.speaking ?? 0 > 0.5 { return "on the speaker" }
            if held.count(where: { $0.head != nil && 2 * $0.importance > main.importance }) > 1 {
                return "people who fit together"
            }
            if main.head != nil { return "on a face" }
            let phrases: [Subject.Kind: String] = [
                .thing: "what stands out", .animal: "an animal", .hands: "hands at work",
            ]
            return "on " + (phrases[main.kind] ?? "a \(main.kind)")
        }
    }

    /// What nearly won, or the dearest fault of what did.
    private static func worry(at step: Take.Step, _ moment: Moment, isClose: Bool) -> String {
        let judge = Judge(moment: moment, in: step.section)
        let faults: [Weight: String] = [
            .headLeftOut: "a subject is cut or left out", .bodyLeftOut: "part of a subject is left out",
            .sliced: "someone is sliced", .unread: "text or a graphic is cut", .camApart: "a panel is left out",
            .shownTwice: "something shows twice", .smallness: "the subject is small",
        ]
        var sums = [Double](repeating: 0, count: Weight.allCases.count)
        judge.charge(step.framing, best: .zero) {
            sums[$1.rawValue] += judge.importance(of: $0) * judge.weights[$1] * $2
        }
        let worst = Weight.allCases.filter { faults[$0] != nil }.max { sums[$0.rawValue] < sums[$1.rawValue] }
        if let worst, let phrase = faults[worst], sums[worst.rawValue] > (isClose ? clearLead : 0) { return phrase }
        guard isClose else { return "what matters in it is not clear" }
        return step.rival?.kind == step.framing.kind
            ? "another place is nearly as good" : "another layout is nearly as good"
    }
}
