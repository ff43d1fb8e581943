import Foundation
import Rostrum
import RostrumMedia

/// A file named on the command line, or found in a folder that was.
struct Input: Sendable {
    /// What the inputs from one folder share.
    final class Folder: Sendable {
        /// Its photos and videos that no output may replace.
        let originals: [URL]
        /// Sentences that name what was passed over.
        let notes: [String]

        init(originals: [URL], notes: [String]) { (self.originals, self.notes) = (originals, notes) }
    }

    /// The path as the user would type it, which results give as their `source`.
    let name: String
    let url: URL
    let isPhoto: Bool
    /// The folder in which it was found, if it was not named itself.
    var folder: Folder?
    /// Why this is known to fail before it is opened, as a folder that gave no inputs is.
    var fault: RostrumError?

    var isFromFolder: Bool { folder != nil }

    init(_ name: String) {
        (self.name, url) = (name, URL(typed: name))
        isPhoto = MediaFolder.isPhoto(url)
    }

    /// What may be a pipe, and so must not be looked into. A dash is the standard input.
    init(stream name: String) {
        (self.name, url, isPhoto) = (name, URL(typed: name == "-" ? "/dev/stdin" : name), false)
    }

    /// What should be a photo or a video. A track in its place is a fault.
    init(media name: String) {
        self.init(name)
        guard url.pathExtension.lowercased() == "json", (try? Track(contentsOf: url)) != nil else { return }
        fault = .reading(url, cause: "it is a track, not a video or a photo", remedy: "give it to 'rostrum render'")
    }

    /// Whether the file is there, has a video's name and is no photo.
    var seemsVideo: Bool { !isPhoto && url.exists && MediaFolder.isNamedAsVideo(url) }

    /// This, for a command that takes no videos.
    var refusingVideo: Input {
        guard fault == nil, seemsVideo else { return self }
        var input = self
        input.fault = .reading(
            url, cause: "it is a video, not a photo", remedy: "give a still, such as 'rostrum crop' makes from it")
        return input
    }

    /// The name without its folder or extension.
    var stem: String {
        url.isFolder ? url.standardized.lastPathComponent : url.deletingPathExtension().lastPathComponent
    }

    /// The extension of a picture that is made from this: its own, or else the nearest that can be written.
    var pictureExtension: String {
        if isPhoto, PhotoWriter.canWrite(url) { return url.pathExtension }
        return ["tif", "tiff", "gif", "bmp"].contains(url.pathExtension.lowercased()) && isPhoto ? "png" : "jpg"
    }
}

extension [Input] {
    /// Each folder that these were found in, once.
    var folders: [Input.Folder] {
        compactMap(\.folder).reduce(into: []) { if $0.last !== $1 { $0.append($1) } }
    }
}

extension Settings {
    /// What a command takes from a folder.
    enum Media: String {
        case photos, videos
    }

    /// The operands, with each folder's files in its place.
    func inputs(_ media: Media) -> [Input] {
        operands.flatMap { name -> [Input] in
            var input = Input(media: name)
            if operands.count == 2, name == operands[1], outputNames.isEmpty, !input.url.exists {
                input.fault = .reading(
                    input.url, cause: "there is no such file",
                    remedy: "check its name, or put -o before it if it is the output")
            }
            guard input.url.isFolder else { return [input] }
            do {
                return try contents(of: input, media)
            } catch {
                input.fault = error as? RostrumError
                return [input]
            }
        }
    }

    private func contents(of folder: Input, _ media: Media) throws -> [Input] {
        let listing = try MediaFolder(url: folder.url, limits: studio.limits)
        let selection = listing.select([media == .photos ? .photo : .video])
        guard !selection.files.isEmpty else {
            throw RostrumError.reading(folder.url, cause: "it holds no \(media)", remedy: "give a folder that does")
        }
        let origin = Input.Folder(originals: listing.originals, notes: selection.notes)
        return selection.files.map { file in
            var input = Input(folder.name + (folder.name.hasSuffix("/") ? "" : "/") + file.lastPathComponent)
            input.folder = origin
            return input
        }
    }
}

extension URL {
    /// The same for every name of one file, whether or not the file is there yet.
    var identity: String {
        var facts = stat()
        if stat(systemPath, &facts) == 0 { return "\(facts.st_dev):\(facts.st_ino)" }
        return pathComponents.count > 1 ? deletingLastPathComponent().identity + "/" + lastPathComponent : path
    }
}
