import Foundation
import RostrumMedia

/// Draws a track and writes it as video.
package enum VideoRenderer {
    /// Throws, before any long work, what would keep a video from being written to `url`.
    ///
    /// - Parameter sources: The inputs. When there is just one and it is HDR, that decides the default codec.
    package static func check(_ url: URL, size: PixelSize?, sources: [URL], options: VideoOptions, limits: Limits)
        throws
    {
        if let size { try limits.check(output: size) }
        var plan = MoviePlan(size: size ?? PixelSize(width: 256, height: 256), rate: FrameRate(30))
        // Whoever reads the source reports its faults.
        if options.codec == nil, sources.count == 1, let video = try? VideoFile(url: sources[0], limits: limits) {
            plan.passages = [MoviePlan.Passage(video: video, sourceStart: 0, start: 0)]
        }
        try MovieWriter.check(plan, for: url, options: options)
    }

    /// Writes a valid track into `file`, which the caller commits.
    package static func write(_ track: Track, to file: OutputFile, options: VideoOptions, job: Job) throws {
        let timeline = Timeline(track)
        let videos = try SourcePictures.openVideos(of: timeline, job: job)
        let plan = MoviePlan(timeline, videos: videos)
        try render(timeline, videos: videos, plan: plan, to: file, options: options, job: job) { _, _, layers, format in
            try Compositor(size: track.size, format: format).draw(layers)
        }
    }

    /// Writes a video at its own size, made even, with its sound and with each frame passed through `draw`.
    ///
    /// `draw` is called from several threads at once, and not in order.
    package static func write(
        redrawing url: URL, to file: OutputFile, options: VideoOptions, job: Job,
        draw: @escaping @Sendable (_ index: Int, _ time: Double, _ picture: inout Picture) throws -> Void
    ) throws {
        let video = try VideoFile(url: url, limits: job.limits)
        var source = video.source
        source.setFrameTimes(try video.frameTimes(job: job))
        let size = source.size.roundedUpToEven
        let clip = Track.Clip(source: source.id, span: .frames(0..<source.frameCount), windows: [])
        let (timeline, videos) = (Timeline(Track(size: size, sources: [source], clips: [clip])), [source.id: video])
        var plan = MoviePlan(timeline, videos: videos)
        plan.needsStandardColour = true
        try render(timeline, videos: videos, plan: plan, to: file, options: options, job: job) {
            index, time, layers, format in
            var picture = try layers[0].picture.picture(size: size)
            try draw(index, time, &picture)
            return try Raster(picture, for: format).drawn(size: size, format: format)
        }
    }

    /// Some frames of a valid track, in rising order, at `size`.
    package static func pictures(of track: Track, frames: [Int], size: PixelSize, job: Job) throws -> [Picture] {
        let (timeline, even, format) = (Timeline(track), track.size.roundedUpToEven, RasterFormat.standard)
        let videos = try SourcePictures.openVideos(of: timeline, job: job)
        let sources = SourcePictures(
            timeline, videos: videos, format: format, shares: .writing(threads: job.threads), job: job)
        let text = try FilmText(timeline.cards(marksWords: true), size: even, format: format, job: job)
        return try frames.map { frame in
            var raster = try Compositor(size: even, format: format).draw(sources.layers(of: timeline[frame]))
            for drawn in try text?.text(on: frame) ?? [] { try raster.lay(drawn) }
            return try raster.picture(size: size)
        }
    }

    /// Decodes and encodes on the calling thread, each with the codec's own threads behind it, and draws on workers.
    private static func render(
        _ timeline: Timeline, videos: [String: VideoFile], plan: MoviePlan, to file: OutputFile, options: VideoOptions,
        job: Job, draw: @escaping @Sendable (Int, Double, [Compositor.Layer], RasterFormat) throws -> Raster
    ) throws {
        try job.limits.check(output: plan.size)
        job.report(.rendering, 0)
        let shares = ThreadShares.writing(threads: job.threads)
        let writer = try MovieWriter(plan, to: file, options: options, threads: shares.encoding, job: job)
        let format = writer.format
        let pictures = SourcePictures(timeline, videos: videos, format: format, shares: shares, job: job)
        let text = try FilmText(timeline.cards(marksWords: true), size: plan.size, format: format, job: job)
        typealias Drawn = (raster: Raster, time: Double, length: Double)
        var workers = OrderedWorkers<Drawn>(job: job, threads: shares.working, depth: min(8, shares.working + 1))
        func encode(_ drawn: Drawn) throws {
            try writer.append(drawn.raster, time: drawn.time, duration: drawn.length)
            job.report(.rendering, 0.99 * drawn.time / plan.duration)
        }
        for (index, moment) in timeline.enumerated() {
            let (layers, length) = (try pictures.layers(of: moment), timeline.length(ofFrame: index))
            let texts = try text?.text(on: index) ?? []
            try workers.submit(
                {
                    var raster = try draw(index, moment.time, layers, format)
                    for drawn in texts { try raster.lay(drawn) }
                    return (raster, moment.time, length)
                }, receive: encode)
        }
        try workers.finish(receive: encode)
        try writer.finish()
        job.report(.rendering, 1)
    }
}
