import CFFmpeg
import CMedia
import Foundation

/// Reads the packets of one file or pipe, which can lead FFmpeg to no other file and to no network address.
final class Demuxer {
    let context: UnsafeMutablePointer<AVFormatContext>
    /// The pixels in the largest picture that the header declares. A stream past `maxPixels` may later say 0x0.
    private(set) var declaredPixels: Int = 0
    private let reader: Reader

    /// - Parameters:
    ///   - formats: The FFmpeg names of the demuxers that may be used. Playlists and scripts must not be among them.
    ///   - maxPixels: The largest picture that may be decoded while the streams are looked at.
    /// - Throws: ``FFmpegError``, which is `-EINVAL` for a format that is not allowed.
    init(_ input: any ByteSource, formats: [String], maxPixels: Int) throws {
        reader = try Reader(input)
        var opened = avformat_alloc_context()
        opened?.pointee.pb = reader.io
        var options = ["protocol_whitelist": "none", "format_whitelist": formats.joined(separator: ",")]
        // FFmpeg would otherwise study a stream for five seconds before it gave the first packet.
        if input is InputPipe { options["analyzeduration"] = "400000" }
        try withDictionary(options) { _ = try checked(avformat_open_input(&opened, "", nil, $0)) }
        context = try allocated(opened)
        declaredPixels = streams.filter(\.isMovingPicture).map(\.size.area).max() ?? 0
        try findStreams(maxPixels: maxPixels)
    }

    deinit {
        var slot: UnsafeMutablePointer<AVFormatContext>? = context
        avformat_close_input(&slot)
    }

    /// The streams known so far. Some formats add more while they are read.
    var streams: [UnsafeMutablePointer<AVStream>] {
        (0..<Int(context.pointee.nb_streams)).compactMap { context.pointee.streams[$0] }
    }

    /// FFmpeg's name for the format, such as `matroska,webm` or `png_pipe`.
    var formatName: String { String(cString: context.pointee.iformat.pointee.name) }

    /// The next packet of any stream that is not discarded, or `nil` at the end.
    func nextPacket() throws -> OwnedPacket? {
        let packet = try OwnedPacket()
        let result = av_read_frame(context, packet.pointer)
        if result == ff_end_of_file { return nil }
        try checked(result)
        return packet
    }

    private func findStreams(maxPixels: Int) throws {
        var options = [OpaquePointer?](repeating: nil, count: Int(context.pointee.nb_streams))
        defer { for index in options.indices { av_dict_free(&options[index]) } }
        for index in options.indices {
            av_dict_set_int(&options[index], "max_pixels", Int64(min(maxPixels, 1 << 30)), 0)
        }
        try checked(avformat_find_stream_info(context, &options))
    }
}

/// Feeds FFmpeg from an open file or pipe, so that it never sees a name that it could take for a pattern or a protocol.
private final class Reader {
    private(set) var io: UnsafeMutablePointer<AVIOContext>?
    private let input: any ByteSource
    /// A pipe has no size, and cannot seek.
    private let size: Int?
    private var position = 0

    init(_ input: any ByteSource) throws {
        (self.input, size) = (input, (input as? InputFile)?.size)
        let capacity: Int32 = 65536
        let buffer = try allocated(av_malloc(Int(capacity))).assumingMemoryBound(to: UInt8.self)
        io = try allocated(
            avio_alloc_context(
                buffer, capacity, 0, Unmanaged.passUnretained(self).toOpaque(),
                { Reader.behind($0)?.read(into: $1, count: $2) ?? -EIO }, nil,
                { Reader.behind($0)?.seek(to: $1, whence: $2) ?? Int64(-EIO) }))
        if size == nil { io?.pointee.seekable = 0 }
    }

    deinit {
        av_free(io?.pointee.buffer)
        avio_context_free(&io)
    }

    private static func behind(_ opaque: UnsafeMutableRawPointer?) -> Reader? {
        opaque.map { Unmanaged<Reader>.fromOpaque($0).takeUnretainedValue() }
    }

    private func read(into start: UnsafeMutablePointer<UInt8>?, count: Int32) -> Int32 {
        guard position < size ?? .max else { return ff_end_of_file }
        let got = input.read(into: UnsafeMutableRawBufferPointer(start: start, count: Int(count)), at: position)
        position += max(0, got)
        return got == 0 ? ff_end_of_file : Int32(got)
    }

    private func seek(to offset: Int64, whence: Int32) -> Int64 {
        guard let size else { return Int64(-ESPIPE) }
        if whence & AVSEEK_SIZE != 0 { return Int64(size) }
        let origin = whence & 3 == SEEK_END ? size : whence & 3 == SEEK_CUR ? position : 0
        let (target, overflowed) = origin.addingReportingOverflow(Int(offset))
        guard target >= 0, !overflowed else { return Int64(-EINVAL) }
        position = target
        return Int64(target)
    }
}
