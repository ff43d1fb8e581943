import CFFmpeg
import CMedia
import Foundation
import Synchronization

/// A video on disk. It keeps no file open: each reading opens its own, so that many may run at once.
package final class VideoFile: Sendable {
    package let source: Track.Source

    let header: VideoHeader
    /// The indices of the sound streams that this FFmpeg has a decoder for.
    let soundStreams: [Int]
    /// What its transparency lies on, once that has been sought.
    let knownGround = Mutex<Colour??>(nil)
    private let stamp: FileStamp?

    /// The packets from which its frame rate is measured.
    static let measuredPackets: Int = 48

    /// Opens a video and decodes its first frame.
    ///
    /// - Throws: A `RostrumError` that says what the file is instead, or which limit it is past.
    package init(url: URL, limits: Limits) throws {
        stamp = FileStamp(url)
        let packets = try Self.open(url, job: Job(limits: limits))
        let stream = try packets.pictureStream()
        soundStreams = packets.demuxer.streams.filter { $0.isSound && $0.decoder != nil }.map(\.index)
        header = try VideoHeader(
            StreamDecoder(packets, stream: stream.index), stream: stream, packetCount: Self.measuredPackets)
        source = Self.describe(stream, in: packets, rate: header.rate, presentation: header.presentation)
        // Files overstate their length, so only the packets can show one to be too long.
        if source.duration > limits.duration { _ = try packetTimes(job: packets.job) }
    }

    /// Whether its first frame is interlaced.
    package var isInterlaced: Bool { header.isInterlaced }

    /// Throws if the file has changed since just before it was opened.
    package func checkUnchanged() throws { try stamp?.check() }

    /// Whether it is stereo 3D, of whose frames ``source`` describes only one eye.
    package var isOneEye: Bool { header.presentation.isOneEye }

    static func open(_ url: URL, job: Job) throws -> PacketReader {
        let photo = PhotoFormat(signature: try InputFile(url).prefix(PhotoFormat.signatureLength))
        guard photo == nil || photo == .gif else { throw beingPhoto(url) }
        return try PacketReader(url, job: job)
    }

    static func beingPhoto(_ url: URL) -> RostrumError {
        .reading(url, cause: "it is a photo, not a video", remedy: "\(Remedy.usePhotoCall)")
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
