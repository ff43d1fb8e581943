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
            let seen = try Photo(photo, limits: job.limits).showing(options.region)
            let overlays = try Overlays(options.overlays, over: photo, overwrite: options.overwrite)
            let engine = try engine(job: job)
            let analyser = PhotoAnalyser(engine: engine, size: seen.info.size, purpose: .saliency(options.kind))
            let raster = try seen.raster(atLeast: analyser.readingSize)
            let look = try analyser.look { try raster.analysisPicture(size: $0) }
            let saliency = Saliency(look: look, kind: options.kind, revision: engine.revision).placed(in: seen.region)
            try overlays.write(over: photo, job: job) { SaliencyPainter.draw(saliency, style: options.style, on: &$0) }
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
            let seen = try video.showing(options.region)
            guard let first = options.overlays.first else {
                return try scan(seen, in: seen.region, options: options, job: job, each: emit)
            }
            let overlays = try Overlays(
                options.overlays, over: video, options: options.video, overwrite: options.overwrite, job: job)
            var spool = try SaliencySpool(beside: first)
            try scan(seen, in: seen.region, options: options, job: job) { frame in
                try spool.append(frame.saliency)
                try emit(frame)
            }
            try overlays.write(over: url, options: options.video, job: job) { [spool] frame, picture in
                SaliencyPainter.draw(try spool.saliency(frame: frame), style: options.style, on: &picture)
            }
        }
    }

    /// - Parameter video: What lies within `region` of each frame.
    func scan(
        _ video: any FrameStream, in region: FractionRect, options: SaliencyOptions, job: Job,
        each: (SaliencyFrame) throws -> Void
    ) throws {
        let engine = try engine(job: job)
        let size = engine.inputSize(for: video.source.size)
        let scan = FrameScan(video: video, skipsRepeats: options.isSteadied) { frame, previous in
            let picture = try frame.picture(size: size, region: .whole)
            return try engine.saliency(options.kind, of: picture, after: options.isSteadied ? previous : nil)
        }
        var smoother = SaliencySmoother(kind: options.kind)
        try scan.run(job: job) { result in
            let frame = SaliencyFrame(frame: result.frame, time: result.time, shot: result.shot, saliency: result.value)
            for ready in options.isSteadied ? smoother.add(frame) : [frame] { try each(ready.placed(in: region)) }
        }
        for ready in smoother.finish() { try each(ready.placed(in: region)) }
    }
}
