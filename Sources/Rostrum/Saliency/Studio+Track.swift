import Foundation
import RostrumPerception

extension Studio {
    /// Follows the thing that is in `box` at `time` through every frame of a video, before that time too.
    ///
    /// The results come once the whole video has been followed. The loop throws a ``RostrumError`` when the box or the
    /// time lies outside the video, or when nothing in the box stands apart from its surroundings.
    ///
    /// - Parameter time: Seconds from the video's first frame.
    public func track(
        _ box: FractionRect, at time: Double = 0, inVideo url: URL, progress: JobProgress.Handler? = nil
    ) -> VideoAnalysis<TrackedBox> {
        tracking(url, progress: progress) { try $0.follow(box: box, at: time, span: .allTime, job: $1) }
    }

    /// Finds the thing that is at `point` at `time`, and follows it as it would the thing in a box.
    public func track(
        _ point: FractionPoint, at time: Double = 0, inVideo url: URL, progress: JobProgress.Handler? = nil
    ) -> VideoAnalysis<TrackedBox> {
        tracking(url, progress: progress) { try $0.follow(point: point, at: time, span: .allTime, job: $1) }
    }

    private func tracking(
        _ url: URL, progress: JobProgress.Handler?,
        follow: @escaping @Sendable (ObjectTracker, Job) throws -> [TrackedBox]
    ) -> VideoAnalysis<TrackedBox> {
        analysis(of: url, progress: progress) { video, job, emit in
            try follow(ObjectTracker(video: video, engine: engine(job: job)), job).forEach(emit)
        }
    }
}
