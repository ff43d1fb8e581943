import Foundation
import RostrumMedia

extension Studio {
    /// The seconds by which a stream's results follow its frames, unless another delay is given.
    public static let usualDelay: Double = 2

    /// Reframes a stream in one pass, and writes each frame at most `delay` seconds after it came.
    ///
    /// It runs until the input ends. A file that it writes has its name from the first frame on, and plays however the
    /// call ends. On cancellation the frames that were read are still written.
    ///
    /// - Parameters:
    ///   - input: A video file, or a pipe of MPEG-TS, Matroska, FLV or NUT. `/dev/stdin` is the standard input.
    ///   - destinations: Files or pipes, for video or for windows as CSV. `/dev/stdout` gets MPEG-TS.
    ///   - delay: From 0 to 10 seconds. The camera sees nearly that far ahead.
    ///   - options: How the camera behaves. It cannot zoom, follow a chosen subject, take parts or draw captions.
    ///   - output: How the video is encoded. Unless it is told otherwise, the encoder's preset is `veryfast`.
    /// - Returns: The files and any notes for the user. There is no track.
    /// - Throws: ``RostrumError``, or `CancellationError`.
    @discardableResult
    public func reframeLive(
        _ input: URL, to destinations: [Destination], delay: Double = Studio.usualDelay,
        options: ReframeOptions = ReframeOptions(),
        output: OutputOptions = OutputOptions()
    ) async throws -> Outcome {
        try await job().run { job in
            try options.validateForStream(delay: delay)
            try Delivery.checkDistinct(destinations.map(\.url))
            let outputs = try destinations.map { destination in
                let (url, shape) = (destination.url, try options.shape(for: destination.shape, limits: job.limits))
                if !Broadcast.isTable(url) { try StreamWriter.check(url, size: shape.size, options: output.video) }
                return (try LiveOutput(url, overwrite: output.overwrite, inputs: [input], job: job), shape)
            }
            if options.platform != nil { job.note("The loudness of a live stream is left as it is.") }
            let engine = try engine(job: job)
            // What has been read is still written after a cancellation, so that work has a job of its own.
            let writing = Job(threads: job.threads, limits: job.limits)
            let notes = try Self.relay(input, ground: options.background.colour ?? .black, job: job) {
                try Broadcast(
                    $0, of: input, to: outputs, delay: delay, options: options, video: output.video, engine: engine,
                    job: writing)
            }
            return Outcome(
                tracks: [], files: destinations.map(\.url), notes: job.notes + notes + writing.notes, skipped: [])
        }
    }

    /// Reads the input on a thread of its own, and feeds a broadcast with it. It returns the reader's notes.
    private static func relay(_ input: URL, ground: Colour, job: Job, start: (StreamFormat) throws -> Broadcast) throws
        -> [String]
    {
        var limits = job.limits
        limits.duration = .infinity
        let (inbox, reading) = (Inbox<StreamReader.Event>(capacity: 32), Job(limits: limits))
        // Each thread of a decoder holds a frame back.
        let decoders = (job.threads / 2).clamped(to: 1...4)
        Thread.detach {
            inbox.close(
                Result {
                    try StreamReader(input, job: reading).read(threads: decoders, ground: ground, each: inbox.put)
                })
        }
        defer {
            reading.cancel()
            inbox.close()
        }

        var broadcast: Broadcast?
        while true {
            let delivery: Inbox<StreamReader.Event>.Delivery
            do {
                try job.checkpoint()
                delivery = try inbox.take(by: broadcast?.deadline)
            } catch {
                // The first failure is the one to tell of.
                try? broadcast?.finish(isInterrupted: true)
                throw error
            }
            switch delivery {
            case .value(.start(let format)): broadcast = try start(format)
            case .value(.frame(let frame, let arrival)): try broadcast?.add(frame, arrival: arrival)
            case .value(.sound(let sound)): try broadcast?.add(sound)
            case .nothingYet: try broadcast?.releaseOverdue()
            case .end:
                try broadcast?.finish(isInterrupted: false)
                return reading.notes
            }
        }
    }
}

extension ReframeOptions {
    /// Refuses what needs the whole of a video.
    func validateForStream(delay: Double) throws {
        try validate()
        try LookAhead<TimedFrame>.check(delay: delay)
        let needs: KeyValuePairs<String, Bool> = [
            "The documentary style": style != .steady, "Following a chosen subject": !follow.isEmpty,
            "Following a subject by its name": !followedNames.isEmpty,
            "Taking a part": ranges != [.allTime], "Drawing captions": captions != nil,
        ]
        guard let unmet = needs.first(where: \.value) else { return }
        throw RostrumError(
            .invalidOption, "\(unmet.key) needs the whole of a video; leave it out, or reframe a recording instead.")
    }
}
