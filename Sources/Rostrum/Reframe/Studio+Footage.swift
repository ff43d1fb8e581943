import Foundation
import RostrumMedia
import RostrumPerception

extension Studio {
    /// What `reframe` sees and hears in a whole video, with its default options.
    package func footage(of url: URL, progress: JobProgress.Handler? = nil) async throws -> Footage {
        try await job(progress: progress).run { try footage(of: VideoFile(url: url, limits: $0.limits), job: $0) }
    }

    func footage(of video: VideoFile, region: FractionRect = .whole, job: Job) throws -> Footage {
        try video.checkUnchanged()
        return try FileStamp.watching([video.source.url]) {
            try VideoAnalyser(
                video: video.showing(region), engine: engine(job: job), looksPerSecond: ReframeOptions().looksPerSecond
            )
            .footage(span: .allTime, job: job)
        }
    }
}
