import Foundation

/// A kind of video file that can be written. The raw value is FFmpeg's name for its muxer.
enum Container: String, Sendable {
    case mp4, mov, matroska, webm

    /// The container that a file's extension asks for.
    init(for url: URL) throws {
        let known: [String: Container] = ["mp4": .mp4, "m4v": .mp4, "mov": .mov, "mkv": .matroska, "webm": .webm]
        guard let container = known[url.pathExtension.lowercased()] else {
            throw RostrumError.writing(
                url, .invalidOption, cause: "its extension names no kind of video",
                remedy: "end its name with .mp4, .mov, .mkv or .webm")
        }
        self = container
    }

    /// Whether it has edit lists, which hide whatever comes before time 0.
    var isQuickTime: Bool { self == .mp4 || self == .mov }

    /// The name that people know it by.
    var title: String { self == .matroska ? "MKV" : self == .webm ? "WebM" : rawValue.uppercased() }
}
