import Foundation
import RostrumExport

/// One kind of file that a track can become, and who writes it.
struct OutputFormat: Sendable {
    /// What a writer has to work from.
    struct Order {
        let track: Track
        let heat: [HeatSample]
        /// The file to fill, which the caller commits.
        let file: OutputFile
        let options: OutputOptions
        let job: Job
    }

    /// In lower case, without the dot.
    let extensions: [String]
    /// Whether the file shows or links to the sources, rather than holding numbers alone.
    var needsMedia: Bool = true
    /// Throws whatever can be foreseen from the name, the film's size if that is known, the inputs and the options.
    var check: @Sendable (URL, PixelSize?, [URL], OutputOptions, Limits) throws -> Void = { _, _, _, _, _ in }
    let write: @Sendable (Order) throws -> Void

    /// Every format, from the quickest to write to the slowest.
    static let all: [OutputFormat] = [
        OutputFormat(extensions: ["json"], needsMedia: false) { order in
            let folder = order.file.url.resolvingSymlinksInPath().deletingLastPathComponent()
            try order.file.append(order.track.json(relativeTo: folder))
        },
        OutputFormat(extensions: ["csv"], needsMedia: false) {
            try WindowTable.write($0.track, to: $0.file, job: $0.job)
        },
        OutputFormat(extensions: EditorExport.extensions) {
            try EditorExport.write($0.track, to: $0.file, options: $0.options.editor, job: $0.job)
        },
        OutputFormat(extensions: ["html"]) {
            try ReviewPage.write($0.track, heat: $0.heat, to: $0.file, overwrite: $0.options.overwrite, job: $0.job)
        },
        OutputFormat(extensions: ["png", "jpg", "jpeg"]) { try ContactSheet.write($0.track, to: $0.file, job: $0.job) },
        OutputFormat(
            extensions: ["webm", "mkv", "m4v", "mov", "mp4"],
            check: { try VideoRenderer.check($0, size: $1, sources: $2, options: $3.video, limits: $4) },
            write: { try VideoRenderer.write($0.track, to: $0.file, options: $0.options.video, job: $0.job) }),
    ]

    /// The place in ``all`` of the format that a file's extension asks for.
    static func index(for url: URL) throws -> Int {
        let name = url.pathExtension.lowercased()
        if let index = all.firstIndex(where: { $0.extensions.contains(name) }) { return index }
        let known = all.reversed().flatMap(\.extensions).map { "." + $0 }.joined(separator: " ")
        throw RostrumError.writing(
            url, .invalidOption, cause: name.isEmpty ? "it has no extension" : "its extension names no format",
            remedy: "end its name with one of \(known)")
    }
}
