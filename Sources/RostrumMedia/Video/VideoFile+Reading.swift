import CFFmpeg
import CMedia

extension VideoFile: FrameSource {
    /// Matroska rounds times to milliseconds, so a frame may come this much before the time that its rate gives it.
    private static let slack: Double = 0.0011

    package func read(span: Range<Double>, job: Job, each: (any Frame) throws -> Void) throws {
        let reader = try FrameReader(self, threads: job.readers.decoding, forAnalysis: true, job: job)
        try reader.skip(to: span.lowerBound - Self.slack)
        while let frame = try reader.next(), frame.time < span.upperBound - Self.slack {
            if frame.time >= span.lowerBound - Self.slack { try each(frame) }
        }
    }

    package func frameTimes(job: Job) throws -> [Double] {
        if let times = try packetTimes(job: job) { return times }
        var (times, end): ([Double], Double) = ([], 0)
        try read(span: .allTime, job: job) { frame in
            times.append(frame.time)
            end = frame.time + frame.duration
        }
        return times + [end]
    }

    package func readSound(span: Range<Double>, job: Job, each: ([Float]) throws -> Void) throws {
        guard !soundStreams.isEmpty else { return }
        let (form, start) = (SoundForm.forListening, max(0, span.lowerBound))
        let reader: SoundReader
        do {
            reader = try SoundReader(self, track: 0, from: start, form: form, job: job)
        } catch is RostrumError {
            // Sound that cannot be decoded can still be copied, and the pictures can be framed without it.
            return
        }
        var left = form.count(in: min(span.upperBound, job.limits.duration) - start)
        while left > 0 {
            let samples = try reader.read(min(left, form.rate))
            if samples.isEmpty { return }
            left -= samples.count
            try each(samples)
        }
    }

    /// Hands over, at full quality, the frame that is showing at each of `times`, with its place in that list.
    ///
    /// It seeks, and is quickest when the times rise. A time past the end gives the last frame.
    package func pictures(at times: [Double], size: PixelSize, job: Job, each: (_ index: Int, Picture) throws -> Void)
        throws
    {
        let reader = try FrameReader(self, threads: job.threads, job: job)
        for (index, time) in times.enumerated() {
            try each(index, reader.frame(at: time + Self.slack).raster.picture(size: size))
        }
    }

    /// The frames' times as the packets give them, or `nil` when packets and frames may not match one to one.
    func packetTimes(job: Job) throws -> [Double]? {
        let packets = try PacketReader(source.url, job: job)
        packets.select([header.streamIndex])
        var (times, end): ([Double], Double) = ([], 0)
        var (latest, isSure) = (-Double.infinity, !isInterlaced && packets.demuxer.formatName != "avi")
        while let packet = try packets.next() {
            let time = (packet.start ?? header.origin) - header.origin
            // The time that the last few packets have all reached is no stray stamp's.
            if time > job.limits.duration {
                try job.limits.check(videoTime: times.suffix(4).min() ?? 0, in: source.url)
            }
            if packet.pts == ff_no_timestamp || packet.flags & AV_PKT_FLAG_CORRUPT != 0 { isSure = false }
            // No codec puts a frame further than this from its turn.
            if times.count > 32, time < times[times.count - 32] { isSure = false }
            guard packet.flags & AV_PKT_FLAG_DISCARD == 0, time >= 0 else { continue }
            times.append(time)
            if time > latest { (latest, end) = (time, time + header.frameDuration(stated: packet.seconds)) }
        }
        if isSure { try job.limits.check(videoTime: end - header.rate.seconds(1), in: source.url) }
        times.sort()
        let rise = zip(times, times.dropFirst()).allSatisfy { $1 - $0 > 1.5 * FrameReader.leastGap }
        guard isSure, rise, times.first == 0, !packets.isDamaged, !packets.isCutShort else { return nil }
        return times + [end]
    }
}
