import CFFmpeg
import CMedia
import Foundation

/// The CEA-608 and CEA-708 captions that ride on a video's frames, where a film shows it.
struct ClosedCaptions {
    /// For each frame that has any, its time in the file and its triples: a byte for the kind, and two of data.
    private var frames: [(time: Double, triples: [UInt8])] = []
    private var unsent: [UInt8] = []
    private var nextFrame = 0

    /// The seconds before a passage in which the caption that it starts with may have been sent.
    private static let runUp: Double = 20
    /// How H.264, HEVC and AV1, broadcast MPEG-2 and DVDs start them.
    private static let marks: [[UInt8]] = [
        [0xB5, 0, 0x31] + Array("GA94".utf8) + [3], [1, 0xB2] + Array("GA94".utf8) + [3],
        [1, 0xB2] + Array("CC".utf8) + [1, 0xF8],
    ]

    /// Gives `nil` when there are none, which is found without decoding.
    init?(of video: VideoFile, passages: [MoviePlan.Passage], job: Job) throws {
        let first = max(0, (passages.map(\.sourceStart).min() ?? 0) - Self.runUp)
        let span = first..<max(first, passages.map { $0.sourceStart + $0.duration }.max() ?? 0)
        guard try video.header.hasCaptions || Self.areMarked(in: video, span: span, job: job) else { return nil }
        // Only decoding puts them in the order in which they are read.
        let reader = try FrameReader(video, threads: job.threads, forAnalysis: true, job: job)
        try reader.skip(to: span.lowerBound)
        while let frame = try reader.next(), frame.time < span.upperBound {
            if !frame.captions.isEmpty { frames.append((frame.time + video.header.origin, frame.captions)) }
        }
        guard !letters.allSatisfy(\.isEmpty) else { return nil }
    }

    /// Whether they spell out a position, in whichever service.
    var holdLocation: Bool { letters.contains { Location.isStated(in: String(decoding: $0, as: UTF8.self)) } }

    /// The cues of each of the two CEA-608 fields that has any.
    func cues() throws -> [[Cue]] {
        try (0..<2).map { field in
            let reader = try CueReader(codec: AV_CODEC_ID_EIA_608, stream: nil, field: field)
            for (time, triples) in frames {
                let packet = try triples.withUnsafeBytes(OwnedPacket.init(copying:))
                packet.time_base = AVRational(num: 1, den: 1000)
                packet.pts = packet.time_base.ticks(time)
                reader.add(packet)
            }
            return reader.cues
        }.filter { !$0.isEmpty }
    }

    /// The triples for the next frame of a film, which shows this span of the file's time.
    mutating func take(from start: Double, to end: Double) -> [UInt8] {
        let slack = min(0.002, (end - start) / 2)
        while nextFrame < frames.count, frames[nextFrame].time < end - slack {
            if frames[nextFrame].time >= start - slack { unsent += frames[nextFrame].triples }
            nextFrame += 1
        }
        // A frame has room for 31.
        defer { unsent = Array(unsent.dropFirst(93)) }
        return Array(unsent.prefix(93))
    }

    /// What can be read in the two fields of CEA-608 and in CEA-708. Many streams carry nothing but padding.
    private var letters: [[UInt8]] {
        var letters: [[UInt8]] = [[], [], []]
        for (_, triples) in frames {
            for place in stride(from: 0, to: triples.count - 2, by: 3) where triples[place] & 4 != 0 {
                let (kind, pair) = (Int(triples[place] & 3), triples[place + 1...place + 2].map { $0 & 0x7F })
                // A pair that starts low is a command in CEA-608, and the last kind is the header of a packet.
                if kind == 3 || (kind < 2 && pair[0] < 0x20) { continue }
                letters[kind] += pair.filter { $0 >= 0x20 }
            }
        }
        return letters
    }

    private static func areMarked(in video: VideoFile, span: Range<Double>, job: Job) throws -> Bool {
        let packets = try PacketReader(video.source.url, job: job)
        let codec = packets.demuxer.streams.first { $0.index == video.header.streamIndex }?.codecName
        guard ["h264", "hevc", "av1", "mpeg2video"].contains(codec) else { return false }
        packets.select([video.header.streamIndex])
        if span.lowerBound > 0 { try packets.move(before: video.header.origin + span.lowerBound) }
        while let packet = try packets.next() {
            if let time = packet.time_base.seconds(packet.dts), time > video.header.origin + span.upperBound + 1 {
                break
            }
            // They come before the picture's own data.
            let reach = min(Int(packet.size), 4096)
            if marks.contains(where: { bytes_contain(packet.data, reach, $0, $0.count) }) { return true }
        }
        return false
    }
}
