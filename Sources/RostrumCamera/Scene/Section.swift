/// A stretch of a shot that is planned in one piece, since its geometry and any chosen subject are the same throughout.
package struct Section: Sendable {
    let analysis: ShotAnalysis
    package let span: Range<Double>
    let geometry: SceneGeometry
    let layout: Layout
    /// The thing that the user asked to follow.
    let followed: BoxPath?
    let weights: Weights

    /// The seconds from one moment that is weighed to the next.
    private static let step: Double = 0.25

    /// Even steps from the section's start to its end, and the seconds that each stands for.
    var steps: (times: [Double], seconds: Double) {
        let count = max(1, Int((span.duration / Self.step).rounded()))
        let last = span.lowerBound + 0.999 * span.duration
        let seconds = span.duration / Double(count)
        return ((0...count).map { min(last, span.lowerBound + Double($0) * seconds) }, seconds)
    }

    /// Every framing that is offered at `time`, with what it is charged. This is what the weights are fitted to.
    package func choice(at time: Double) -> Choice {
        let moment = Moment(at: time, in: self)
        let candidates = Candidates(section: self)
        return Choice(among: candidates.crops + candidates.others(at: moment), at: moment, in: self)
    }
}
