import CFFmpeg

/// What one sound track turns out to hold where a film uses it. Its header tells only how it starts.
struct SoundSurvey {
    private struct Shape: Hashable {
        let sound: Track.Sound
        let isUsual: Bool
    }

    private let stated: Shape
    /// How many frames have each shape.
    private var counts: [Shape: Int] = [:]
    private var isDamaged = false
    /// When it ends, in seconds from the video's first frame.
    private(set) var end: Double = 0

    init(_ video: VideoFile, track: Int, passages: [MoviePlan.Passage], job: Job) throws {
        let packets = try PacketReader(video.source.url, job: job)
        let (index, streams) = (video.soundStreams[track], packets.demuxer.streams)
        guard index < streams.count else {
            throw RostrumError.reading(video.source.url, cause: "it has changed while in use", remedy: "try again")
        }
        stated = Shape(sound: streams[index].sound, isUsual: streams[index].parameters.ch_layout.isUsual)
        guard let decoder = try? StreamDecoder(packets, stream: index) else {
            isDamaged = true
            return
        }
        let own = passages.filter { $0.video === video }
        let first = own.map(\.sourceStart).min() ?? 0
        let last = own.map { $0.reachesEnd ? .infinity : $0.sourceStart + $0.duration }.max() ?? 0
        if first > 0 { try packets.skipSound(to: video.header.origin + first - 0.2) }
        while end < min(last, job.limits.duration), let frame = try decoder.next() {
            guard (1000...768_000).contains(frame.sample_rate) else { continue }
            let sound = Track.Sound(channels: Int(frame.ch_layout.nb_channels), sampleRate: Int(frame.sample_rate))
            counts[Shape(sound: sound, isUsual: frame.ch_layout.isUsual), default: 0] += 1
            let start = decoder.timeBase.seconds(frame.best_effort_timestamp).map { $0 - video.header.origin } ?? end
            end = start + Double(frame.nb_samples) / Double(frame.sample_rate)
        }
        isDamaged = packets.isDamaged
    }

    var isUndecodable: Bool { counts.isEmpty && isDamaged }

    /// Whether it keeps to the rate and channels that its header states.
    var isSteady: Bool { shapes.allSatisfy { $0.sound == stated.sound } }

    var rate: Int { shapes.map(\.sound.sampleRate).max() ?? stated.sound.sampleRate }

    /// The channels of the usual set of loudspeakers on which all of it is heard.
    var speakers: Int { shapes.map { $0.isUsual ? $0.sound.channels : 2 }.max() ?? 2 }

    /// How many channels it has when they are no usual set of loudspeakers, and otherwise 0.
    var separateChannels: Int { shapes.filter { !$0.isUsual }.map(\.sound.channels).max() ?? 0 }

    /// A damaged frame may claim any shape, so one counts when a few frames have it.
    private var shapes: [Shape] {
        let enough = min(4, counts.values.max() ?? 0)
        return counts.isEmpty ? [stated] : counts.filter { $0.value >= enough }.map(\.key)
    }
}
