import CFFmpeg
import CMedia

/// Writes tracks of text subtitles beside the pictures, each in a form that the container takes.
final class SubtitleCarrier: SideStream {
    private let muxer: Muxer
    /// Text is small enough to hold. The last to be shown comes first.
    private var packets: [(packet: OwnedPacket, stream: MediaStream)] = []

    private static let timeBase: AVRational = AVRational(num: 1, den: 1000)
    /// The plain style from which FFmpeg's encoders make the header of a track.
    private static let style: String = """
        [Script Info]
        ScriptType: v4.00+

        [V4+ Styles]
        Format: Name, Fontname, Fontsize, PrimaryColour, BackColour, Alignment
        Style: Default,Arial,16,&Hffffff,&H0,2

        """

    init(muxer: Muxer) { self.muxer = muxer }

    /// Adds a track.
    ///
    /// - Parameters:
    ///   - cues: On the film's clock.
    ///   - original: The stream whose packets they hold, when those may be copied.
    func add(_ cues: [Cue], copying original: MediaStream?) throws -> MediaStream {
        var cues = cues.sorted { $0.start < $1.start }
        let (stream, bytes): (MediaStream, (Cue) -> [UInt8])
        // QuickTime's own text states the size of the old picture, so it is always written afresh.
        if let original, !muxer.container.isQuickTime, ["subrip", "ass", "webvtt"].contains(original.codecName),
            Muxer.accepts(in: muxer.container, { try $0.addStream(copying: original) })
        {
            (stream, bytes) = (try muxer.addStream(copying: original), { $0.packet.map { Array($0.bytes) } ?? [] })
        } else if muxer.container.isQuickTime {
            (stream, bytes, cues) = (try addStream("mov_text"), { $0.text.quickTime }, Self.oneAtATime(cues))
        } else if muxer.container == .matroska, cues.allSatisfy(\.text.fitsSubRip) {
            (stream, bytes) = (try addStream("subrip"), { $0.text.subRip })
        } else {
            (stream, bytes) = (try addStream("webvtt"), { $0.text.webVTT })
        }
        for cue in cues {
            let (packet, base) = (try bytes(cue).withUnsafeBytes(OwnedPacket.init(copying:)), Self.timeBase)
            (packet.time_base, packet.pts, packet.dts) = (base, base.ticks(cue.start), base.ticks(cue.start))
            (packet.duration, packet.flags) = (base.ticks(cue.end) - packet.pts, AV_PKT_FLAG_KEY)
            if packet.duration > 0 { packets.append((packet, stream)) }
        }
        packets = packets.reversed().sorted { $0.packet.pts < $1.packet.pts }.reversed()
        return stream
    }

    func write(upTo time: Double) throws {
        while let (packet, stream) = packets.last, packet.start ?? 0 < time {
            packets.removeLast()
            try muxer.write(packet, to: stream)
        }
    }

    private func addStream(_ codec: String) throws -> MediaStream {
        let encoder = try CodecContext(allocated(avcodec_find_encoder_by_name(codec)))
        encoder.time_base = Self.timeBase
        encoder.subtitle_header = UnsafeMutableRawPointer(try allocated(av_strdup(Self.style))).assumingMemoryBound(
            to: UInt8.self)
        encoder.subtitle_header_size = Int32(Self.style.utf8.count)
        try encoder.open()
        return try muxer.addStream(from: encoder)
    }

    /// QuickTime shows one sample at a time, so cues that overlap are stacked for as long as they do.
    private static func oneAtATime(_ cues: [Cue]) -> [Cue] {
        let edges = Set(cues.flatMap { [$0.start, $0.end] }).sorted()
        var (waiting, showing, result): (ArraySlice<Cue>, [Cue], [Cue]) = (cues[...], [], [])
        for (start, end) in zip(edges, edges.dropFirst()) {
            while waiting.first?.start == start { showing.append(waiting.removeFirst()) }
            showing.removeAll { $0.end <= start }
            guard !showing.isEmpty else { continue }
            result.append(Cue(start: start, end: end, text: CueText(stacking: showing.prefix(32).map(\.text))))
        }
        return result
    }
}
