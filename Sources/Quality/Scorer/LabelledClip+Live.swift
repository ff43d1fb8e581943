import RostrumCamera

extension LabelledClip {
    /// What each frame shows when the camera sees only as far ahead as `delay` lets it.
    func planLive(delay: Double, weights: Weights) -> [ShownFrame] {
        let (source, (camera, size)) = (analysis.source, camera(layout: .auto, weights: weights))
        var live = LiveCamera(camera, size: size)
        return (0..<source.frameCount).map(source.time).map { time in
            let shown = live.windows(at: time) {
                FootageAnalysis(footage.recent(at: time, lookingAhead: delay.lookAheadWithinDelay))
            }
            return ShownFrame(
                views: shown.windows.map { $0.rect.inFractions(of: source.size) }, sourceShape: source.size.aspect,
                clip: shown.shot)
        }
    }
}
