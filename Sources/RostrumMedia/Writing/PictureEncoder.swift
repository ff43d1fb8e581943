import CFFmpeg
import CMedia
import Foundation

/// Encodes a film's pictures.
final class PictureEncoder {
    /// The format in which it wants them.
    let format: RasterFormat
    let codec: VideoCodec

    private let context: CodecContext
    private let hdr: HDRMetadata?
    /// The length of each frame that the encoder still holds, which it would not pass on to its packet.
    private var durations: [Int64: Int64] = [:]
    private var lastTime: Int64 = -1
    private var isOpen = false

    /// - Throws: A `RostrumError` when the options, the size and the container do not go together.
    init(_ plan: MoviePlan, for url: URL, options: VideoOptions, threads: Int) throws {
        let container = try Container(for: url, isLive: options.isLive)
        let even = plan.size.roundedUpToEven
        guard plan.size == even else {
            throw RostrumError.writing(
                url, .invalidOption, cause: "video needs even sides, which \(plan.size) has not",
                remedy: "choose \(even)")
        }
        codec = try VideoCodec(
            options: options, container: container, size: plan.size, isHDR: plan.colour.isHDR && !options.sdr)
        format = Self.format(for: plan, codec: codec, sdr: options.sdr)
        hdr = format.colour.isHDR ? plan.headers.first?.hdrMetadata : nil
        context = try CodecContext(codec.encoder)
        describePictures(plan)
        let keyInterval = plan.rate.frames(options.isLive ? 2 : 8).clamped(to: 12...250)
        context.gop_size = options.isForScrubbing ? 15 : Int32(keyInterval)
        // MPEG-TS can be joined midway, so its key frames must each carry the header.
        if container != .mpegts { context.flags |= AV_CODEC_FLAG_GLOBAL_HEADER }
        // MP4 takes its length from the times of decoding, which reordering shifts by the length of a few frames.
        let reorders = !options.isLive && !(container.isQuickTime && plan.hasUnevenEnds)
        if !reorders { context.max_b_frames = 0 }
        do {
            try hdr?.attach(to: context)
            try context.open(options: codec.settings(size: plan.size, threads: threads, reorders: reorders, hdr: hdr))
            isOpen = true
        } catch {
            throw RostrumError.writing(
                url, .invalidOption,
                cause: "the encoder \(codec.name) cannot make \(plan.size) video with these settings here",
                remedy: "choose another size, codec or preset")
        }
        guard Muxer.accepts(in: container, addStream) else {
            throw RostrumError.writing(
                url, .invalidOption, cause: "\(container.title) cannot hold what the encoder \(codec.name) makes",
                remedy: "choose another codec, or end the name with \(codec.id == AV_CODEC_ID_PRORES ? ".mov" : ".mkv")"
            )
        }
    }

    deinit {
        // SVT-AV1 1.4 never returns from freeing an encoder that has had no frame.
        guard isOpen, lastTime < 0, codec.name == "libsvtav1" else { return }
        let size = PixelSize(width: Int(context.width), height: Int(context.height))
        _ = try? encode(Raster(.black, size: size, format: format), time: 0, duration: 1)
        _ = try? finish()
    }

    /// Whether closed captions can ride on its frames.
    var takesCaptions: Bool { codec.name == "libx264" }

    func addStream(to muxer: Muxer) throws -> MediaStream {
        let stream = try muxer.addStream(from: context)
        (stream.pointee.avg_frame_rate, stream.pointee.sample_aspect_ratio) = (
            context.framerate, context.sample_aspect_ratio
        )
        stream.pointee.disposition = AV_DISPOSITION_DEFAULT
        if codec.id == AV_CODEC_ID_HEVC, muxer.container.isQuickTime {
            // Apple's players take HEVC under this tag alone.
            stream.pointee.codecpar.pointee.codec_tag = "hvc1".utf8.reversed().reduce(0) { $0 << 8 | UInt32($1) }
        }
        try hdr?.attach(to: stream)
        return stream
    }

