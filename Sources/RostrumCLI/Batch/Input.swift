import Foundation
import Rostrum
import RostrumMedia

/// A file named on the command line, or found in a folder that was.
struct Input: Sendable {
    /// The path as the user would type it, which results give as their `source`.
    let name: String
    let url: URL
    let isPhoto: Bool

    init(_ name: String) {
        (self.name, url) = (name, URL(typed: name))
        isPhoto = PhotoReader.isPhoto(url)
    }

    /// The name without its folder or extension.
    var stem: String {
        url.isFolder ? url.standardized.lastPathComponent : url.deletingPathExtension().lastPathComponent
    }
}

extension URL {
    var isFolder: Bool {
        var facts = stat()
        return stat(path, &facts) == 0 && facts.st_mode & S_IFMT == S_IFDIR
    }

    var exists: Bool { FileManager.default.fileExists(atPath: path) }

    /// The same for every name of one file, whether or not the file is there yet.
    var identity: String {
        var facts = stat()
        if stat(path, &facts) == 0 { return "\(facts.st_dev):\(facts.st_ino)" }
        return pathComponents.count > 1 ? deletingLastPathComponent().identity + "/" + lastPathComponent : path
    }
}
