import Foundation
import RostrumExport
import RostrumMedia

/// Reframes a stream as it comes. One thread decodes, others look, and the caller's plans, draws and encodes.
final class Broadcast {
    /// The films of one size, and their camera.
    private struct Channel {
        var camera: LiveCamera
        let films: [any LiveFilm]
    }

    private struct Arrived: Frame {
        let frame: VideoFrame
        let arrival: StreamReader.Arrival?

        var time: Double { frame.time }
        var duration: Double { frame.duration }

        func picture(size: PixelSize, region: FractionRect) throws -> Picture {
            try frame.picture(size: size, region: region)
        }

        func glimpse(size: PixelSize) throws -> Picture { try frame.glimpse(size: size) }
    }

    private let delay: Double
    private let ahead: LookAhead<Arrived>
    private var channels: [Channel]
    private let listener = StreamListener()
    /// How far the stream has come.
    private var reached: Double = 0
    private var isInterrupted = false

    /// The seconds of the delay that are left for decoding, planning, drawing and encoding.
    private static let handling: Double = 0.25
    /// Sound may be stored up to this many seconds ahead of its pictures. Beyond that, the pictures have paused.
    private static let soundLead: Double = 2

    /// - Parameter outputs: Each with the shape that it is to have.
    init(
        _ format: StreamFormat, of source: URL, to outputs: [(output: LiveOutput, shape: OutputShape)], delay: Double,
        options: ReframeOptions, video: VideoOptions, engine: any SaliencyEngine, job: Job
    ) throws {
        let whole = format.video.size
        let sizes = outputs.map { Reframer.size(of: $0.shape, source: whole, picture: whole.bounds, style: .steady) }
        channels = try sizes.enumerated().filter { sizes.firstIndex(of: $1) == $0 }.map { _, size in
            try job.limits.check(output: size)
            let films: [any LiveFilm] = try zip(outputs, sizes).filter { $1 == size }.map(\.0.output).map { output in
                if Self.isTable(output.url) { return LiveTable(of: source, to: output) }
                return try StreamWriter(format, size: size, to: output, options: video, threads: job.threads, job: job)
            }
            return Channel(camera: LiveCamera(options.camera, size: size), films: films)
        }
        self.delay = delay
        ahead = LookAhead(
            interest: try RegionOfInterest(.whole, of: whole), seconds: delay.lookAheadWithinDelay, engine: engine,
            looksPerSecond: options.looksPerSecond,
            job: job)
    }

    static func isTable(_ url: URL) -> Bool { url.pathExtension.lowercased() == "csv" }

    /// When the oldest frame must leave, even if nothing more has come.
    var deadline: ContinuousClock.Instant? { ahead.oldest?.arrival.map { due(after: $0.read) } }

    func add(_ frame: VideoFrame, arrival: StreamReader.Arrival?) throws {
        try ahead.add(Arrived(frame: frame, arrival: arrival))
        try release(reaching: frame.time)
    }

    func add(_ sound: SoundPiece) throws {
        let time = sound.time ?? reached
        try listener.add(sound) { try ahead.hear($0, at: time) }
        try release(reaching: time - Self.soundLead)
        let shown = ahead.oldest?.time ?? reached - ahead.seconds
        for film in channels.flatMap(\.films) { try film.add(sound, sendingUpTo: shown) }
    }

    /// Lets the frames go that can wait no longer for those after them.
    func releaseOverdue() throws {
        while let deadline, deadline <= .now, let frame = ahead.take(reaching: .infinity) { try show(frame) }
    }

    /// Writes the frames that are still held, and completes the outputs.
    ///
    /// - Parameter isInterrupted: Whether to do so without waiting for any look.
    func finish(isInterrupted: Bool) throws {
        self.isInterrupted = isInterrupted
        ahead.end()
        try release(reaching: .infinity)
        for film in channels.flatMap(\.films) { try film.finish() }
    }

    private func due(after arrival: ContinuousClock.Instant) -> ContinuousClock.Instant {
        arrival + .seconds(max(ahead.seconds, delay - Self.handling))
    }

    private func release(reaching time: Double) throws {
        reached = max(reached, time)
        while let frame = ahead.take(reaching: time) { try show(frame) }
    }

    private func show(_ held: Arrived) throws {
        let deadline = isInterrupted ? .now : held.arrival.map { due(after: $0.sent) }
        let isLate = deadline.map { $0 + .seconds(Self.handling) < .now } ?? false
        for index in channels.indices {
            let windows = try channels[index].camera.windows(at: held.time) { [ahead] in
                try ahead.recent(at: held.time, by: deadline, isLate: isLate)
            }
            for film in channels[index].films { try film.add(held.frame, showing: windows) }
        }
    }
}