    /// Takes a picture in ``format``, and gives the packets that are ready.
    func encode(_ raster: Raster, time: Double, duration: Double, captions: [UInt8] = []) throws -> [OwnedPacket] {
        var frame = try raster.frame.sharingPixels()
        tag(frame)
        if context.pix_fmt != format.layout {
            let converted = try OwnedFrame(size: frame.size, format: context.pix_fmt)
            tag(converted)
            try frame.convert(into: converted)
            frame = converted
        }
        if !captions.isEmpty {
            let room = try allocated(av_frame_new_side_data(frame.pointer, AV_FRAME_DATA_A53_CC, captions.count))
            room.pointee.data.update(from: captions, count: captions.count)
        }
        lastTime = max(lastTime + 1, context.time_base.ticks(time))
        (frame.pts, durations[lastTime]) = (lastTime, max(1, context.time_base.ticks(duration)))
        try context.send(frame: frame)
        return try readyPackets()
    }

    /// Gives the packets that are left.
    func finish() throws -> [OwnedPacket] {
        try context.send(frame: nil)
        return try readyPackets()
    }

    private func readyPackets() throws -> [OwnedPacket] {
        var packets: [OwnedPacket] = []
        while let packet = try context.receivePacket() {
            (packet.time_base, packet.duration) = (context.time_base, durations.removeValue(forKey: packet.pts) ?? 0)
            packets.append(packet)
        }
        return packets
    }

    private static func format(for plan: MoviePlan, codec: VideoCodec, sdr: Bool) -> RasterFormat {
        var format = RasterFormat(layout: AV_PIX_FMT_YUV420P, colour: plan.colour)
        let isWide = format.colour.isHDR || format.colour.primaries == AVCOL_PRI_BT2020
        if (isWide && sdr) || (format.colour.isHDR && codec.deepLayout == nil) { format.colour = .standard }
        // ProRes has no way to say that it is full range.
        if codec.id == AV_CODEC_ID_PRORES, format.colour.isFullRange, !format.colour.isHDR { format.colour = .standard }
        let kept = plan.headers.filter { $0.format.colour == format.colour }
        let isDeep = format.colour.isHDR || kept.contains { $0.format.depth > 8 }
        if let deep = codec.deepLayout, isDeep || !codec.layouts.contains(format.layout) { format.layout = deep }
        if let video = kept.first, video.format.layout == format.layout, video.presentation.orientation == .upright {
            format.siting = video.format.siting
        }
        return format
    }

    private func describePictures(_ plan: MoviePlan) {
        (context.width, context.height) = (Int32(plan.size.width), Int32(plan.size.height))
        (context.time_base, context.framerate) = (plan.timeBase, AVRational(plan.rate))
        context.sample_aspect_ratio = AVRational(num: 1, den: 1)
        context.pix_fmt = format.layout
        if !codec.layouts.isEmpty, !codec.layouts.contains(format.layout) {
            context.pix_fmt = avcodec_find_best_pix_fmt_of_list(
                codec.layouts + [AV_PIX_FMT_NONE], format.layout, 0, nil)
        }
        let (colour, isYUV) = (format.colour, context.pix_fmt.holdsYUV)
        (context.colorspace, context.color_range) =
            isYUV ? (colour.matrix, colour.range) : (AVCOL_SPC_RGB, AVCOL_RANGE_JPEG)
        (context.color_trc, context.color_primaries) = (colour.transfer, colour.primaries)
        context.chroma_sample_location = format.siting
        // Motion JPEG takes limited range only on these terms.
        context.strict_std_compliance = FF_COMPLIANCE_UNOFFICIAL
        // FFmpeg's own default of 200 kb/s would ruin the picture. A quarter of a bit for each pixel is ample.
        let ample = Int64(min(2e8, 0.25 * Double(plan.size.area) * plan.rate.framesPerSecond))
        context.bit_rate = codec.hasRateFactor && codec.id != AV_CODEC_ID_VP8 ? 0 : max(200_000, ample)
    }

    private func tag(_ frame: OwnedFrame) {
        let isDrawn = frame.pixelFormat == format.layout
        frame.colorspace = isDrawn ? format.colour.matrix : context.colorspace
        frame.color_range = isDrawn ? format.colour.range : context.color_range
        (frame.color_trc, frame.color_primaries) = (context.color_trc, context.color_primaries)
        (frame.chroma_location, frame.sample_aspect_ratio) = (format.siting, context.sample_aspect_ratio)
    }
}
