import RostrumMedia
import RostrumPerception

extension Studio {
    /// Looks at whatever `tracks` show in clips that have no place for captions yet.
    ///
    /// - Returns: Those who are in a source at a time.
    func subjects(shownBy tracks: [Track], job: Job) throws -> (Track.Source, Double) -> [Subject.State] {
        try subjects(in: tracks.flatMap { Timeline($0).placements }.filter { $0.clip.captionPlace == nil }, job: job)
    }

    /// The same for some clips.
    func subjects(in unplaced: [Timeline.Placement], job: Job) throws -> (Track.Source, Double) -> [Subject.State] {
        var (videos, photos): ([String: [ShotAnalysis]], [String: [Subject.State]]) = ([:], [:])
        guard !unplaced.isEmpty else { return { _, _ in [] } }
        let engine = try engine(job: job)
        for (id, placements) in Dictionary(grouping: unplaced, by: \.source.id).sorted(by: { $0.key < $1.key }) {
            let url = placements[0].source.url
            guard !placements[0].source.isStill else {
                photos[id] = try Self.subjects(in: Photo(.file(url), limits: job.limits), engine: engine)
                continue
            }
            let analyser = VideoAnalyser(
                video: try VideoFile(url: url, limits: job.limits), engine: engine,
                looksPerSecond: ReframeOptions().looksPerSecond)
            var shots: [ShotAnalysis] = []
            func keep(_ chapter: Chapter) { shots += FootageAnalysis(chapter.footage).summary(within: chapter.own) }
            for span in placements.map(\.sourceSpan).merged {
                keep(
                    try analyser.lastChapter(
                        span: span, longest: ReframeOptions().longestChapter, job: job, earlier: keep))
            }
            videos[id] = shots
        }
        return { [videos, photos] source, time in photos[source.id] ?? videos[source.id]?.subjects(at: time) ?? [] }
    }

    /// Everything that is in a photo.
    static func subjects(in photo: Photo, engine: any SaliencyEngine) throws -> [Subject.State] {
        let size = photo.info.size
        let analyser = PhotoAnalyser(engine: engine, size: size, purpose: .subjects)
        let raster = try photo.raster(atLeast: analyser.readingSize)
        let look = try analyser.look { try raster.analysisPicture(size: $0) }
        let sighting = try analyser.sighting(of: look) { try raster.analysisPicture(size: $0) }
        return ShotAnalysis(photo: sighting, size: size).subjects(at: 0).map(\.state)
    }
}
