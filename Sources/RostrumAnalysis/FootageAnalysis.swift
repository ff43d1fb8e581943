/// Who and what is in each shot of a video. It knows nothing of the output's shape.
package struct FootageAnalysis: Sendable {
    package let source: Track.Source
    /// In order and with no gaps.
    package var shots: [ShotAnalysis]

    package init(_ footage: Footage) {
        let pictures = Bars.pictures(in: footage)
        let (texts, panels) = (Texts.subjects(in: footage), Panels.subjects(in: footage, pictures: pictures))
        source = footage.source
        var nextID = 0
        shots = footage.shots.enumerated().map { index, shot in
            let analysis = ShotAnalysis(
                shot, picture: pictures[index], overlays: texts[index] + panels[index], voice: footage.voice,
                firstID: nextID)
            nextID += analysis.subjects.count
            return analysis
        }
    }

    /// The shot that is showing at `time`, or else the nearest.
    package func shot(at time: Double) -> ShotAnalysis {
        shots[max(0, shots.firstSortedIndex { $0.shot.span.lowerBound > time } - 1)]
    }

    /// The shots that show within `span`, with their subjects alone.
    package func summary(within span: Range<Double>) -> [ShotAnalysis] {
        shots.filter { $0.shot.span.overlaps(span) }.map { $0.summary(within: span) }
    }

    /// The part of the frame that holds picture for most of the time, with any bars left out.
    package var picture: PixelRect {
        let seconds = Dictionary(shots.map { ($0.picture, $0.shot.duration) }, uniquingKeysWith: +)
        return shots.map(\.picture).max { seconds[$0, default: 0] < seconds[$1, default: 0] } ?? source.size.bounds
    }
}
