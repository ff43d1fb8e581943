/// Reads the text of a video in one pass.
///
/// It looks for lines a few times a second, and reads only those whose pixels are new. The frames between two looks
/// are kept, to find the very one in which a line comes or goes.
package struct VideoTextReader {
    /// Picks the lines of a frame that are to be read, by their boxes.
    package typealias Choice = @Sendable (Canvas) throws -> (FractionRect) -> Bool

    /// A line whose pixels have not changed since it was first tried.
    private struct Standing {
        var attempt: TextReader.Attempt
        let imprint: Imprint
        var start: Double
        /// The looks that it has lasted.
        var age = 0

        var box: FractionRect { attempt.found.box }
    }

    private struct Step: Sendable {
        /// From the frame of the look before, if there was one, to this look's.
        let frames: [any Frame]
        let found: [TextLine]
    }

    /// The seconds between looks.
    private static let interval: Double = 0.24
    /// The most frames between looks, since they are held in memory.
    private static let mostFrames = 16

    private let reader: TextReader
    private let size: PixelSize
    private let job: Job
    private var standing: [Standing] = []
    private var ended: [TimedText] = []

    /// - Returns: Each line for as long as its pixels lasted, and the start of each frame.
    package static func read(_ video: any FrameSource, with reader: TextReader, job: Job, choose: @escaping Choice)
        throws -> (lines: [TimedText], times: [Double])
    {
        let (size, source) = (video.source.size, video.source)
        var state = VideoTextReader(reader: reader, size: size, job: job)
        let threads = min(3, job.readers.working)
        var workers = OrderedWorkers<Step>(job: job, threads: threads, depth: threads)
        var (times, held): ([Double], [any Frame]) = ([], [])
        func look() throws {
            let frames = held
            held = frames.suffix(1)
            try workers.submit(
                {
                    let canvas = Canvas(frames[frames.count - 1], size: size)
                    let found = try TextReader.find(on: canvas, finely: false)
                    guard !found.isEmpty else { return Step(frames: frames, found: []) }
                    let isWanted = try choose(canvas)
                    return Step(frames: frames, found: found.filter { isWanted($0.box) })
                }, receive: { try state.take($0) })
        }
        try video.read(span: .allTime, job: job) { frame in
            times.append(frame.time)
            held.append(frame)
            if times.count == 1 || frame.time - held[0].time >= interval || held.count > mostFrames { try look() }
            job.report(.analysing, source.duration > 0 ? frame.time / source.duration : nil)
        }
        guard let last = held.last else {
            throw RostrumError.reading(
                source.url, cause: "none of its frames can be decoded", remedy: "try another copy of it")
        }
        if held.count > 1 { try look() }
        try workers.finish { try state.take($0) }
        for line in state.standing { state.end(line, at: last.time + last.duration) }
        job.report(.analysing, 1)
        return (state.ended, times)
    }

    private init(reader: TextReader, size: PixelSize, job: Job) {
        (self.reader, self.size, self.job) = (reader, size, job)
    }

    private mutating func take(_ step: Step) throws {
        let frames = step.frames
        let canvas = Canvas(frames[frames.count - 1], size: size)
        var kept: [Standing] = []
        for var line in standing {
            let likeness = line.imprint.likeness(to: try Imprint(of: line.box, on: canvas))
            guard likeness > Imprint.same else {
                guard line.attempt.isChosen else { continue }
                end(line, at: try firstTime(in: frames, of: line) { $0 < (Imprint.same + likeness) / 2 })
                continue
            }
            line.age += 1
            // A doubtful line is read again, less and less often, since what is behind it may have moved.
            if let old = line.attempt.reading, line.attempt.isChosen, old.confidence < RecognisedText.sure,
                line.age.nonzeroBitCount == 1, let new = try reader.read(line.box, on: canvas), new.merit > old.merit
            {
                line.attempt.reading = new
            }
            if line.attempt.isChosen || line.age < 8 { kept.append(line) }
        }
        let attempts = try reader.read(step.found, on: canvas, after: kept.map(\.attempt), job: job)
        var beaten = zip(kept, attempts).filter { $0.attempt.isChosen && !$1.isChosen }.map(\.0)
        for index in kept.indices { kept[index].attempt = attempts[index] }
        for attempt in attempts.dropFirst(kept.count) {
            var line = Standing(attempt: attempt, imprint: try Imprint(of: attempt.found.box, on: canvas), start: 0)
            if attempt.isChosen {
                let rivals = beaten.filter { $0.box.competes(with: line.box) }
                beaten.removeAll { $0.box.competes(with: line.box) }
                let before = try likeness(of: line, in: frames[0])
                if before > Imprint.same {
                    // It was there already, and had been missed or read less well.
                    line.start = rivals.map(\.start).min() ?? frames[0].time
                } else {
                    line.start = try firstTime(in: frames, of: line) { $0 > (Imprint.same + before) / 2 }
                    for rival in rivals { end(rival, at: line.start) }
                }
            }
            kept.append(line)
        }
        for line in beaten { end(line, at: frames[frames.count - 1].time) }
        standing = kept
    }

    private mutating func end(_ line: Standing, at time: Double) {
        guard line.attempt.isChosen, let reading = line.attempt.reading, line.start < time else { return }
        ended.append(TimedText(reading, span: line.start..<time, overlay: line.attempt.found.overlay))
    }

    private func likeness(of line: Standing, in frame: any Frame) throws -> Double {
        line.imprint.likeness(to: try Imprint(of: line.box, on: Canvas(frame, size: size)))
    }

    /// When the line's likeness starts to pass `test`, which it fails in the first frame and passes in the last.
    private func firstTime(in frames: [any Frame], of line: Standing, where test: (Double) -> Bool) throws -> Double {
        var (fails, passes) = (0, frames.count - 1)
        while passes - fails > 1 {
            let middle = (fails + passes) / 2
            if test(try likeness(of: line, in: frames[middle])) { passes = middle } else { fails = middle }
        }
        return frames[passes].time
    }
}
