import CFFmpeg
import CMedia
import Foundation

/// Owns an output `AVFormatContext`: add streams, ``begin(at:)``, write packets and ``finish()``.
final class Muxer {
    let container: Container
    let context: UnsafeMutablePointer<AVFormatContext>
    private var isStreaming = false
    private var lastDecodingTimes: [Int: Int64] = [:]

    init(_ container: Container) throws {
        var made: UnsafeMutablePointer<AVFormatContext>?
        try checked(avformat_alloc_output_context2(&made, nil, container.rawValue, nil))
        (self.container, context) = (container, try allocated(made))
        // Matroska would otherwise hold random identifiers, and the same input would not give the same file.
        context.pointee.flags |= AVFMT_FLAG_BITEXACT
    }

    deinit {
        avio_closep(&context.pointee.pb)
        avformat_free_context(context)
    }

    /// Whether a container takes a stream. Only writing a header tells: `avformat_query_codec` errs both ways.
    static func accepts(in container: Container, _ add: (Muxer) throws -> MediaStream) -> Bool {
        guard let trial = try? Muxer(container), avio_open_dyn_buf(&trial.context.pointee.pb) >= 0 else { return false }
        defer {
            var bytes: UnsafeMutablePointer<UInt8>?
            avio_close_dyn_buf(trial.context.pointee.pb, &bytes)
            trial.context.pointee.pb = nil
            av_free(bytes)
        }
        return (try? add(trial)) != nil && avformat_write_header(trial.context, nil) >= 0
    }

    /// Adds a stream for the packets of another file's stream.
    func addStream(copying source: MediaStream) throws -> MediaStream {
        let stream = try allocated(avformat_new_stream(context, nil))
        try checked(avcodec_parameters_copy(stream.pointee.codecpar, source.pointee.codecpar))
        (stream.pointee.codecpar.pointee.codec_tag, stream.pointee.time_base) = (0, source.pointee.time_base)
        return stream
    }

    /// Adds a stream for the packets of an open encoder.
    func addStream(from encoder: CodecContext) throws -> MediaStream {
        let stream = try allocated(avformat_new_stream(context, nil))
        try checked(avcodec_parameters_from_context(stream.pointee.codecpar, encoder.pointer))
        stream.pointee.time_base = encoder.time_base
        return stream
    }

    func begin(at url: URL) throws {
        // Moving the index to the front reopens the file by this name. The prefix keeps a colon from naming a protocol.
        av_free(context.pointee.url)
        context.pointee.url = av_strdup("file:" + url.path)
        try checked(avio_open(&context.pointee.pb, context.pointee.url, AVIO_FLAG_WRITE))
        let options = container.isQuickTime ? ["movflags": "+faststart"] : [:]
        try withDictionary(options) { _ = try checked(avformat_write_header(context, $0)) }
    }

    /// Begins a stream, whose packets go out as they are given, and which plays however it ends.
    ///
    /// - Parameter address: FFmpeg's name for a file or a pipe.
    func begin(streamingTo address: String) throws {
        (isStreaming, context.pointee.flush_packets) = (true, 1)
        try checked(avio_open(&context.pointee.pb, address, AVIO_FLAG_WRITE))
        let options: [String: String] =
            switch container {
            case .mp4, .mov: ["movflags": "+empty_moov+delay_moov+default_base_moof", "frag_duration": "200000"]
            case .matroska, .webm: ["cluster_time_limit": "200"]
            // A reader then knows where a frame ends without waiting for the next.
            case .mpegts: ["omit_video_pes_length": "0"]
            case .flv, .nut: [:]
            }
        try withDictionary(options) { _ = try checked(avformat_write_header(context, $0)) }
    }

    /// Writes a packet whose `time_base` is set, a little later if need be so that times rise.
    func write(_ packet: OwnedPacket, to stream: MediaStream) throws {
        av_packet_rescale_ts(packet.pointer, packet.time_base, stream.pointee.time_base)
        (packet.stream_index, packet.time_base, packet.pos) = (stream.pointee.index, stream.pointee.time_base, -1)
        if packet.dts == ff_no_timestamp { packet.dts = packet.pts }
        if let last = lastDecodingTimes[stream.index] { packet.dts = max(packet.dts, last &+ 1) }
        (packet.pts, lastDecodingTimes[stream.index]) = (max(packet.pts, packet.dts), packet.dts)
        try checked((isStreaming ? av_write_frame : av_interleaved_write_frame)(context, packet.pointer))
    }

    /// Whether the disk has refused a write, as against the format refusing a packet.
    var hasDiskFailed: Bool { context.pointee.pb.pointee.error < 0 }

    func finish() throws {
        try checked(av_write_trailer(context))
        try checked(avio_closep(&context.pointee.pb))
    }
}

/// Something that is written beside the pictures, and kept near them in time.
protocol SideStream {
    /// Writes what starts before `time` in the film, and at infinity all that is left.
    func write(upTo time: Double) throws
}
