import Foundation

/// A kind of video file that can be written. The raw value is FFmpeg's name for its muxer.
enum Container: String, Sendable {
    case mp4, mov, matroska, webm
    /// These are for live streams alone.
    case mpegts, flv, nut

    /// The container that a file's extension asks for. A pipe that has none gets MPEG-TS.
    init(for url: URL, isLive: Bool = false) throws {
        var known: [String: Container] = ["mp4": .mp4, "m4v": .mp4, "mov": .mov, "mkv": .matroska, "webm": .webm]
        if isLive {
            (known["ts"], known["flv"], known["nut"], known[""]) = (.mpegts, .flv, .nut, url.isPipe ? .mpegts : nil)
        }
        guard let container = known[url.pathExtension.lowercased()] else {
            throw RostrumError.writing(
                url, .invalidOption,
                cause: "its extension names \(isLive ? "nothing that can be written live" : "no kind of video")",
                remedy: "end its name with \(isLive ? ".ts, .flv, .nut, .csv, " : "").mp4, .mov, .mkv or .webm")
        }
        self = container
    }

    /// Whether it has edit lists, which hide whatever comes before time 0.
    var isQuickTime: Bool { self == .mp4 || self == .mov }

    /// FFmpeg's names for the sound that its usual players accept. It can hold more.
    var soundCodecs: Set<String> {
        let common: Set<String> = ["aac", "mp3", "ac3", "eac3"]
        let pcm: Set<String> = [
            "pcm_s16le", "pcm_s16be", "pcm_s24le", "pcm_s24be", "pcm_s32le", "pcm_s32be", "pcm_f32le",
        ]
        return switch self {
        case .mp4, .mpegts, .flv, .nut: common
        case .mov: common.union(pcm).union(["alac", "pcm_f32be"])
        case .matroska: common.union(pcm).union(["alac", "flac", "opus", "vorbis", "mp2", "dts", "truehd"])
        case .webm: ["opus", "vorbis"]
        }
    }

    /// The name that people know it by.
    var title: String { self == .matroska ? "MKV" : self == .webm ? "WebM" : rawValue.uppercased() }
}
