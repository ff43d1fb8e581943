extension Take {
    /// Gives each window its place, its size and its keyframes, with any band last.
    ///
    /// - Parameters:
    ///   - span: From the start of the take's first frame to that of its last.
    ///   - carryover: The take that this one goes on from, if any.
    ///   - zooms: Whether a cropping window zooms, in the documentary style.
    func windows(over span: Range<Double>, after carryover: Carryover?, responsiveness: Double, zooms: Bool) -> [Track
        .Window]
    {
        let (clock, size) = (PathClock(span: span), geometry.sourceSize)
        let paths = paths(
            on: clock, after: carryover?.past(on: clock) ?? [], responsiveness: responsiveness,
            zooms: zooms && span.duration > 1)
        let windows = zip(settled.panes, paths).map { pane, path in
            let keyframer = Keyframer(
                clock: clock, size: size, bounds: pane.bounds.inPixels(of: size), goesOn: carryover != nil)
            return Track.Window(
                place: pane.place, keyframes: keyframer.keyframes(of: path.map { $0.inPixels(of: size) }))
        }
        return windows + (geometry.band.map { [$0] } ?? [])
    }

    /// What each window sees at each node of `clock`.
    ///
    /// - Parameter past: What each saw at the first nodes, or nothing for a take that starts afresh.
    func paths(on clock: PathClock, after past: [[FractionRect]], responsiveness: Double, zooms: Bool)
        -> [[FractionRect]]
    {
        let (framing, weights) = (settled, steps[0].section.weights)
        var sizes = framing.panes.map { [FractionRect](repeating: $0.view, count: clock.count) }
        if zooms, framing.kind == .crop {
            sizes[0] = ZoomPlanner(clock: clock, geometry: geometry, weights: weights).sizes(for: steps)
        }
        var guides = framing.panes.map { _ in [Axis: [Guide]]() }
        for step in steps {
            var current = framing
            for (index, chosen) in step.framing.panes.enumerated() {
                current.panes[index].view = sizes[index][clock.node(nearest: step.time)]
                current.panes[index] = current.panes[index].centred(
                    on: FractionPoint(x: chosen.view.midX, y: chosen.view.midY))
            }
            let moment = Moment(at: step.time, in: step.section)
            for index in current.panes.indices {
                for (axis, guide) in Self.guides(forPane: index, of: current, at: moment, step: step) {
                    guides[index][axis, default: []].append(guide)
                }
            }
        }
        return framing.panes.enumerated().map { index, pane in
            PathSolver(
                clock: clock, bounds: pane.bounds, responsiveness: responsiveness, weights: weights,
                past: past.isEmpty ? [] : past[index]
            ).path(guidedBy: guides[index], sizes: sizes[index])
        }
    }

    /// The guides of one window along each axis on which it can move, while the others stay where they are.
    private static func guides(forPane index: Int, of framing: Framing, at moment: Moment, step: Step) -> [(
        Axis, Guide
    )] {
        var framing = framing
        let own =
            framing.panes.count > 1
            ? moment.narrowed(to: framing.panes[index].view, withScenery: index == 0 && framing.kind.slides) : moment
        let judge = Judge(moment: own, in: step.section)
        return [Axis.across, .down].compactMap { axis in
            let pane = framing.panes[index]
            guard axis.length(pane.view) < axis.length(pane.bounds) - 1e-6 else { return nil }
            let guide = Guide(for: pane, along: axis, time: step.time, weight: step.weight) { middle in
                framing.panes[index].view = axis.placing(pane.view, at: middle)
                return judge.cost(of: framing)
            }
            framing.panes[index].view = axis.placing(pane.view, at: guide.best)
            return (axis, guide)
        }
    }
}
