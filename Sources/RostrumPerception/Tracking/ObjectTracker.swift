import Foundation

/// Follows one object through a video, both after and before the moment at which it is pointed out.
///
/// It looks several times a second and interpolates between. Each look builds on the last, so they take one thread.
package struct ObjectTracker: Sendable {
    private static let secondsBetweenLooks: Double = 0.12
    /// Video only decodes forwards, so going back means holding the frames of a stretch. This many pixels are held.
    private static let heldPixels = 40_000_000

    private let video: any FrameSource
    private let describer: PatchDescriber

    package init(video: any FrameSource, engine: any SaliencyEngine) {
        self.video = video
        describer = PatchDescriber(engine: engine, frameSize: video.source.size)
    }

    /// The thing that is at `point` at `time`, in each frame that starts within `span`.
    package func follow(point: FractionPoint, at time: Double, span: Range<Double>, job: Job) throws -> [TrackedBox] {
        guard FractionRect.whole.contains(point) else {
            throw RostrumError(
                .invalidOption, "The point \(point.x),\(point.y) is outside the picture; give fractions from 0 to 1.")
        }
        return try follow(at: time, span: span, job: job) { try describer.thing(at: point, in: $0) }
    }

    /// The thing that is in `box` at `time`, in each frame that starts within `span`.
    package func follow(box: FractionRect, at time: Double, span: Range<Double>, job: Job) throws -> [TrackedBox] {
        let isFinite = [box.x, box.y, box.width, box.height].allSatisfy(\.isFinite)
        guard isFinite, box.width > 0, box.share(inside: .whole) >= 0.25 else {
            throw RostrumError(
                .invalidOption,
                "The box \(box.x),\(box.y),\(box.width),\(box.height) is empty or outside the picture; "
                    + "give its left, top, width and height as fractions from 0 to 1.")
        }
        return try follow(at: time, span: span, job: job) { _ in box.intersection(.whole) }
    }

    private func follow(
        at time: Double, span: Range<Double>, job: Job, choose: (any Frame) throws -> FractionRect
    ) throws -> [TrackedBox] {
        let times = try video.frameTimes(job: job)
        let (start, frame) = try frame(showingAt: time, times: times, job: job)
        let box = try choose(frame)
        guard let tracker = try OneWayTracker(box: box, in: frame, describer: describer) else {
            throw RostrumError(
                .noSubject, file: video.source.url,
                "Nothing at that place in '\(video.source.url.displayPath)' stands apart from its surroundings at "
                    + "\(time.clockTime); choose another place or time.")
        }
        let starts = times.dropLast()
        let first = starts.firstSortedIndex { $0 >= span.lowerBound - 1e-6 }
        let wanted = first..<starts.firstSortedIndex { $0 >= span.upperBound - 1e-6 }
        guard !wanted.isEmpty else { return [] }
        let before = Self.looks(from: start, over: (min(first, start)..<start).reversed(), times: times)
        let after = Self.looks(from: start, over: Array(start..<max(start, wanted.upperBound)), times: times)

        var fixes = [OneWayTracker.Fix(time: times[start], box: box, confidence: 1)]
        func look(at frame: any Frame, with tracker: inout OneWayTracker) throws {
            try job.checkpoint()
            fixes.append(try tracker.look(at: frame))
            job.report(.following, Double(fixes.count) / Double(1 + before.count + after.count))
        }
        var (backwards, forwards) = (tracker, tracker)
        try readBackwards(before, times: times, job: job) { try look(at: $0, with: &backwards) }
        fixes.reverse()
        try read(after, times: times, job: job) { try look(at: $0, with: &forwards) }
        return wanted.map { Self.interpolate(fixes, frame: $0, time: times[$0]) }
    }

    private func frame(showingAt time: Double, times: [Double], job: Job) throws -> (index: Int, frame: any Frame) {
        let end = times.last ?? 0
        let index = max(0, times.dropLast().firstSortedIndex { $0 > time + 1e-6 } - 1)
        var found: (any Frame)?
        if time >= 0, time <= end, times.count > 1 { try read([index], times: times, job: job) { found = $0 } }
        guard let found else {
            throw RostrumError(
                .invalidOption, file: video.source.url,
                "'\(video.source.url.displayPath)' has no frame at \(time.decimal(places: 3)) seconds; "
                    + "choose a time from 0 to \(end.decimal(places: 3)).")
        }
        return (index, found)
    }

    /// The frames to look at on the way from `start`, which always include the last.
    private static func looks(from start: Int, over frames: [Int], times: [Double]) -> [Int] {
        var latest = start
        return frames.filter { index in
            guard index != start, abs(times[index] - times[latest]) >= secondsBetweenLooks || index == frames.last
            else {
                return false
            }
            latest = index
            return true
        }
    }

    /// Hands over the frames with these rising numbers. Where one is damaged, the next takes its place.
    private func read(_ indices: [Int], times: [Double], job: Job, each: (any Frame) throws -> Void) throws {
        guard let first = indices.first, let last = indices.last else { return }
        let slack = 1e-4
        var rest = indices[...]
        try video.read(span: max(0, times[first] - slack)..<max(times[last] + slack, times[last + 1] - slack), job: job)
        {
            frame in
            let due = rest.prefix { times[$0] <= frame.time + slack }.count
            rest.removeFirst(due)
            if due > 0 { try each(frame) }
        }
    }

    /// Hands over the frames with these falling numbers.
    private func readBackwards(_ indices: [Int], times: [Double], job: Job, each: (any Frame) throws -> Void) throws {
        let stretch = (Self.heldPixels / video.source.size.area).clamped(to: 4...64)
        for start in stride(from: 0, to: indices.count, by: stretch) {
            var frames: [any Frame] = []
            try read(indices[start...].prefix(stretch).reversed(), times: times, job: job) { frames.append($0) }
            while let frame = frames.popLast() { try each(frame) }
        }
    }

    /// Where the object comes, goes or jumps, as at a cut, the nearer look holds.
    private static func interpolate(_ fixes: [OneWayTracker.Fix], frame: Int, time: Double) -> TrackedBox {
        let next = min(fixes.firstSortedIndex { $0.time >= time }, fixes.count - 1)
        let (earlier, later) = (fixes[max(0, next - 1)], fixes[next])
        let progress = later.time > earlier.time ? time.ramp(from: earlier.time, to: later.time) : 1
        let nearer = progress < 0.5 ? earlier : later
        let isSeen = earlier.confidence != nil && later.confidence != nil
        let glides = isSeen && earlier.box.scaled(by: 2).overlap(with: later.box.scaled(by: 2)) > 0
        return TrackedBox(
            frame: frame, time: time, box: glides ? earlier.box.mixed(with: later.box, by: progress) : nearer.box,
            confidence: nearer.confidence ?? 0, isVisible: nearer.confidence != nil)
    }
}
