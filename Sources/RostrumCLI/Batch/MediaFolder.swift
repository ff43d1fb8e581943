import Foundation
import RostrumMedia

/// The photos of a folder.
struct MediaFolder {
    let url: URL

    func photos() throws -> [URL] { contents.filter(PhotoReader.isPhoto) }

    func videos() throws -> [URL] { contents.filter { ["mp4", "mov", "mkv", "webm"].contains($0.pathExtension) } }

    private var contents: [URL] {
        let names = (try? FileManager.default.contentsOfDirectory(atPath: url.path)) ?? []
        return names.filter { !$0.hasPrefix(".") }.sorted().map { url.appendingPathComponent($0) }
    }
}
