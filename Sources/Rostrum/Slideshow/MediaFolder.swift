import Foundation
import RostrumMedia

/// The photos and videos of a folder, as a phone or a camera leaves it.
package struct MediaFolder {
    private static let photoExtensions: Set<String> = [
        "jpg", "jpeg", "jpe", "jfif", "png", "webp", "tif", "tiff", "gif", "bmp", "heic", "heif", "hif", "avif", "jxl",
    ]
    private static let rawExtensions: Set<String> = [
        "dng", "cr2", "cr3", "nef", "nrw", "arw", "raf", "orf", "rw2", "pef", "srw",
    ]
    private static let videoExtensions: Set<String> = [
        "mp4", "m4v", "mov", "mkv", "webm", "avi", "mts", "m2ts", "ts", "mpg", "mpeg", "3gp", "wmv", "mxf", "ogv",
    ]

    private let url: URL

    package init(url: URL) { self.url = url }

    static func isRaw(_ file: URL) -> Bool { rawExtensions.contains(file.pathExtension.lowercased()) }

    /// Whether a file is to be read as a photo. A damaged one still is, so that the message about it fits.
    package static func isPhoto(_ file: URL) -> Bool {
        photoExtensions.contains(file.pathExtension.lowercased()) || isRaw(file) || PhotoReader.isPhoto(file)
    }

    package static func isNamedAsVideo(_ file: URL) -> Bool {
        videoExtensions.contains(file.pathExtension.lowercased())
    }

    /// The photos, by natural name.
    package func photos() throws -> [URL] { try contents().filter(Self.looksLikePhoto) }

    /// The videos, by natural name, without the movies of Live Photos.
    package func videos() throws -> [URL] { Self.unpaired(among: try contents()).filter { !Self.isRaw($0) } }

    /// The files in the order in which a slideshow shows them.
    ///
    /// - Parameter outputs: Files that the call writes, which an earlier run may have left in the folder.
    func slides(without outputs: [URL], job: Job) throws -> [URL] {
        let written = Set(outputs.map { $0.resolvingSymlinksInPath().path })
        let files = try contents().filter { !written.contains($0.resolvingSymlinksInPath().path) }
        let (photos, others) = (files.filter(Self.looksLikePhoto), Self.unpaired(among: files))
        guard let dated = try byDate(photos, job: job) else { return files.filter(Set(photos + others).contains) }
        return Self.placing(others, among: dated)
    }

    /// Goes by the extension where there is one, since some sidecars, such as `.thm`, are JPEGs inside.
    private static func looksLikePhoto(_ file: URL) -> Bool {
        let kind = file.pathExtension.lowercased()
        return photoExtensions.contains(kind) || (kind.isEmpty && PhotoReader.isPhoto(file))
    }

    /// The videos and raw files that share no photo's name, as a Live Photo's movie and a raw twin do.
    private static func unpaired(among files: [URL]) -> [URL] {
        let stems = Set(files.filter(looksLikePhoto).map(stem))
        return files.filter { (isNamedAsVideo($0) || isRaw($0)) && !stems.contains(stem($0)) }
    }

    /// Everything that is not hidden or a folder, by natural name.
    private func contents() throws -> [URL] {
        guard let names = try? FileManager.default.contentsOfDirectory(atPath: url.path) else {
            throw RostrumError.reading(url, cause: "the folder cannot be listed", remedy: "check its permissions")
        }
        return names.filter { !$0.hasPrefix(".") }.map(NaturalName.init).sorted()
            .map { url.appendingPathComponent($0.text, isDirectory: false) }.filter { !$0.isFolder }
    }

    /// The photos by date taken, or `nil` unless every readable one has a date.
    private func byDate(_ photos: [URL], job: Job) throws -> [URL]? {
        let infos = try job.map(photos) { try? PhotoReader.info(at: $0, limits: job.limits) }
        let readable = infos.compactMap { $0 }
        guard !readable.isEmpty, readable.allSatisfy({ $0.dateTaken != nil }) else { return nil }
        let dates = infos.map { $0?.dateTaken ?? .distantFuture }
        return photos.indices.sorted { (dates[$0], $0) < (dates[$1], $1) }.map { photos[$0] }
    }

    /// Puts each video after the photo whose number comes before its own.
    ///
    /// A video's date is in UTC and a photo's in local time, so the camera's numbering is the safer guide.
    private static func placing(_ videos: [URL], among photos: [URL]) -> [URL] {
        func number(_ file: URL) -> NaturalName { NaturalName(String(file.lastPathComponent.drop { !$0.isNumber })) }
        let numbered = photos.map { (number: number($0), photo: $0) }.sorted { $0.number < $1.number }
        let followers: [URL?: [URL]] = Dictionary(grouping: videos) { video in
            let own = number(video)
            return numbered[..<numbered.firstSortedIndex { $0.number > own }].last?.photo
        }
        return (followers[nil] ?? []) + photos.flatMap { [$0] + (followers[$0] ?? []) }
    }

    private static func stem(_ file: URL) -> String { file.deletingPathExtension().lastPathComponent.lowercased() }
}

/// A name that sorts as people expect, and the same in every locale: `b2` before `B10`.
private struct NaturalName: Comparable {
    let text: String

    init(_ text: String) { self.text = text }

    static func < (left: Self, right: Self) -> Bool {
        let order = left.text.lowercased().compare(right.text.lowercased(), options: .numeric)
        return order == .orderedSame ? left.text < right.text : order == .orderedAscending
    }
}
