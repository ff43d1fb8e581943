import Foundation
import RostrumCamera

/// One labelled frame: the framings that were offered, and how good each would have been.
struct TrainingExample: Sendable {
    let choice: Choice
    /// For each framing, from 0 for wrong to 1 for right.
    let merits: [Double]
    /// How much it counts beside one moment of an edit.
    let weight: Double

    /// The difference in cost at which one framing is taken to be chosen e times as often as another.
    private static let temperature: Double = 0.1
    /// The chance that a label is wrong, which keeps an arguable one from deciding the weights.
    private static let slip: Double = 0.03
    /// Neighbouring crops are much the same framing, so each counts for this much of one.
    private static let cropShare: Double = 0.15
    /// The frames that are taken from a clip that is labelled throughout.
    private static let samples: Int = 10

    static func all(in clip: LabelledClip, weights: Weights) -> [TrainingExample] {
        func examples<Label>(
            _ layout: Layout, _ frames: [(Int, Label)], weight: Double, merit: (ShownFrame, Label) -> Double
        )
            -> [TrainingExample]
        {
            guard !frames.isEmpty else { return [] }
            let shots = clip.sections(layout: layout, weights: weights).shots
            return frames.compactMap { frame, label in
                clip.choice(at: frame, among: shots).map { choice, shown in
                    TrainingExample(choice: choice, merits: shown.map { merit($0, label) }, weight: weight)
                }
            }
        }
        func some<Item>(_ items: [Item]) -> [Item] {
            items.count <= samples ? items : (0..<samples).map { items[(2 * $0 + 1) * items.count / (2 * samples)] }
        }
        let labels = clip.labels
        let turns = some(labels.turns).map { ($0.frame, $0.face) }
        let boxes = some((labels.boxes ?? []).enumerated().compactMap { frame, box in box.map { (frame, $0.rect) } })
        let gazes = some(Array(0..<clip.analysis.source.frameCount)).map { ($0, labels.gaze(in: $0)) }.filter {
            !$0.1.isEmpty
        }
        let edits = examples(.auto, (labels.moments ?? []).map { ($0.frame, $0) }, weight: 1) {
            $0.faults(against: $1).isEmpty ? 1 : 0
        }
        let talks = examples(.auto, turns, weight: 0.5) { !$0.shows($1) ? 0 : $0.layout == .crop ? 1 : 0.4 }
        let subjects = examples(.crop, boxes, weight: 0.3) { pow($0.kept(of: $1), 4) }
        let viewers = examples(.crop, gazes, weight: 1) { shown, points in
            pow(Double(points.count(where: shown.views[0].contains)) / Double(points.count), 3)
        }
        return edits + talks + subjects + viewers
    }

    /// The importance of each party, and the cost of each framing.
    func judged(by weights: Weights) -> (importance: [Double], costs: [Double]) {
        let odds = choice.traits.map { exp(weights.sum(of: $0)) }
        let total = odds.sum
        let importance = odds.map { $0 / total }
        let costs = choice.options.map { option in
            option.charges.reduce(0) { $0 + ($1.party.map { importance[$0] } ?? 1) * weights[$1.weight] * $1.amount }
        }
        return (importance, costs)
    }

    /// The negative logarithm of the merit to be expected when cheaper framings are chosen more often. Its slope along
    /// each weight is added to `slopes`.
    func loss(at weights: Weights, addingTo slopes: inout [Double]) -> Double {
        let (importance, costs) = judged(by: weights)
        let least = costs.min() ?? 0
        let odds = zip(choice.options, costs).map {
            ($0.layout == .crop ? Self.cropShare : 1) * exp((least - $1) / Self.temperature)
        }
        let total = odds.sum
        let expected = odds.dot(merits) / total
        let floor = Self.slip * (merits.max() ?? 0) + 1e-6
        var byParty = [Double](repeating: 0, count: importance.count)
        for (index, option) in choice.options.enumerated() where odds[index] > 1e-7 * total {
            let slope =
                weight * odds[index] / total * (merits[index] - expected) / (Self.temperature * (expected + floor))
            for (party, fault, amount) in option.charges {
                slopes[fault.rawValue] += slope * amount * (party.map { importance[$0] } ?? 1)
                if let party { byParty[party] += slope * amount * weights[fault] }
            }
        }
        let mean = importance.dot(byParty)
        for (party, traits) in choice.traits.enumerated() {
            for (trait, amount) in traits {
                slopes[trait.rawValue] += importance[party] * (byParty[party] - mean) * amount
            }
        }
        return -weight * log(expected + floor)
    }
}
