import CFFmpeg
import CMedia
import Foundation
import Synchronization

/// A video on disk. It keeps no file open: each reading opens its own, so that many may run at once.
package final class VideoFile: Sendable {
    package let source: Track.Source

    let rate: FrameRate
    /// The file's own time for its first frame, from which all other times are counted.
    let origin: Double
    let timeBase: AVRational
    let streamIndex: Int
    /// The indices of the sound streams that this FFmpeg has a decoder for.
    let soundStreams: [Int]
    let presentation: Presentation
    /// The first frame's format.
    let format: RasterFormat
    let hdrMetadata: HDRMetadata
    /// Whether its first frame is interlaced.
    package let isInterlaced: Bool
    /// Whether its pixels have room for transparency, and once that has been sought, what it lies on.
    let hasAlpha: Bool
    let knownGround = Mutex<Colour??>(nil)
    /// Whether the first frame carries closed captions.
    let hasCaptions: Bool
    /// Whether the frames carry HDR10+ data.
    let hasDynamicHDR: Bool
    private let stamp: FileStamp?

    /// Opens a video and decodes its first frame.
    ///
    /// - Throws: A `RostrumError` that says what the file is instead, or which limit it is past.
    package init(url: URL, limits: Limits) throws {
        stamp = FileStamp(url)
        let packets = try Self.open(url, limits: limits)
        guard let index = packets.picture else { throw Self.lackingPicture(packets) }
        let stream = packets.demuxer.streams[index]
        try limits.check(videoPixels: max(stream.size.area, packets.demuxer.declaredPixels), in: url)
        soundStreams = packets.demuxer.streams.filter { $0.isSound && $0.decoder != nil }.map(\.index)

        let decoder = try StreamDecoder(packets, stream: index)
        var opening: [OwnedPacket] = []
        while opening.count < 48, let packet = try packets.next() { opening.append(packet) }
        if opening.count == 1, packets.demuxer.formatName == "gif" { throw Self.beingPhoto(url) }
        packets.putBack(opening)
        guard let frame = try decoder.next(), let raster = try? Raster(decoded: frame, over: nil) else {
            throw RostrumError.reading(
                url, cause: "none of its frames can be decoded", remedy: "check that it plays and was copied whole")
        }

        (streamIndex, timeBase, format) = (index, decoder.timeBase, raster.format)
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
        source = Self.describe(stream, in: packets, rate: rate, presentation: presentation)
        try limits.check(videoPixels: source.size.area, in: url)
        // Files overstate their length, so only the packets can show one to be too long.
        if source.duration > limits.duration { _ = try packetTimes(job: packets.job) }
    }

    /// Throws if the file has changed since just before it was opened.
    package func checkUnchanged() throws { try stamp?.check() }

    /// Whether it is stereo 3D, of whose frames ``source`` describes only one eye.
    package var isOneEye: Bool { presentation.isOneEye }

    /// How long a frame is shown, given what its packet says.
    func frameDuration(stated: Double) -> Double { stated > rate.seconds(1) / 1.5 ? stated : rate.seconds(1) }

    private static func open(_ url: URL, limits: Limits) throws -> PacketReader {
        let photo = PhotoFormat(signature: try InputFile(url).prefix(PhotoFormat.signatureLength))
        guard photo == nil || photo == .gif else { throw beingPhoto(url) }
        return try PacketReader(url, job: Job(limits: limits))
    }

    private static func beingPhoto(_ url: URL) -> RostrumError {
        .reading(url, cause: "it is a photo, not a video", remedy: "\(Remedy.usePhotoCall)")
    }

    private static func lackingPicture(_ packets: PacketReader) -> RostrumError {
        let hasSound = packets.demuxer.streams.contains(where: \.isSound)
        return .reading(
            packets.url, cause: hasSound ? "it has sound but no video" : "it has no video",
            remedy: "choose a file with moving pictures")
    }

    private static func describe(
        _ stream: MediaStream, in packets: PacketReader, rate: FrameRate, presentation: Presentation
    ) -> Track.Source {
        let streams = packets.demuxer.streams
        var source = Track.Source(
            id: packets.url.lastPathComponent, url: packets.url, size: presentation.size, frameRate: rate,
            frameCount: estimateFrames(of: stream, in: packets, rate: rate))
        source.rotation = presentation.orientation.rotation
        source.sound = streams.filter(\.isSound).map(\.sound)
        let tags = [stream.tags, entries(of: packets.demuxer.context.pointee.metadata)] + streams.map(\.tags)
        source.timecode =
            packets.timecodeTrack?.text(at: rate)
            ?? tags.compactMap { $0["timecode"] ?? $0["TIMECODE"] }.first(where: Track.Source.isTimecode)
        return source
    }

    private static func estimateFrames(of stream: MediaStream, in packets: PacketReader, rate: FrameRate) -> Int {
        if packets.isQuickTime {
            return (0..<avformat_index_get_entries_count(stream)).count { entry in
                (avformat_index_get_entry(stream, entry)?.pointee.flags ?? 0) & AVINDEX_DISCARD_FRAME == 0
            }
        }
        let seconds = stream.pointee.time_base.seconds(stream.pointee.duration) ?? packets.statedDuration ?? 0
        return rate.frames(seconds.clamped(to: 0...1e9))
    }
}

extension Limits {
    func check(videoPixels pixels: Int, in url: URL) throws {
        guard pixels > videoPixels else { return }
        throw RostrumError.reading(
            url, .limitExceeded, cause: "its frames have \(pixels) pixels, past the limit of \(videoPixels)",
            remedy: "scale it down first")
    }

    func check(videoTime time: Double, in url: URL) throws {
        guard time > min(duration, 1e9) else { return }
        throw RostrumError.reading(
            url, .limitExceeded, cause: "it is longer than the limit of \(duration.decimal(places: 3)) seconds",
            remedy: "cut it into parts first")
    }
}
