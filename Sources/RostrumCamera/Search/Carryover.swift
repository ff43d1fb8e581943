/// A take that was cut short where a chapter ended, from which the next chapter goes on with no jump.
struct Carryover {
    let geometry: SceneGeometry
    let background: Track.Background
    private let framing: Framing
    /// Its windows as they were planned, which reach into the margin.
    private let windows: [Track.Window]
    /// When it began.
    private let start: Double

    /// The nodes that keep to the old path, which is enough to carry on its place, speed and acceleration.
    private static let sharedNodes: Int = 3

    init(_ planned: PlannedClip, start: Double) {
        (geometry, framing, self.start) = (planned.take.geometry, planned.take.settled, start)
        (background, windows) = (planned.clip.background, planned.clip.windows)
    }

    func held(at time: Double) -> HeldFraming { HeldFraming(framing, since: start).showing(views(at: time)) }

    /// What each window sees at the first nodes of `clock`.
    func past(on clock: PathClock) -> [[FractionRect]] {
        let nodes = (0..<min(Self.sharedNodes, clock.count)).map { views(at: clock.time(of: $0)) }
        return framing.panes.indices.map { pane in nodes.map { $0[pane] } }
    }

    private func views(at time: Double) -> [FractionRect] {
        windows.prefix(framing.panes.count).map {
            $0.rect(at: time - start, in: geometry.sourceSize).inFractions(of: geometry.sourceSize)
        }
    }
}
