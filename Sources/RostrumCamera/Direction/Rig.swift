/// Carries out a take's framing: gives each window its place, its size and its keyframes.
struct Rig {
    let stage: Stage
    let responsiveness: Double
    /// Whether a cropping window zooms, in the documentary style.
    let zooms: Bool

    /// - Parameter span: From the start of the take's first frame to that of its last.
    func windows(for framing: Take.Framing, over span: Range<Double>) -> [Track.Window] {
        let clock = PathClock(span: span)
        switch framing {
        case .fit(let region, _):
            return [stage.fitting(region.inPixels(of: stage.sourceSize))]
        case .crop(let foci):
            let widest = stage.widest.inFractions(of: stage.sourceSize)
            // A small push is always allowed, and more only where the source has the detail.
            let mostZoom = (stage.widest.width / stage.place.width).clamped(to: 1.15...1.35)
            let sizes =
                zooms && span.duration > 1
                ? ZoomPlanner(clock: clock, widest: widest, mostZoom: mostZoom).sizes(following: foci)
                : [FractionRect](repeating: widest, count: clock.count)
            return [window(at: stage.place, following: foci, sizes: sizes, clock: clock)]
                + (stage.subtitles.map { [$0] } ?? [])
        case .split(let views):
            return zip(stage.halves, views).map { place, view in
                let largest = stage.bounds.largestRect(aspect: place.aspect).inFractions(of: stage.sourceSize)
                let size = largest.scaled(by: min(1, view.height / largest.height))
                return window(
                    at: place, following: view.foci, sizes: [FractionRect](repeating: size, count: clock.count),
                    clock: clock)
            }
        }
    }

    private func window(at place: PixelRect, following foci: [Focus], sizes: [FractionRect], clock: PathClock)
        -> Track.Window
    {
        let solver = PathSolver(
            clock: clock, bounds: stage.bounds.inFractions(of: stage.sourceSize), responsiveness: responsiveness)
        let path = solver.path(following: foci, sizes: sizes).map { $0.inPixels(of: stage.sourceSize) }
        return Track.Window(
            place: place,
            keyframes: Keyframer(clock: clock, size: stage.sourceSize, bounds: stage.bounds).keyframes(of: path))
    }
}
