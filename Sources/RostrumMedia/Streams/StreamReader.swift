import CFFmpeg
import CMedia
import Foundation

/// Decodes the pictures and the sound of a pipe or a file together, in one pass.
package final class StreamReader {
    /// What comes next.
    package enum Event: Sendable {
        /// The first event of all.
        case start(StreamFormat)
        /// A frame, with when it came unless it is from a file.
        case frame(VideoFrame, Arrival?)
        case sound(SoundPiece)
    }

    /// When a frame came out of a pipe.
    package struct Arrival: Sendable {
        /// When it was read.
        package let read: ContinuousClock.Instant
        /// When a sender that keeps to real time sent it. That is earlier when the reader has fallen behind.
        package let sent: ContinuousClock.Instant
    }

    private let pipe: InputPipe?
    private let packets: PacketReader
    /// The indices of the sound streams, and the decoder of each that has begun.
    private let tracks: [Int]
    private var decoders: [Int: StreamDecoder] = [:]
    private var sounds: [(track: Int, frame: OwnedFrame, time: Double?)] = []
    private var deliver: () throws -> Void = {}

    /// The packets of a pipe that measure its frame rate, which have come anyway while its format was found.
    private static let measuredPackets: Int = 12
    /// The most pieces of sound that are kept while no picture has come: several seconds of each of a few tracks.
    private static let mostEarlySounds: Int = 1000

    package init(_ url: URL, job: Job) throws {
        pipe = try url.isPipe ? InputPipe(url, job: job) : nil
        packets = try pipe.map { try PacketReader($0, job: job) } ?? VideoFile.open(url, job: job)
        tracks = packets.demuxer.streams.filter { $0.parameters.codec_type == AVMEDIA_TYPE_AUDIO && $0.decoder != nil }
            .map(\.index)
    }

    /// Hands over every event in order, until the stream ends or the job is cancelled.
    ///
    /// - Parameter ground: What shows through transparency.
    package func read(threads: Int, ground: Colour, each: (Event) throws -> Void) throws {
        packets.divertSound { [unowned self] in try hear($0) }
        let stream = try packets.pictureStream()
        let decoder = try StreamDecoder(packets, stream: stream.index) { $0.thread_count = Int32(threads) }
        let header = try VideoHeader(
            decoder, stream: stream, packetCount: pipe == nil ? VideoFile.measuredPackets : Self.measuredPackets)
        // A broadcast that is joined midway begins with pictures that cannot be decoded.
        if pipe != nil { packets.isDamaged = false }
        try each(.start(StreamFormat(video: header, sounds: tracks.map { form(of: packets.demuxer.streams[$0]) })))

        try withoutActuallyEscaping(each) { each in
            deliver = { [unowned self] in
                defer { sounds = [] }
                for (track, frame, time) in sounds {
                    try each(.sound(SoundPiece(track: track, frame: frame, time: time.map { $0 - header.origin })))
                }
            }
            defer { deliver = {} }
            try deliver()
            let frames = FrameReader(header, decoder: decoder, threads: threads, ground: ground)
            var anchor = (time: 0.0, instant: pipe?.beginning ?? .now)
            while let frame = try frames.next() {
                let now = ContinuousClock.now
                if let pipe, pipe.hasRunDry {
                    // The first frames were read while the format was found, and so came before now.
                    if frame.time > 0 { anchor = (frame.time, now) }
                    pipe.hasRunDry = false
                }
                let sent = min(now, anchor.instant + .seconds(frame.time - anchor.time))
                try each(.frame(frame, pipe.map { _ in Arrival(read: now, sent: sent) }))
            }
        }
    }

    private func hear(_ packet: OwnedPacket) throws {
        let index = Int(packet.stream_index)
        guard let track = tracks.firstIndex(of: index) else {
            return packets.job.note(
                "A sound track of '\(packets.url.displayPath)' began late or cannot be decoded, and was left out.")
        }
        guard let decoder = decoders[index] ?? (try? StreamDecoder(packets, stream: index, selects: false)) else {
            packets.isDamaged = true
            return
        }
        decoders[index] = decoder
        sounds += decoder.frames(of: packet).map { (track, $0, decoder.timeBase.seconds($0.best_effort_timestamp)) }
        sounds.removeFirst(max(0, sounds.count - Self.mostEarlySounds))
        try deliver()
    }

    /// Sound that has not yet shown its form is given a broadcast's usual one.
    private func form(of stream: MediaStream) -> SoundForm {
        guard stream.isSound else { return SoundForm(rate: 48000, channels: 2) }
        let layout = stream.parameters.ch_layout
        return SoundForm(rate: stream.sound.sampleRate, channels: layout.isUsual ? stream.sound.channels : 2)
    }
}

/// What a stream holds.
package struct StreamFormat: Sendable {
    package let video: VideoHeader
    let sounds: [SoundForm]
}

/// A few milliseconds of one sound track.
package struct SoundPiece: Sendable {
    let track: Int
    let frame: OwnedFrame
    /// Seconds from the first picture.
    package let time: Double?
}

/// Turns a stream's first sound track into one channel at 16 kHz, from its first picture on, with gaps filled.
package struct StreamListener {
    private let queue = SoundQueue(form: .forListening)

    package init() {}

    /// Hands over the samples that `piece` adds, a second at a time at most.
    package func add(_ piece: SoundPiece, each: ([Float]) throws -> Void) rethrows {
        guard piece.track == 0 else { return }
        queue.add(piece.frame, at: piece.time)
        while case let samples = queue.read(queue.form.rate), !samples.isEmpty { try each(samples) }
    }
}
