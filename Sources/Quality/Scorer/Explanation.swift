import RostrumCamera

extension LabelledClip {
    /// For each wrong moment: its faults and windows, who was there, and the costs of the cheapest framing and of the
    /// cheapest right one. They show which measure is missing or wrong.
    func explanation(weights: Weights) -> [String] {
        guard let moments = labels.moments else { return [] }
        let (frames, shots) = (plan(layout: .auto, weights: weights), sections(layout: .auto, weights: weights).shots)
        return moments.filter { $0.frame < frames.count }.flatMap { moment -> [String] in
            let faults = frames[moment.frame].faults(against: moment)
            guard !faults.isEmpty, let (choice, shown) = choice(at: moment.frame, among: shots) else { return [] }
            let (importance, costs) = TrainingExample(choice: choice, merits: [], weight: 1).judged(by: weights)
            let figures = zip(choice.figures, choice.traits).enumerated().prefix(4).map { index, figure in
                let traits = figure.1.filter { abs($0.amount) > 0.05 }.map {
                    "\($0.weight) \($0.amount.decimal(places: 1))"
                }
                return
                    "    \(importance[index].fixed(places: 2)) \(Self.words([figure.0])) \(traits.joined(separator: " "))"
            }
            let ranked = costs.indices.sorted { costs[$0] < costs[$1] }
            let right = ranked.first { shown[$0].faults(against: moment).isEmpty }
            let options = [("cheapest", ranked.first), ("right", right)].map { title, index in
                guard let index else { return "    no right framing is offered" }
                let option = choice.options[index]
                let sums = Weight.allCases.map { fault in
                    (
                        fault,
                        option.charges.filter { $0.weight == fault }.map {
                            ($0.party.map { importance[$0] } ?? 1) * $0.amount
                        }.sum * weights[fault]
                    )
                }
                let dear = sums.filter { $1 > 0.03 }.map { "\($0) \($1.decimal(places: 2))" }.joined(separator: " ")
                return "    \(title) \(costs[index].fixed(places: 2)) \(Self.words(option.views)) \(dear)"
            }
            return [
                "  \(name) \(moment.frame) \(faults.joined(separator: ",")) \(Self.words(frames[moment.frame].views))"
            ] + figures + options
        }
    }

    private static func words(_ boxes: [FractionRect]) -> String {
        boxes.map { [$0.x, $0.y, $0.width, $0.height].map { $0.decimal(places: 2) }.joined(separator: ",") }.joined(
            separator: ";")
    }
}
