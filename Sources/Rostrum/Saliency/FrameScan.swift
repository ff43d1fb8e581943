import RostrumPerception

/// Examines every frame of a video on all of a job's threads, and hands back the results in order with their shots.
struct FrameScan<Value: Sendable> {
    struct Result {
        let frame: Int
        let time: Double
        let shot: Int
        let value: Value
    }

    let video: any FrameStream
    /// Whether a frame that is all but identical to the last one examined may share its result.
    let skipsRepeats: Bool
    /// The seconds for which frames share the last result in any case, unless a shot may have started.
    var interval: Double = 0
    /// Examines a frame, given a glimpse of the one before it if there is one.
    let examine: @Sendable (_ frame: any Frame, _ previous: Picture?) throws -> Value

    func run(job: Job, each: (Result) throws -> Void) throws {
        let (size, frameCount) = (ShotDetector.glimpseSize(for: video.source.size), video.source.frameCount)
        var workers = OrderedWorkers<Value?>(job: job, threads: job.readers.working)
        var (queue, repeats) = (ShotQueue(), RepeatFinder())
        var previous: Picture?
        var due = -Double.infinity
        func release() throws {
            while let result = queue.next() {
                try each(result)
                job.report(.analysing, frameCount > 0 ? Double(result.frame + 1) / Double(frameCount) : nil)
            }
        }
        job.report(.analysing, frameCount > 0 ? 0 : nil)
        try video.read(job: job) { frame in
            let glimpse = try frame.glimpse(size: size)
            queue.expect(glimpse, time: frame.time)
            let isEarly = frame.time < due && !queue.shots.mayHaveCut
            let isRepeat = isEarly || (skipsRepeats && repeats.isRepeat(glimpse, time: frame.time))
            if !isRepeat { due = frame.time + 0.999 * interval }
            try workers.submit(
                { [examine, previous] in isRepeat ? nil : try examine(frame, previous) }, receive: { queue.add($0) })
            previous = glimpse
            try release()
        }
        try workers.finish { queue.add($0) }
        queue.shots.finish()
        try release()
        job.report(.analysing, 1)
    }

    /// Holds each result until it is known whether its frame starts a shot.
    private struct ShotQueue {
        var shots = ShotDetector()
        private var times: [Double] = []
        private var values: [Value] = []
        private var latest: Value?
        private var released = 0

        mutating func expect(_ glimpse: Picture, time: Double) {
            shots.add(glimpse, time: time)
            times.append(time)
        }

        /// Takes the next frame's result, or `nil` for the same again.
        mutating func add(_ value: Value?) {
            latest = value ?? latest
            if let latest { values.append(latest) }
        }

        mutating func next() -> Result? {
            guard !values.isEmpty, released < shots.settledFrames else { return nil }
            defer { released += 1 }
            let shot = shots.cuts.firstSortedIndex { $0 > released }
            return Result(frame: released, time: times.removeFirst(), shot: shot, value: values.removeFirst())
        }
    }
}

/// Tells which frames show nothing new. It compares with the last new frame, so that a slow change adds up.
private struct RepeatFinder {
    /// The most that any pixel of a glimpse may change, in levels of 255: about what compression noise leaves.
    private static let tolerance = 4
    /// A change too fine for a glimpse is noticed after this many seconds at the latest.
    private static let longestHold: Double = 1

    private var kept: (glimpse: Picture, time: Double)?

    mutating func isRepeat(_ glimpse: Picture, time: Double) -> Bool {
        if let kept, time - kept.time < Self.longestHold,
            zip(kept.glimpse.rgba, glimpse.rgba).allSatisfy({ abs(Int($0) - Int($1)) <= Self.tolerance })
        {
            return true
        }
        kept = (glimpse, time)
        return false
    }
}
