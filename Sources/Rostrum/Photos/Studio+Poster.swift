import Foundation
import RostrumMedia

extension Studio {
    /// The frame that best stands for a video, at its full size.
    func posterFrame(of url: URL, job: Job) throws -> (time: Double, picture: Picture) {
        let video = try VideoFile(url: url, limits: job.limits)
        let engine = try engine(job: job)
        var source = video.source
        if source.frameCount == 0 { source.setFrameTimes(try video.frameTimes(job: job)) }
        let count = min(24, max(1, source.frameCount))
        let times = (0..<count).map { source.time(ofFrame: source.frameCount * (2 * $0 + 1) / (2 * count)) }
        var candidates: [PosterFrame] = []
        try video.pictures(at: times, size: source.size.fitting(longSide: 640), job: job) { index, picture in
            try job.checkpoint()
            let look = try engine.look(at: picture.resized(to: engine.inputSize(for: picture.size)))
            candidates.append(PosterFrame(time: times[index], picture: picture, look: look))
        }
        let time = PosterFrame.best(of: candidates)?.time ?? 0
        var frame: Picture?
        try video.pictures(at: [time], size: source.size, job: job) { frame = $1 }
        guard let frame else {
            throw RostrumError.reading(url, cause: "it has no frames", remedy: "give another video")
        }
        return (time, frame)
    }
}
