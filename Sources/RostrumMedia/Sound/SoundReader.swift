import CFFmpeg
import Foundation

/// Decodes one sound track into interleaved floats of a given form.
final class SoundReader {
    private let decoder: StreamDecoder
    private let form: SoundForm
    /// The file's own time for the first sample, or `nil` to pay no heed to timestamps.
    private let start: Double?
    private var converter: SoundConverter?
    /// What comes next: `silence` samples in each channel, and then `waiting`.
    private var silence = 0
    private var waiting: ArraySlice<Float> = []
    /// The samples in each channel that have been made so far.
    private var position = 0
    private var isInStep = false
    private var hasEnded = false

    /// Reads a video's sound from `time` on, kept in step with its pictures: gaps are filled and overlaps dropped.
    init(_ video: VideoFile, track: Int, from time: Double, form: SoundForm, job: Job) throws {
        let packets = try PacketReader(video.source.url, job: job)
        decoder = try StreamDecoder(packets, stream: video.soundStreams[track])
        (self.form, start) = (form, video.origin + time)
        // A decoder needs a run-up before its samples are right.
        if time > 1 { try packets.skipSound(to: video.origin + time - 0.5) }
    }

    /// Reads the first sound track of a file from its start.
    init(music url: URL, form: SoundForm, job: Job) throws {
        let packets = try PacketReader(url, as: "sound", job: job)
        (decoder, self.form, start) = (try StreamDecoder(packets, stream: packets.firstSound().index), form, nil)
    }

    /// The next `count` samples of each channel, or fewer at the end.
    func read(_ count: Int) throws -> [Float] {
        try decoder.packets.job.checkpoint()
        var samples: [Float] = []
        while samples.count < count * form.channels {
            let wanted = count * form.channels - samples.count
            if silence > 0 {
                let length = min(silence, wanted / form.channels)
                samples += repeatElement(0, count: length * form.channels)
                silence -= length
            } else if !waiting.isEmpty {
                samples += waiting.prefix(wanted)
                waiting = waiting.dropFirst(wanted)
            } else if hasEnded {
                break
            } else {
                try decodeMore()
            }
        }
        return samples
    }

    private func decodeMore() throws {
        guard let frame = try decoder.next() else {
            (waiting, hasEnded) = (((try? converter?.samples(of: nil)) ?? [])[...], true)
            return
        }
        // A damaged frame may claim any form. It is left out, and its place filled by silence.
        guard (1000...768_000).contains(frame.sample_rate) else { return }
        if converter?.accepts(frame) != true { converter = try? SoundConverter(from: frame, to: form) }
        guard let converter else { return }
        let gap = gap(before: frame, delay: converter.delay)
        let samples = (try? converter.samples(of: frame)) ?? []
        (silence, waiting) = (max(0, gap), samples.dropFirst(max(0, -gap) * form.channels))
        position += silence + waiting.count / form.channels
        isInStep = !waiting.isEmpty
    }

    /// The samples by which a frame comes late, or early when negative. Rounded timestamps are not worth a click.
    private func gap(before frame: OwnedFrame, delay: Int) -> Int {
        guard let start, let time = decoder.timeBase.seconds(frame.best_effort_timestamp) else { return 0 }
        let gap = form.count(in: time - start) - position - delay
        return isInStep && abs(gap) < form.count(in: 0.02) ? 0 : gap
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
