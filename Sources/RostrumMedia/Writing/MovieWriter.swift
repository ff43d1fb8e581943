import CFFmpeg
import Foundation

/// Writes a video file: the pictures that it is given, and with them the sound, subtitles and chapters of a plan.
package final class MovieWriter {
    /// The format in which pictures must come.
    package var format: RasterFormat { encoder.format }

    private let file: OutputFile
    private let encoder: PictureEncoder
    private let muxer: Muxer
    private let stream: MediaStream
    private let sideStreams: [any SideStream]
    private var captions: ClosedCaptions?
    /// What to take from a time in the film to find it among ``captions``.
    private let captionOffset: Double

    /// Throws what would keep such a film from being written, without touching the disk.
    package static func check(_ plan: MoviePlan, for url: URL, options: VideoOptions) throws {
        try naming(url) { _ = try PictureEncoder(plan, for: url, options: options, threads: 1) }
    }

    /// - Parameter threads: The encoder's share of the job's threads.
    package init(_ plan: MoviePlan, to file: OutputFile, options: VideoOptions, threads: Int, job: Job) throws {
        (self.file, captionOffset) = (file, plan.onlyPassage?.offset ?? 0)
        (encoder, muxer, stream, sideStreams, captions) = try Self.naming(file.url) {
            let encoder = try PictureEncoder(plan, for: file.url, options: options, threads: threads)
            let muxer = try Muxer(Container(for: file.url))
            let stream = try encoder.addStream(to: muxer)
            var sideStreams = try SoundTracks(plan: plan, muxer: muxer, options: options, job: job).add()
            var subtitles = SubtitleTracks(plan: plan, keepsLocation: options.keepsLocation, job: job)
            if !options.isForScrubbing {
                let metadata = MetadataCarrier(plan: plan, muxer: muxer, keepsLocation: options.keepsLocation, job: job)
                for video in plan.videos {
                    let dropped =
                        try subtitles.gather(subtitlesOf: video)
                        + subtitles.gather(captionsOf: video, canRide: encoder.takesCaptions)
                    try metadata.carry(from: video, besideLosses: dropped)
                }
                sideStreams.append(try subtitles.carrier(in: muxer))
                try plan.onlyVideo.map(metadata.carryFonts)
                Self.noteChanges(to: plan, by: encoder, options: options, job: job)
            }
            try muxer.begin(at: file.temporaryURL)
            return (encoder, muxer, stream, sideStreams, subtitles.riding)
        }
    }

    /// Adds the next picture.
    package func append(_ raster: Raster, time: Double, duration: Double) throws {
        let riding = captions?.take(from: time - captionOffset, to: time + duration - captionOffset) ?? []
        try Self.naming(file.url) {
            try write(encoder.encode(raster, time: time, duration: duration, captions: riding))
        }
    }

    /// Completes the file, which the caller then commits.
    package func finish() throws {
        try Self.naming(file.url) {
            try write(encoder.finish())
            for sideStream in sideStreams { try sideStream.write(upTo: .infinity) }
            try muxer.finish()
        }
    }

    private func write(_ packets: [OwnedPacket]) throws {
        for packet in packets {
            for sideStream in sideStreams { try sideStream.write(upTo: (packet.start ?? 0) + packet.seconds) }
            try muxer.write(packet, to: stream)
        }
    }

    static func noteChanges(to plan: MoviePlan, by encoder: PictureEncoder, options: VideoOptions, job: Job) {
        for setting in encoder.codec.ignoredSettings {
            job.note("The encoder \(encoder.codec.name) has no \(setting), so that setting was ignored.")
        }
        for video in plan.headers {
            let name = "'\(video.url.displayPath)'"
            guard video.format.colour.isHDR else { continue }
            if encoder.format.colour.isHDR {
                let codec = String(cString: avcodec_get_name(encoder.codec.id)).uppercased()
                job.note("\(name) is HDR, and stays so in 10-bit \(codec); \(Remedy.toneMap).")
            } else if !options.sdr {
                job.note("\(name) is HDR, and was tone-mapped to BT.709.")
            }
        }
    }

    /// Rewords FFmpeg's errors as failures to write `url`.
    static func naming<Value>(_ url: URL, _ work: () throws -> Value) throws -> Value {
        do {
            return try work()
        } catch let error as FFmpegError {
            let isDisk = [ENOSPC, EDQUOT, EFBIG, EIO, EACCES, EROFS, ENOENT, EPIPE].contains(-error.code)
            guard !isDisk else { throw OutputFile.failure(url, code: -error.code) }
            throw RostrumError.writing(
                url, cause: "FFmpeg says '\(error)'", remedy: "try another codec or kind of file")
        }
    }
}
