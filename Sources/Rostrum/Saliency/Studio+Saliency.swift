import Foundation
import RostrumExport
import RostrumMedia
import RostrumPerception

extension Studio {
    /// Finds what stands out in a photo, and draws it in any overlays that `options` name.
    ///
    /// ```swift
    /// let saliency = try await Studio().saliency(of: photo, options: SaliencyOptions(kind: .objectness))
    /// ```
    public func saliency(
        of photo: PhotoInput, options: SaliencyOptions = SaliencyOptions(), progress: JobProgress.Handler? = nil
    ) async throws -> Saliency {
        try await job(threads: 1, progress: progress).run { job in
            let opened = try Photo(photo, limits: job.limits)
            for url in options.overlays { try PhotoWriter.check(url) }
            let overlays = try options.claimOverlays(input: photo.url)
            let engine = try engine(job: job)
            let size = opened.info.size
            let raster = try opened.raster(atLeast: engine.studySize(for: size))
            let look =
                try options.kind == .attention
                ? engine.study(photoOf: size) { try raster.analysisPicture(size: $0) }
                : engine.look(at: raster.analysisPicture(size: engine.inputSize(for: size)))
            let saliency = Saliency(look: look, kind: options.kind, revision: engine.revision)
            guard !overlays.isEmpty else { return saliency }

            var picture = try PhotoReader.picture(photo, limits: job.limits)
            SaliencyPainter.draw(saliency, style: options.style, on: &picture)
            for file in overlays {
                try job.checkpoint()
                try file.append(PhotoWriter.encode(picture, for: file.url))
                try file.commit()
            }
            return saliency
        }
    }

    /// Finds what stands out in a photo file.
    public func saliency(
        of file: URL, options: SaliencyOptions = SaliencyOptions(), progress: JobProgress.Handler? = nil
    ) async throws -> Saliency {
        try await saliency(of: .file(file), options: options, progress: progress)
    }

    /// Finds what stands out in each frame of a video.
    ///
    /// Any overlays that `options` name are written from the same analysis, after the last frame and before the loop
    /// ends. Leaving the loop before then stops the work, and leaves no unfinished file.
    ///
    /// ```swift
    /// for try await frame in Studio().saliency(inVideo: video) { print(frame.time, frame.saliency.salientObjects) }
    /// ```
    public func saliency(
        inVideo url: URL, options: SaliencyOptions = SaliencyOptions(), progress: JobProgress.Handler? = nil
    ) -> VideoAnalysis<SaliencyFrame> {
        analysis(of: url, progress: progress) { video, job, emit in
            guard let first = options.overlays.first else {
                return try scan(video, options: options, job: job, each: emit)
            }
            for overlay in options.overlays {
                try VideoRenderer.check(
                    overlay, size: video.source.size.roundedUpToEven, sources: [], options: options.video,
                    limits: job.limits)
            }
            let overlays = try options.claimOverlays(input: url)
            var spool = try SaliencySpool(beside: first)
            try scan(video, options: options, job: job) { frame in
                try spool.append(frame.saliency)
                try emit(frame)
            }
            for file in overlays { try Self.draw(spool, over: url, to: file, options: options, job: job) }
        }
    }

    private static func draw(
        _ spool: SaliencySpool, over url: URL, to file: OutputFile, options: SaliencyOptions, job: Job
    ) throws {
        try VideoRenderer.write(redrawing: url, to: file, options: options.video, job: job) { index, _, picture in
            SaliencyPainter.draw(try spool.saliency(frame: index), style: options.style, on: &picture)
        }
        try file.commit()
    }

    private func scan(_ video: VideoFile, options: SaliencyOptions, job: Job, each: (SaliencyFrame) throws -> Void)
        throws
    {
        let engine = try engine(job: job)
        let size = engine.inputSize(for: video.source.size)
        let scan = FrameScan(video: video, skipsRepeats: options.isSteadied) { frame, previous in
            let picture = try frame.picture(size: size, region: .whole)
            let earlier = options.isSteadied ? previous : nil
            let look = try earlier.map { try engine.look(at: picture, after: $0) } ?? engine.look(at: picture)
            return Saliency(look: look, kind: options.kind, revision: engine.revision)
        }
        var smoother = SaliencySmoother(kind: options.kind)
        try scan.run(job: job) { result in
            let frame = SaliencyFrame(frame: result.frame, time: result.time, shot: result.shot, saliency: result.value)
            try (options.isSteadied ? smoother.add(frame) : [frame]).forEach(each)
        }
        try smoother.finish().forEach(each)
    }
}
