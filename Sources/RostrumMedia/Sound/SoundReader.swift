import CFFmpeg
import Foundation

/// Decodes one sound track into interleaved floats of a given form.
final class SoundReader {
    private let decoder: StreamDecoder
    private let queue: SoundQueue
    /// The file's own time for the first sample, or `nil` to pay no heed to timestamps.
    private let start: Double?
    private var hasEnded = false

    /// Reads a video's sound from `time` on, kept in step with its pictures: gaps are filled and overlaps dropped.
    init(_ video: VideoFile, track: Int, from time: Double, form: SoundForm, job: Job) throws {
        let packets = try PacketReader(video.source.url, job: job)
        decoder = try StreamDecoder(packets, stream: video.soundStreams[track])
        (queue, start) = (SoundQueue(form: form), video.header.origin + time)
        // A decoder needs a run-up before its samples are right.
        if time > 1 { try packets.skipSound(to: video.header.origin + time - 0.5) }
    }

    /// Reads the first sound track of a file from its start.
    init(music url: URL, form: SoundForm, job: Job) throws {
        let packets = try PacketReader(url, as: "sound", job: job)
        decoder = try StreamDecoder(packets, stream: packets.firstSound().index)
        (queue, start) = (SoundQueue(form: form), nil)
    }

    /// The next `count` samples of each channel, or fewer at the end.
    func read(_ count: Int) throws -> [Float] {
        try decoder.packets.job.checkpoint()
        var samples = queue.read(count)
        while !hasEnded, case let missing = count - samples.count / queue.form.channels, missing > 0 {
            if let frame = try decoder.next() {
                let stored = decoder.timeBase.seconds(frame.best_effort_timestamp)
                queue.add(frame, at: start.flatMap { start in stored.map { $0 - start } })
            } else {
                queue.finish()
                hasEnded = true
            }
            samples += queue.read(missing)
        }
        return samples
    }
}

extension PacketReader {
    func firstSound() throws -> MediaStream {
        guard let stream = demuxer.streams.first(where: \.isSound) else {
            throw RostrumError.reading(url, cause: "it has no sound", remedy: "choose a file of music, such as an MP3")
        }
        return stream
    }

    /// Drops the selected sound that ends before the file's own `time`.
    func skipSound(to time: Double) throws {
        // Sound may be stored a little before the pictures that go with it.
        if isIndexed, time > 30 { try move(before: time - 2) }
        while let packet = try next() {
            if (packet.start ?? time) + packet.seconds >= time { return putBack([packet]) }
        }
    }
}
