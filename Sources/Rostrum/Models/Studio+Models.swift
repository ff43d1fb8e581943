import Foundation
import RostrumMedia

extension Studio {
    /// Runs an ONNX model of your own on a photo, or on a region of it.
    ///
    /// - Throws: ``RostrumError`` of kind `modelUnavailable` when the model or ONNX Runtime is missing or unfit.
    public func run(_ model: PictureModel, on photo: PhotoInput, region: FractionRect = .whole) async throws
        -> ModelResult
    {
        try await job(threads: 1).run { job in
            let seen = try Photo(photo, limits: job.limits).showing(region)
            return try ModelRunner(model, configuration: configuration).result(
                size: seen.info.size, region: seen.region
            ) { size, part in
                let least = size.scaled(by: 1 / min(part.width, part.height))
                return try seen.raster(atLeast: least).analysisPicture(size: size, region: part)
            }
        }
    }

    /// Runs an ONNX model of your own on a photo file.
    public func run(_ model: PictureModel, on file: URL, region: FractionRect = .whole) async throws -> ModelResult {
        try await run(model, on: .file(file), region: region)
    }

    /// Runs an ONNX model of your own on every frame of a video.
    public func run(
        _ model: PictureModel, onVideo url: URL, region: FractionRect = .whole, progress: JobProgress.Handler? = nil
    ) -> VideoAnalysis<ModelFrame> {
        analysis(of: url, progress: progress) { video, job, emit in
            let (seen, runner) = (try video.showing(region), try ModelRunner(model, configuration: configuration))
            let scan = FrameScan(video: seen, skipsRepeats: false) { frame, _ in
                try runner.result(size: seen.source.size, region: seen.region, picture: frame.picture)
            }
            try scan.run(job: job) {
                try emit(ModelFrame(frame: $0.frame, time: $0.time, shot: $0.shot, result: $0.value))
            }
        }
    }
}
