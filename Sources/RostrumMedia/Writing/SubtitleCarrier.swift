import CFFmpeg
import CMedia

/// Carries a video's text subtitles into the film, retimed, and converted where the container needs another form.
final class SubtitleCarrier: Accompaniment {
    private let passages: [MoviePlan.Passage]
    private let muxer: Muxer
    private var routes: [Int: (stream: MediaStream, converter: SubtitleConverter?)] = [:]
    /// Text is small enough to hold. The last to be shown comes first.
    private var cues: [(span: Range<Double>, packet: OwnedPacket, stream: MediaStream)] = []

    init(passages: [MoviePlan.Passage], muxer: Muxer) { (self.passages, self.muxer) = (passages, muxer) }

    /// Adds an output stream for `source`, and returns whether it could. Bitmaps are placed on the uncropped picture.
    func add(_ source: MediaStream) throws -> Bool {
        let properties = avcodec_descriptor_get(source.parameters.codec_id)?.pointee.props ?? 0
        guard properties & AV_CODEC_PROP_TEXT_SUB != 0 else { return false }
        // QuickTime's own text states the size of the old picture, so it too is written afresh.
        if !muxer.container.isQuickTime, Muxer.accepts(in: muxer.container, { try $0.addStream(copying: source) }) {
            routes[source.index] = (try muxer.addStream(copying: source), nil)
        } else if let converter = try? SubtitleConverter(from: source, for: muxer.container) {
            routes[source.index] = (try muxer.addStream(from: converter.encoder), converter)
        }
        routes[source.index]?.stream.takeLabels(from: source)
        return routes[source.index] != nil
    }

    /// Gathers the cues of the streams that were added.
    func read(from packets: PacketReader) throws {
        guard !routes.isEmpty else { return }
        packets.select(Set(routes.keys))
        while let stored = try packets.next() {
            guard let (stream, converter) = routes[Int(stored.stream_index)], let start = stored.start else { continue }
            guard let packet = try converter == nil ? stored : converter?.converting(stored) else { continue }
            for span in passages.compactMap({ $0.showing(from: start, to: start + stored.seconds) }) {
                let cue = try OwnedPacket()
                try checked(av_packet_ref(cue.pointer, packet.pointer))
                let base = AVRational(num: 1, den: 1000)
                (cue.time_base, cue.pts, cue.dts) = (base, base.ticks(span.lowerBound), base.ticks(span.lowerBound))
                cue.duration = base.ticks(span.upperBound) - cue.pts
                cues.append((span, cue, stream))
            }
        }
        cues = cues.sorted { $0.span.lowerBound < $1.span.lowerBound }.reversed()
    }

    func write(upTo time: Double) throws {
        while let cue = cues.last, cue.span.lowerBound < time {
            cues.removeLast()
            try muxer.write(cue.packet, to: cue.stream)
        }
    }
}

/// Turns text subtitles of any kind into those that a container takes.
private final class SubtitleConverter {
    let encoder: CodecContext
    private let decoder: CodecContext

    init(from source: MediaStream, for container: Container) throws {
        let name = container.isQuickTime ? "mov_text" : container == .webm ? "webvtt" : "subrip"
        decoder = try CodecContext(allocated(avcodec_find_decoder(source.parameters.codec_id)))
        try checked(avcodec_parameters_to_context(decoder.pointer, source.pointee.codecpar))
        decoder.pkt_timebase = source.pointee.time_base
        try decoder.open()
        encoder = try CodecContext(allocated(avcodec_find_encoder_by_name(name)))
        encoder.time_base = AVRational(num: 1, den: 1000)
        let size = Int(decoder.subtitle_header_size)
        let header = try allocated(av_mallocz(size + 1))
        if let styles = decoder.subtitle_header { header.copyMemory(from: styles, byteCount: size) }
        (encoder.subtitle_header, encoder.subtitle_header_size) = (
            header.assumingMemoryBound(to: UInt8.self), Int32(size)
        )
        try encoder.open()
    }

    /// Gives `nil` for a cue that is empty or damaged.
    func converting(_ packet: OwnedPacket) throws -> OwnedPacket? {
        var (subtitle, isFilled): (AVSubtitle, Int32) = (AVSubtitle(), 0)
        guard avcodec_decode_subtitle2(decoder.pointer, &subtitle, &isFilled, packet.pointer) >= 0, isFilled != 0 else {
            return nil
        }
        defer { avsubtitle_free(&subtitle) }
        subtitle.start_display_time = 0
        var bytes = [UInt8](repeating: 0, count: 65536)
        let count = subtitle.num_rects > 0 ? avcodec_encode_subtitle(encoder.pointer, &bytes, 65536, &subtitle) : 0
        return count > 0 ? try bytes.prefix(Int(count)).withUnsafeBytes(OwnedPacket.init(copying:)) : nil
    }
}
