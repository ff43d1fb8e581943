import Foundation
import RostrumPerception

extension Studio {
    /// Follows the thing that is in `box` at `time` through every frame of a video, before that time too.
    ///
    /// The results come once the whole video has been followed. The loop throws a ``RostrumError`` when the box or the
    /// time lies outside the video, or when nothing in the box stands apart from its surroundings.
    ///
    /// - Parameters:
    ///   - box: Where the thing is, in fractions of the whole picture.
    ///   - time: Seconds from the video's first frame.
    ///   - url: The video.
    ///   - region: The part of the picture to look at. Outside it, the thing counts as hidden.
    ///   - progress: Told how far the work has come.
    public func track(
        _ box: FractionRect, at time: Double = 0, inVideo url: URL, region: FractionRect = .whole,
        progress: JobProgress.Handler? = nil
    ) -> VideoAnalysis<TrackedBox> {
        tracking(box, in: url, region: region, progress: progress) {
            try $0.follow(box: $1, at: time, span: .allTime, job: $2)
        }
    }

    /// Finds the thing that is at `point` at `time`, and follows it as it would the thing in a box.
    public func track(
        _ point: FractionPoint, at time: Double = 0, inVideo url: URL, region: FractionRect = .whole,
        progress: JobProgress.Handler? = nil
    ) -> VideoAnalysis<TrackedBox> {
        let spot = FractionRect(x: point.x, y: point.y, width: 0, height: 0)
        return tracking(spot, in: url, region: region, progress: progress) {
            try $0.follow(point: FractionPoint(x: $1.x, y: $1.y), at: time, span: .allTime, job: $2)
        }
    }

    /// - Parameter follow: Is given `start` in fractions of the region.
    private func tracking(
        _ start: FractionRect, in url: URL, region: FractionRect, progress: JobProgress.Handler?,
        follow: @escaping @Sendable (ObjectTracker, FractionRect, Job) throws -> [TrackedBox]
    ) -> VideoAnalysis<TrackedBox> {
        analysis(of: url, progress: progress) { video, job, emit in
            let seen = try video.showing(region)
            guard seen.region == .whole || seen.region.contains(FractionPoint(x: start.midX, y: start.midY)) else {
                throw RostrumError(
                    .invalidOption,
                    "The thing to follow is outside the region; give both in fractions of the whole picture.")
            }
            let tracker = ObjectTracker(video: seen, engine: try engine(job: job))
            for box in try follow(tracker, seen.interest.own(start), job) { try emit(box.placed(in: seen.region)) }
        }
    }
}
