import Foundation

/// A temporary folder that lasts as long as this object.
package final class Scratch: Sendable {
    package let url: URL = FileManager.default.temporaryDirectory.appendingPathComponent(
        "rostrum-test-\(UUID().uuidString)")

    package init() throws {
        try FileManager.default.createDirectory(at: url, withIntermediateDirectories: true)
    }

    deinit { try? FileManager.default.removeItem(at: url) }

    package subscript(name: String) -> URL { url.appendingPathComponent(name) }

    /// The names of everything in the folder, hidden files too.
    package var contents: [String] { ((try? FileManager.default.contentsOfDirectory(atPath: url.path)) ?? []).sorted() }

    /// Makes a file with the `ffmpeg` command. `arguments` is everything before the output, split at spaces.
    package func make(_ name: String, ffmpeg arguments: String) throws -> URL {
        try Tool.output(
            of: ["ffmpeg", "-v", "error", "-y"] + arguments.split(separator: " ").map(String.init) + [self[name].path])
        return self[name]
    }
}
