/// The framings that are offered at one moment, with all that their costs are made of, so that weights can be fitted.
package struct Choice: Sendable {
    /// One framing.
    package struct Option: Sendable {
        /// What its windows see, with any band last.
        package let views: [FractionRect]
        package let layout: Layout
        /// Each fault. Its party is a place in ``Choice/traits``, or `nil` when it counts in full.
        package let charges: [(party: Int?, weight: Weight, amount: Double)]
    }

    /// The head, or else the body, of each figure.
    package let figures: [FractionRect]
    /// What the log odds of each figure are made of, and last those of the scenery.
    package let traits: [[(weight: Weight, amount: Double)]]
    package let options: [Option]

    init(among framings: [Framing], at moment: Moment, in section: Section) {
        let judge = Judge(moment: moment, in: section)
        let best = judge.mostHeld(by: framings)
        let band = section.geometry.bandView.map { [$0] } ?? []
        figures = moment.figures.map { $0.head ?? $0.body }
        traits = moment.figures.map(\.traits) + [moment.sceneryTraits]
        options = framings.map { framing in
            var charges: [(party: Int?, weight: Weight, amount: Double)] = []
            judge.charge(framing, best: best[framing.kind] ?? .zero) { party, weight, amount in
                guard amount != 0 else { return }
                switch party {
                case .figure(let index): charges.append((index, weight, amount))
                case .scenery: charges.append((moment.figures.count, weight, amount))
                case .everyone: charges.append((nil, weight, amount))
                }
            }
            return Option(
                views: framing.panes.map(\.view) + band,
                layout: framing.panes.count > 1 ? .split : framing.kind.isFitted ? .fit : .crop, charges: charges)
        }
    }
}
