import Foundation
import RostrumExport
import RostrumMedia
import RostrumPerception

/// One video, analysed once and planned for any number of sizes, chapter by chapter.
struct Reframer {
    /// The track of each size.
    let tracks: [Track]
    /// Each shot's subjects, if they were to be kept.
    let shots: [ShotAnalysis]
    /// Evenly thinned, for the review page.
    let heat: [HeatSample]

    /// The most attention maps that are kept for the review page.
    private static let mostHeatSamples = 4000

    /// - Parameter sizes: Gives the outputs' sizes from the source's picture, less the bars that it opens with.
    init(
        video: VideoFile, engine: any SaliencyEngine, names: NameSearch? = nil, options: ReframeOptions,
        keepsSubjects: Bool, job: Job,
        sizes: (PixelRect) -> [PixelSize]
    ) throws {
        let span = options.span ?? .allTime
        try Self.check(options.follow, within: span, of: video, job: job)
        var (planners, shots): ([TrackPlanner]?, [ShotAnalysis]) = (nil, [])
        var (heat, looks, step): ([HeatSample], Int, Int) = ([], 0, 1)
        func plan(_ analysis: FootageAnalysis, own: Range<Double>) throws {
            planners = try (planners ?? sizes(analysis.picture).map { TrackPlanner(options.camera, size: $0) }).map {
                var planner = $0
                try planner.add(analysis, own: own) { try job.map($0, $1) }
                return planner
            }
            if keepsSubjects { shots += analysis.summary(within: own) }
            for look in analysis.shots.flatMap(\.shot.sightings) where own.contains(look.time) {
                if looks.isMultiple(of: step) {
                    heat.append(HeatSample(source: video.source.id, time: look.time, cells: look.attention.cells))
                }
                looks += 1
                guard heat.count > Self.mostHeatSamples else { continue }
                (heat, step) = (stride(from: 0, to: heat.count, by: 2).map { heat[$0] }, 2 * step)
            }
        }

        // A chosen subject is tracked, and a zoom is shaped, through the whole of a shot.
        let needsWholeShots = !options.follow.isEmpty || names != nil || options.style != .steady
        let last = try VideoAnalyser(video: video, engine: engine, looksPerSecond: options.looksPerSecond)
            .lastChapter(span: span, longest: needsWholeShots ? .infinity : options.longestChapter, job: job) {
                try plan(FootageAnalysis($0.footage), own: $0.own)
            }
        let plain = try Self.analysis(of: last.footage, in: video, engine: engine, options: options, job: job)
        let analysis = try names?.marking(plain, of: video) ?? plain
        try plan(analysis, own: last.own)
        (tracks, self.shots, self.heat) = (planners?.map { $0.track(endingWith: analysis) } ?? [], shots, heat)
    }

    /// The analysis, with whatever is to be followed.
    private static func analysis(
        of seen: Footage, in video: VideoFile, engine: any SaliencyEngine, options: ReframeOptions, job: Job
    ) throws -> FootageAnalysis {
        var footage = seen
        // One that holds for a whole shot comes first, so that one for a span overrides it.
        for target in options.follow.filter({ $0.end == nil }) + options.follow.filter({ $0.end != nil }) {
            guard let index = footage.shots.firstIndex(where: { $0.span.contains(target.time + 1e-6) }) else {
                throw Self.noFrame(for: target, in: video)
            }
            footage.shots[index].followed += try Self.path(
                of: target, among: options.follow, in: footage.shots[index].span, of: footage.source,
                tracker: ObjectTracker(video: video, engine: engine), job: job)
        }
        return FootageAnalysis(footage)
    }

    /// Refuses a time that is plainly out of range before the long work. A header can understate a video's length.
    private static func check(
        _ targets: [ReframeOptions.Follow], within span: Range<Double>, of video: VideoFile, job: Job
    ) throws {
        let isPastHeader = targets.contains { $0.time > video.source.duration }
        let end = isPastHeader ? try video.frameTimes(job: job).last ?? 0 : .infinity
        if let stray = targets.first(where: { $0.time < span.lowerBound - 1 || $0.time > min(end, span.upperBound + 1) }
        ) {
            throw noFrame(for: stray, in: video)
        }
    }

    private static func noFrame(for target: ReframeOptions.Follow, in video: VideoFile) -> RostrumError {
        RostrumError(
            .invalidOption, file: video.source.url,
            "'\(video.source.url.displayPath)' has no frame at \(target.time.clockTime) to follow from; "
                + "\(Remedy.followWithinPart).")
    }

    /// Tracks the thing at a point through its shot. Of several in one shot, each holds from its own time on.
    private static func path(
        of target: ReframeOptions.Follow, among targets: [ReframeOptions.Follow], in shot: Range<Double>,
        of source: Track.Source, tracker: ObjectTracker, job: Job
    ) throws -> [BoxPath] {
        let others = targets.filter { $0.end == nil && shot.contains($0.time) }.map(\.time)
        let start = target.end == nil && !others.contains { $0 < target.time } ? shot.lowerBound : target.time
        let end = min(target.end ?? others.filter { $0 > target.time }.min() ?? .infinity, shot.upperBound)
        let first = source.time(ofFrame: source.frame(at: start))
        let boxes = try tracker.follow(
            point: target.point, at: target.time, span: max(0, first - 2e-3)..<max(end - 2e-3, target.time + 1e-6),
            job: job)
        let points = boxes.filter(\.isVisible).map { BoxPath.Point(time: $0.time, box: $0.box) }
        return points.isEmpty ? [] : [BoxPath(points: points, span: first..<end)]
    }

    /// Whatever can be framed on the review page, and the panels that windows keep within.
    var scenes: [ReviewScene] {
        shots.map { shot in
            let figures = shot.subjects.filter { $0.kind != .text }.map { subject in
                ReviewScene.Figure(
                    kind: subject.kind.description, path: subject.path, heads: subject.faces.map { $0?.box },
                    attention: subject.measures.map(\.attention).mean)
            }
            return ReviewScene(
                source: tracks[0].sources[0].id, span: shot.shot.span, picture: shot.picture, figures: figures)
        }
    }

    /// The output's size. Until bars have been looked for, `picture` is the whole frame.
    static func size(of shape: OutputShape, source: PixelSize, picture: PixelRect, style: CameraOperator.Style)
        -> PixelSize
    {
        let fallback = style == .documentary ? AspectRatio(Double(source.width), Double(source.height)) : .portrait
        return shape.videoSize(from: picture, shortSide: min(source.width, source.height), fallback: fallback)
    }
}
