import CFFmpeg
import CMedia
import Foundation

/// What the start of a file or of a stream says of its pictures.
package struct VideoHeader: Sendable {
    let url: URL
    let rate: FrameRate
    /// The video's own time for its first frame, from which all other times are counted.
    let origin: Double
    let timeBase: AVRational
    let streamIndex: Int
    let presentation: Presentation
    /// The first frame's format.
    let format: RasterFormat
    let hdrMetadata: HDRMetadata
    /// Whether the first frame is interlaced, has room for transparency, and carries closed captions or HDR10+ data.
    let isInterlaced: Bool
    let hasAlpha: Bool
    let hasCaptions: Bool
    let hasDynamicHDR: Bool

    /// Decodes the first frame, which `decoder` will then give again.
    ///
    /// - Parameter packetCount: How many packets are read to measure the frame rate.
    init(_ decoder: StreamDecoder, stream: MediaStream, packetCount: Int) throws {
        let packets = decoder.packets
        url = packets.url
        var opening: [OwnedPacket] = []
        while opening.count < packetCount, let packet = try packets.next() { opening.append(packet) }
        if opening.count == 1, packets.demuxer.formatName == "gif" { throw VideoFile.beingPhoto(url) }
        packets.putBack(opening)
        guard let frame = try decoder.peek(), let raster = try? Raster(decoded: frame, over: nil) else {
            try packets.job.checkpoint()
            throw RostrumError.reading(url, cause: "none of its frames can be decoded", remedy: packets.remedyForDamage)
        }

        (streamIndex, timeBase, format) = (stream.index, decoder.timeBase, raster.format)
        origin = timeBase.seconds(frame.best_effort_timestamp) ?? 0
        isInterlaced = ff_frame_field_order(frame.pointer) != 0
        hasAlpha = frame.pixelFormat.hasAlpha
        hasCaptions = !frame.captions.isEmpty
        hasDynamicHDR = frame.sideData(AV_FRAME_DATA_DYNAMIC_HDR_PLUS, size: 1) != nil
        let times = opening.compactMap { $0.time_base.seconds($0.pts) }
        // A raw stream has no times, and what FFmpeg then says of its rate is a guess.
        let isRaw = frame.best_effort_timestamp == ff_no_timestamp
        let rates = (isRaw ? [decoder.codedRate] : []) + [stream.pointee.r_frame_rate, stream.pointee.avg_frame_rate]
        rate = FrameRate(
            usualAmong: rates, times: times.count == opening.count ? times : [], isInterlaced: isInterlaced)
        presentation = try Presentation(stream: stream, firstFrame: frame, packets: packets)
        hdrMetadata = HDRMetadata(stream: stream, firstFrame: frame)
        try packets.job.limits.check(videoPixels: presentation.size.area, in: url)
    }

    /// The size as a viewer sees it.
    package var size: PixelSize { presentation.size }

    /// How long a frame is shown, given what its packet says.
    func frameDuration(stated: Double) -> Double { stated > rate.seconds(1) / 1.5 ? stated : rate.seconds(1) }
}

extension PacketReader {
    /// The main video stream.
    ///
    /// - Throws: A `RostrumError` when there is none, or its frames are past the limit.
    func pictureStream() throws -> MediaStream {
        guard let picture else {
            let hasSound = demuxer.streams.contains(where: \.isSound)
            throw RostrumError.reading(
                url, cause: hasSound ? "it has sound but no video" : "it has no video",
                remedy: "choose a file with moving pictures")
        }
        let stream = demuxer.streams[picture]
        try job.limits.check(videoPixels: max(stream.size.area, demuxer.declaredPixels), in: url)
        return stream
    }
}
