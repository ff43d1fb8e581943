/// A source, and the parts of it that a track shows.
struct SourceUse: Sendable {
    let source: Track.Source
    /// The frames of each of its clips. They are empty for a still.
    let clips: [Range<Int>]

    /// One for each source that has a clip, in the track's order.
    static func all(in track: Track) -> [SourceUse] {
        let placements = Dictionary(grouping: Timeline(track).placements, by: \.source.id)
        return track.sources.compactMap { source in
            placements[source.id].map { SourceUse(source: source, clips: $0.map(\.sourceFrames)) }
        }
    }

    /// From the first frame that is shown to the last.
    var frames: Range<Int> { (clips.map(\.lowerBound).min() ?? 0)..<(clips.map(\.upperBound).max() ?? 0) }

    /// The seconds of video that its clips show.
    var seconds: Double { clips.map { Timeline.extent(of: .frames($0), in: source).seconds }.sum }

    /// When frames start that are spread through each clip about `step` seconds apart, at least one to a clip.
    func times(every step: Double) -> [Double] {
        var chosen: Set<Int> = []
        for clip in clips {
            let length = Timeline.extent(of: .frames(clip), in: source).seconds
            let count = max(1, Int((length / step).rounded()))
            for index in 0..<count { chosen.insert(clip.lowerBound + clip.count * (2 * index + 1) / (2 * count)) }
        }
        return chosen.sorted().map(source.time(ofFrame:))
    }
}
