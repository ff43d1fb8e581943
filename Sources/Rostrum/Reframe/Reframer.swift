import Foundation
import RostrumExport
import RostrumMedia
import RostrumPerception

/// One video, analysed once and then planned for any number of shapes.
struct Reframer {
    private let options: ReframeOptions
    private let job: Job
    let analysis: FootageAnalysis

    /// The most attention maps that are kept for the review page.
    private static let mostHeatSamples = 4000

    init(video: VideoFile, engine: any SaliencyEngine, options: ReframeOptions, job: Job) throws {
        (self.options, self.job) = (options, job)
        try Self.check(options.follow, within: options.span ?? .allTime, of: video, job: job)
        var footage = try VideoAnalyser(video: video, engine: engine, looksPerSecond: options.looksPerSecond)
            .footage(span: options.span ?? .allTime, job: job)
        // One that holds for a whole shot comes first, so that one for a span overrides it.
        for target in options.follow.filter({ $0.end == nil }) + options.follow.filter({ $0.end != nil }) {
            guard let index = footage.shots.firstIndex(where: { $0.span.contains(target.time + 1e-6) }) else {
                throw Self.noFrame(for: target, in: video)
            }
            footage.shots[index].followed += try Self.path(
                of: target, among: options.follow, in: footage.shots[index].span, of: footage.source,
                tracker: ObjectTracker(video: video, engine: engine), job: job)
        }
        analysis = FootageAnalysis(footage)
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

    var heat: [HeatSample] {
        let sightings = analysis.shots.flatMap(\.shot.sightings)
        return stride(from: 0, to: sightings.count, by: sightings.count / Self.mostHeatSamples + 1).map {
            HeatSample(source: analysis.source.id, time: sightings[$0].time, cells: sightings[$0].attention.cells)
        }
    }

    /// Whatever can be framed on the review page, and the panels that windows keep within.
    var scenes: [ReviewScene] {
        analysis.shots.map { shot in
            let figures = shot.subjects.filter { $0.kind != .text }.map { subject in
                ReviewScene.Figure(
                    kind: subject.kind.description, path: subject.path, heads: subject.faces.map { $0?.box },
                    attention: subject.measures.map(\.attention).mean)
            }
            return ReviewScene(
                source: analysis.source.id, span: shot.shot.span, picture: shot.picture, figures: figures)
        }
    }

    func size(of shape: OutputShape) -> PixelSize {
        Self.size(
            of: shape, source: analysis.source.size, picture: analysis.picture, style: options.style)
    }

    /// The output's size. Until bars have been looked for, `picture` is the whole frame.
    static func size(of shape: OutputShape, source: PixelSize, picture: PixelRect, style: CameraOperator.Style)
        -> PixelSize
    {
        let fallback = style == .documentary ? AspectRatio(Double(source.width), Double(source.height)) : .portrait
        return shape.videoSize(from: picture, shortSide: min(source.width, source.height), fallback: fallback)
    }

    func track(size: PixelSize) throws -> Track {
        try options.camera.track(of: analysis, size: size) { try job.map($0, $1) }
    }
}
