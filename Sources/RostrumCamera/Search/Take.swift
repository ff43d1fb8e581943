/// A stretch of a shot with one kind of framing and no jump. It becomes one clip of the track.
struct Take {
    /// What the search chose at one moment.
    struct Step {
        let section: Section
        let time: Double
        /// The seconds that it stands for, less when there is little to see.
        let weight: Double
        var framing: Framing
        /// Its cost, and that of the cheapest framing that is really different, if there is one.
        var cost: Double
        let rival: (cost: Double, kind: Framing.Kind)?
    }

    var span: Range<Double>
    /// Never empty.
    var steps: [Step]
    /// Whether it goes on, with no cut, from a take that was under way.
    var goesOn: Bool = false

    var geometry: SceneGeometry { steps[0].section.geometry }

    /// The framing whose sizes and places hold throughout: a usual one or, since a fitted window must hold all that
    /// comes, one of the widest.
    var settled: Framing {
        let ordered = steps.map(\.framing).sorted { $0.panes[0].view.area < $1.panes[0].view.area }
        return ordered[Int((ordered[0].kind.isFitted ? 0.9 : 0.5) * Double(ordered.count))]
    }

    /// This take and the next as one, if they meet in nearly the same place, where a cut would be a small jolt.
    func joined(to next: Take) -> Take? {
        guard geometry == next.geometry, span.upperBound == next.span.lowerBound,
            steps[steps.count - 1].framing.distance(to: next.steps[0].framing) < Search.leastLeap
        else { return nil }
        return Take(span: span.lowerBound..<next.span.upperBound, steps: steps + next.steps, goesOn: goesOn)
    }
}

extension Take {
    /// The whole picture throughout, with nothing to choose.
    init(showingAllOf section: Section, goesOn: Bool) {
        let geometry = section.geometry
        var pane = geometry.fitting(geometry.bounds, in: geometry.place, bounds: geometry.bounds)
        pane.bounds = pane.view
        let step = Step(
            section: section, time: section.span.lowerBound, weight: section.span.duration,
            framing: Framing(kind: .fit(isReading: false), panes: [pane]), cost: 0, rival: nil)
        self.init(span: section.span, steps: [step], goesOn: goesOn)
    }
}
