import CFFmpeg
import CMedia

/// Decodes a video's frames in order, or finds the one for a time. Times are in seconds from the first frame.
package final class FrameReader {
    /// What parts two frames whose stored times do not rise.
    static let leastGap: Double = 0.001

    private let video: VideoHeader
    private let decoder: StreamDecoder
    private var frames: StampedFrames
    /// Analysis has none, since one field is enough for it.
    private var deinterlacer: Deinterlacer?
    private let ground: Colour?
    private let threads: Int
    private let job: Job
    /// The frame last handed over, and the one after it if that has been decoded.
    private var current: VideoFrame?
    private var upcoming: VideoFrame?
    /// Whether the last frame has been decoded.
    package private(set) var hasEnded: Bool = false

    /// - Parameters:
    ///   - forAnalysis: Whether a little fidelity may be traded for speed.
    ///   - background: What shows through transparency, in place of the ground that suits the content.
    package convenience init(
        _ video: VideoFile, threads: Int, forAnalysis: Bool = false, background: Colour? = nil, job: Job
    ) throws {
        let ground = try video.ground(job: job).map { background ?? $0 }
        let decoder = try StreamDecoder(PacketReader(video.source.url, job: job), stream: video.header.streamIndex) {
            codec in
            codec.thread_count = Int32(min(threads, 16))
            // Shrinking a large frame hides the blocks. In a small one they must not pile up from frame to frame.
            let isLarge = video.source.size.area > 1_500_000
            if forAnalysis { codec.skip_loop_filter = isLarge ? AVDISCARD_ALL : AVDISCARD_NONREF }
        }
        self.init(video.header, decoder: decoder, threads: threads, ground: ground, deinterlaces: !forAnalysis)
    }

    /// Reads on from where `decoder` is.
    init(_ video: VideoHeader, decoder: StreamDecoder, threads: Int, ground: Colour?, deinterlaces: Bool = true) {
        (self.video, self.decoder, self.threads, self.ground, job) = (
            video, decoder, threads, ground, decoder.packets.job
        )
        (frames, deinterlacer) = (StampedFrames(decoder), deinterlaces ? Deinterlacer(threads: threads) : nil)
        if video.presentation.isOneEye { job.note("'\(video.url.displayPath)' is stereo 3D, so its left eye is used.") }
    }

    deinit { noteFaults() }

    /// Whether the file has turned out to be damaged or cut short.
    package var hasMetFaults: Bool { isCutShort || decoder.packets.isDamaged }

    private var isCutShort: Bool { hasEnded && decoder.packets.isCutShort }

    /// The next frame, or `nil` at the end.
    package func next() throws -> VideoFrame? {
        guard let frame = try peek() else { return nil }
        (current, upcoming) = (frame, nil)
        return frame
    }

    /// The frame that is showing at `time`: the first before the start, and the last after the end.
    package func frame(at time: Double) throws -> VideoFrame {
        try skip(to: time)
        while let frame = try peek(), frame.time <= time || current == nil { (current, upcoming) = (frame, nil) }
        guard let current else {
            throw RostrumError.reading(video.url, cause: "it has changed while in use", remedy: "try again")
        }
        return current
    }

    /// Goes, with as little decoding as it can, to a place from which the frame showing at `time` is reached.
    func skip(to time: Double) throws {
        let distance = max(0, time) - (current?.time ?? 0)
        guard distance < 0 || (distance > 0.5 && !hasEnded && time > upcoming?.time ?? 0) else { return }
        let wasDamaged = decoder.packets.isDamaged
        // Frames just after a seek may lack those that they are built on, which is no damage.
        defer { decoder.packets.isDamaged = wasDamaged }
        var mustMove = distance < 0 || (distance > 30 && decoder.packets.isIndexed)
        // An index may point a little late, and not every key frame gives a picture at once.
        for target in [time, time - 2, time - 20] where target > 0 {
            if mustMove { try move(before: target) }
            let didSkip = try skipPackets(toKeyFrameBefore: target)
            if !mustMove, !didSkip { return }
            forgetFrames()
            if let first = try peek(), first.time <= time { return }
            mustMove = true
        }
        try move(before: nil)
    }

    private func move(before time: Double?) throws {
        try decoder.packets.move(before: time.map { $0 + video.origin })
        forgetFrames()
    }

    private func forgetFrames() {
        decoder.reset()
        (frames, deinterlacer) = (StampedFrames(decoder), deinterlacer.map { _ in Deinterlacer(threads: threads) })
        (current, upcoming, hasEnded) = (nil, nil, false)
    }

    /// Drops the packets before the last key frame at or before `time`, and returns whether there was one.
    private func skipPackets(toKeyFrameBefore time: Double) throws -> Bool {
        var (kept, bytes, found): ([OwnedPacket], Int, Bool) = ([], 0, false)
        while bytes < 64 << 20, let packet = try decoder.packets.next() {
            // A packet that has only a time for decoding is shown a few frames later.
            let delay = packet.pts == ff_no_timestamp ? video.rate.seconds(4) : 0
            let start = packet.start.map { $0 + delay - video.origin } ?? .infinity
            if start <= time, packet.flags & AV_PKT_FLAG_KEY != 0 { (kept, bytes, found) = ([], 0, true) }
            kept.append(packet)
            bytes += Int(packet.size)
            if start > time { break }
        }
        decoder.packets.putBack(kept)
        return found
    }

    private func peek() throws -> VideoFrame? {
        guard upcoming == nil, !hasEnded else { return upcoming }
        try job.checkpoint()
        upcoming = try (deinterlacer == nil ? frames.next() : deinterlacer?.next(from: &frames)).map(timed)
        hasEnded = upcoming == nil
        return upcoming
    }

    private func timed(_ stamped: StampedFrame) throws -> VideoFrame {
        let (url, frame) = (video.url, stamped.frame)
        let stored = stamped.time.map { $0 - video.origin }
        var time = max(0, stored ?? current.map { $0.time + $0.duration } ?? 0)
        if let current, time < current.time + Self.leastGap / 2 { time = current.time + Self.leastGap }
        let duration = video.frameDuration(stated: stored == nil ? 0 : stamped.duration)
        try job.limits.check(videoTime: time + duration - video.rate.seconds(1), in: url)
        try job.limits.check(videoPixels: frame.size.area, in: url)
        guard var raster = try? video.presentation.raster(of: frame, over: ground) else {
            throw RostrumError.reading(
                url, cause: "its pixel format (\(frame.pixelFormat.name)) cannot be converted",
                remedy: "convert it to H.264 first")
        }
        raster.peak = video.hdrMetadata.peak
        return VideoFrame(time: time, duration: duration, raster: raster, captions: frame.captions)
    }

    private func noteFaults() {
        let name = video.url.displayPath
        if isCutShort {
            job.note("'\(name)' is cut short, so only its readable part is used.")
        } else if decoder.packets.isDamaged {
            job.note("'\(name)' is damaged, so some of its frames may be missing or spoilt.")
        }
    }
}
