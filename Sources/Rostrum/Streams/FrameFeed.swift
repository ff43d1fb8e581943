import Foundation

/// The caller's frames, for a job's thread to read once. It asks for them only as fast as they are read.
final class FrameFeed: FrameStream {
    /// It has the size of the region, in the first frame.
    let source: Track.Source
    let interest: RegionOfInterest
    private let first: TimedFrame
    private let inbox: Inbox<TimedPicture>
    private let task: Task<Void, Never>

    /// Sizes that are rounded to whole blocks differ in shape by less than this share.
    private static let sameShape: Double = 0.015

    /// Waits for the first frame, and fails if there is none.
    init?(_ frames: some AsyncSequence<TimedPicture, some Error> & Sendable, region: FractionRect, job: Job) throws {
        let inbox = Inbox<TimedPicture>(capacity: 2)
        let task = Task {
            do {
                for try await frame in frames { try await inbox.send(frame) }
                inbox.close()
            } catch {
                inbox.close(.failure(error))
            }
        }
        var hasStarted = false
        defer { if !hasStarted { Self.stop(task, inbox) } }
        guard let first = try Self.next(in: inbox, after: nil, job: job) else { return nil }
        interest = try RegionOfInterest(region, of: first.picture.size)
        (self.inbox, self.task, self.first, hasStarted) = (inbox, task, first, true)
        source = Track.Source(id: "", url: URL(filePath: "/"), size: interest.size)
    }

    deinit { Self.stop(task, inbox) }

    func read(job: Job, each: (any Frame) throws -> Void) throws {
        try readFrames(job: job) { try each(interest.part(of: $0)) }
    }

    /// Hands over each frame whole.
    func readFrames(job: Job, each: (TimedFrame) throws -> Void) throws {
        var next: TimedFrame? = first
        let size = first.picture.size
        while let frame = next {
            guard abs(log(frame.picture.size.aspect / size.aspect)) < Self.sameShape else {
                throw RostrumError(
                    .invalidOption,
                    "The frame at \(frame.time) s is \(frame.picture.size), another shape than the first at \(size); "
                        + "start a new sequence with it.")
            }
            try each(frame)
            next = try Self.next(in: inbox, after: frame.time, job: job)
        }
    }

    private static func next(in inbox: Inbox<TimedPicture>, after earlier: Double?, job: Job) throws -> TimedFrame? {
        while !job.isCancelled {
            switch try inbox.take(by: nil) {
            case .end: return nil
            case .nothingYet: job.rest()
            case .value(let frame):
                try job.checkpoint()
                guard abs(frame.time) < 1e10, frame.time > earlier ?? -.infinity else {
                    throw RostrumError(
                        .invalidOption,
                        "A frame's time is \(frame.time)\(earlier.map { ", after one at \($0)" } ?? ""); give seconds "
                            + "that rise from each frame to the next.")
                }
                guard frame.picture.size.area <= job.limits.videoPixels else {
                    throw RostrumError(
                        .limitExceeded,
                        "A frame of \(frame.picture.size) is past the limit of \(job.limits.videoPixels) pixels; scale it down first."
                    )
                }
                return TimedFrame(picture: frame.picture, time: frame.time)
            }
        }
        throw CancellationError()
    }

    private static func stop(_ task: Task<Void, Never>, _ inbox: Inbox<TimedPicture>) {
        task.cancel()
        inbox.close()
    }
}
