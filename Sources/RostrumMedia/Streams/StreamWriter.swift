import CFFmpeg
import Foundation

/// Encodes a stream, and sends each frame on at once. What has been written plays, wherever the writing stops.
package final class StreamWriter {
    /// The format in which pictures must come.
    package var format: RasterFormat { encoder.format }

    /// The size of the frames that the pictures are drawn from.
    package let sourceSize: PixelSize

    private let output: LiveOutput
    private let encoder: PictureEncoder
    private let muxer: Muxer
    private let stream: MediaStream
    private let sounds: [(queue: SoundQueue, encoder: SoundEncoder)]

    /// Sound that is this many seconds behind its picture is taken to be missing, and silence is sent in its place.
    private static let longestLag: Double = 3

    /// Throws what would keep such a stream from being written, without touching the disk.
    package static func check(_ url: URL, size: PixelSize?, options: VideoOptions) throws {
        let plan = MoviePlan(size: size ?? PixelSize(width: 256, height: 256), rate: FrameRate(30))
        try MovieWriter.check(plan, for: url, options: options.forLive)
    }

    package init(
        _ source: StreamFormat, size: PixelSize, to output: LiveOutput, options: VideoOptions, threads: Int, job: Job
    ) throws {
        var plan = MoviePlan(size: size, rate: source.video.rate)
        (plan.stream, plan.isConstantRate, self.output) = (source.video, false, output)
        sourceSize = source.video.size
        (encoder, muxer, stream, sounds) = try MovieWriter.naming(output.url) {
            let encoder = try PictureEncoder(plan, for: output.url, options: options.forLive, threads: threads)
            let muxer = try Muxer(Container(for: output.url, isLive: true))
            let stream = try encoder.addStream(to: muxer)
            let sounds = try source.sounds.prefix(muxer.container == .flv ? 1 : .max).map { wanted in
                var queue = SoundQueue(form: wanted)
                let encoder = try SoundEncoder(form: wanted, duration: .infinity, isLimited: false, muxer: muxer) {
                    queue = SoundQueue(form: $0)
                    return queue
                }
                return (queue, encoder)
            }
            if sounds.count < source.sounds.count {
                job.note("FLV holds one sound track, so '\(output.url.displayPath)' has only the first.")
            }
            MovieWriter.noteChanges(to: plan, by: encoder, options: options, job: job)
            try muxer.begin(streamingTo: output.address)
            return (encoder, muxer, stream, sounds)
        }
    }

    /// Takes sound, which waits for its pictures.
    package func add(_ piece: SoundPiece) {
        if piece.track < sounds.count { sounds[piece.track].queue.add(piece.frame, at: piece.time) }
    }

    /// Sends as much of the sound before `time` as has come.
    package func sendSound(upTo time: Double) throws {
        try MovieWriter.naming(output.url) {
            for (queue, encoder) in sounds {
                queue.pad(to: time - Self.longestLag)
                try encoder.write(upTo: time, samples: queue.length)
            }
        }
    }

    /// Sends the next picture, drawn from `frame`, with its closed captions.
    package func append(_ raster: Raster, from frame: VideoFrame) throws {
        try sendSound(upTo: frame.time + frame.duration)
        try MovieWriter.naming(output.url) {
            let captions = encoder.takesCaptions ? frame.captions : []
            for packet in try encoder.encode(raster, time: frame.time, duration: frame.duration, captions: captions) {
                try muxer.write(packet, to: stream)
            }
        }
        try output.publish()
    }

    package func finish() throws {
        try MovieWriter.naming(output.url) {
            for packet in try encoder.finish() { try muxer.write(packet, to: stream) }
            for (queue, encoder) in sounds {
                queue.finish()
                try encoder.finish(samples: queue.length)
            }
            try muxer.finish()
        }
        try output.finish()
    }
}

extension VideoOptions {
    fileprivate var forLive: VideoOptions {
        var options = self
        options.isLive = true
        return options
    }
}
