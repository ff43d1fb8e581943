import Foundation
import RostrumMedia

/// Copies a track's files into `media` beside an export.
///
/// Nothing there is ever replaced. A file that is there already is used again, and a different one with the same name
/// makes the new one take a number.
struct MediaGatherer {
    private let export: Export
    private let forWindows: Bool
    /// In lower case, since the disks of most editing machines do not tell `A.jpg` from `a.jpg`.
    private var namesTaken: Set<String> = []

    init(export: Export, forWindows: Bool) { (self.export, self.forWindows) = (export, forWindows) }

    private var folder: URL { export.folder.appendingPathComponent("media") }

    /// Where each file's copy is.
    mutating func gather(_ track: Track) throws -> [URL: URL] {
        let stills = Set(track.sources.filter(\.isStill).map(\.url))
        var copies: [URL: URL] = [:]
        for url in track.inputs where copies[url] == nil {
            try export.job.checkpoint()
            copies[url] = try (stills.contains(url) ? convertIfNeeded(url) : nil) ?? copy(url)
        }
        return copies
    }

    private mutating func copy(_ url: URL) throws -> URL {
        let (job, original) = (export.job, url.resolvingSymlinksInPath())
        return try place(url.lastPathComponent) { path in
            FileManager.default.contentsEqual(atPath: original.path, andPath: path)
        } write: { file in
            do {
                let input = try FileHandle(forReadingFrom: original)
                while let chunk = try input.read(upToCount: 4 << 20), !chunk.isEmpty {
                    try job.checkpoint()
                    try file.append(chunk)
                }
            } catch is CocoaError {
                throw RostrumError.reading(
                    url, cause: "it could not be copied", remedy: "check its disk and permissions")
            }
        }
    }

    /// Makes an upright PNG, or a JPEG of a photo that is lossy already and has nothing that JPEG would lose.
    private mutating func convertIfNeeded(_ url: URL) throws -> URL? {
        let photo = try Photo(.file(url), limits: export.job.limits)
        guard let trouble = export.abilities.trouble(with: photo.info) else { return nil }
        let bitmap = try photo.raster()
        let isLossy = [.jpeg, .heic, .avif, .webp].contains(photo.info.format)
        let name = url.deletingPathExtension().lastPathComponent + (isLossy && !bitmap.hasAlpha ? ".jpg" : ".png")
        let data = try PhotoWriter.encode(
            Bitmap(bitmap.picture()), for: folder.appendingPathComponent(name), quality: 97)
        export.note("links to upright sRGB copies of the \(trouble)")
        return try place(
            name, holds: { FileManager.default.contents(atPath: $0) == data }, write: { try $0.append(data) })
    }

    /// Finds the first name that is free or already `holds` the right bytes, and has `write` fill it if it is free.
    private mutating func place(_ name: String, holds: (String) -> Bool, write: (OutputFile) throws -> Void) throws
        -> URL
    {
        let wanted = folder.appendingPathComponent(forWindows ? name.safeOnWindows : name)
        let (stem, suffix) = (wanted.deletingPathExtension().lastPathComponent, wanted.pathExtension)
        var (url, attempt) = (wanted, 1)
        while true {
            if !namesTaken.contains(url.lastPathComponent.lowercased()) {
                if (try? FileManager.default.attributesOfItem(atPath: url.path)) == nil {
                    let file = try OutputFile(url, overwrite: false, inputs: [])
                    try write(file)
                    // Another process may have gathered the same file meanwhile.
                    do { try file.commit() } catch let error as RostrumError where error.kind == .outputExists {
                        continue
                    }
                    break
                }
                if holds(url.resolvingSymlinksInPath().path) { break }
            }
            attempt += 1
            url = folder.appendingPathComponent("\(stem)-\(attempt)" + (suffix.isEmpty ? "" : "." + suffix))
        }
        namesTaken.insert(url.lastPathComponent.lowercased())
        return url
    }
}
