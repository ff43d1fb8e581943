import RostrumPerception

/// Holds each frame of a stream until what follows it has been seen, and keeps the analysis of the latest seconds.
final class LookAhead<Held: Frame> {
    /// The part of each frame that is looked at.
    private let interest: RegionOfInterest
    /// The seconds by which the latest frame is ahead of the one that is due.
    let seconds: Double
    private let watcher: FrameWatcher
    private var meter = VoiceMeter(isLive: true)
    private var held: [Held] = []
    private var hasEnded = false
    /// The last analysis, while nothing has come since.
    private var analysis: FootageAnalysis?

    /// The delays that can be asked for. The frames of that many seconds are held in memory.
    private static var delays: ClosedRange<Double> { 0...10 }
    /// Looks that are this many seconds behind the latest frame are too many.
    private static var longestBacklog: Double { 1 }
    /// The factors by which the looks thin out at each analysis that is behind and come back at any other, and the
    /// most by which they thin out.
    private static var slowdown: (rise: Double, fall: Double, most: Double) { (1.5, 0.9, 8) }

    static func check(delay: Double) throws {
        guard !delays.contains(delay) else { return }
        throw RostrumError(.invalidOption, "A delay of \(delay) seconds is out of range; give 0 to 10.")
    }

    init(interest: RegionOfInterest, seconds: Double, engine: any SaliencyEngine, looksPerSecond: Double, job: Job) {
        (self.interest, self.seconds) = (interest, seconds)
        watcher = FrameWatcher(
            size: interest.size, engine: engine, looksPerSecond: looksPerSecond, voice: nil, job: job)
    }

    /// The frame that has waited longest.
    var oldest: Held? { held.first }

    func add(_ frame: Held) throws {
        try watcher.add(interest.part(of: frame))
        held.append(frame)
        analysis = nil
    }

    /// Takes the next samples of one channel at 16 kHz, which end at about `time`.
    func hear(_ samples: [Float], at time: Double) throws {
        try meter.add(samples)
        meter.forget(before: min(time, oldest?.time ?? time) - Footage.memory)
    }

    /// Says that no frame follows, so that all are due.
    func end() { (hasEnded, analysis) = (true, nil) }

    /// Gives up the oldest frame if it is due when the stream has reached `time`.
    func take(reaching time: Double) -> Held? {
        guard let oldest, hasEnded || time - oldest.time >= seconds else { return nil }
        return held.removeFirst()
    }

    /// The latest seconds, round the frame at `time`.
    ///
    /// - Parameters:
    ///   - deadline: When to go on without the looks that are under way. With none, the result never varies.
    ///   - isLate: Whether frames are leaving later than they should.
    func recent(at time: Double, by deadline: ContinuousClock.Instant? = nil, isLate: Bool = false) throws
        -> FootageAnalysis
    {
        if let analysis { return analysis }
        watcher.voice = try meter.heard()
        try watcher.catchUp(by: deadline)
        let (rise, fall, most) = Self.slowdown
        let isBehind = isLate || watcher.backlog > Self.longestBacklog
        watcher.slowdown = (watcher.slowdown * (isBehind ? rise : fall)).clamped(to: 1...most)
        watcher.forget(before: time - Footage.memory)
        let footage = Footage(
            recent: watcher.times, size: interest.size, cuts: watcher.cuts, sightings: watcher.sightings,
            voice: watcher.voice,
            hasEnded: hasEnded)
        let made = FootageAnalysis(footage)
        analysis = made
        return made
    }
}
