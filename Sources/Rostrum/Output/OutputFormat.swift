import Foundation
import RostrumExport

/// One kind of file that a track can become, and who writes it.
struct OutputFormat: Sendable {
    /// What a writer has to work from.
    struct Order {
        let track: Track
        let heat: [HeatSample]
        let scenes: [ReviewScene]
        /// The file to fill, which the caller commits.
        let file: OutputFile
        let options: OutputOptions
        let job: Job
    }

    /// In lower case, without the dot.
    let extensions: [String]
    /// Whether the file shows or links to the sources, rather than holding numbers alone.
    var needsMedia: Bool = true
    /// Whether another program is to find the sources by their names.
    var linksToMedia: Bool = false
    /// Whether the work grows with the film's frames.
    var takesEveryFrame: Bool = true
    /// Whether the file only shows what other files hold.
    var isDigest: Bool = false
    /// Whether the file shows what was found in the sources.
    var showsSubjects: Bool = false
    /// Throws whatever can be foreseen from the name, the film's size if that is known, the inputs and the options.
    var foresee: @Sendable (URL, PixelSize?, [URL], OutputOptions, Limits) throws -> Void = { _, _, _, _, _ in }
    let write: @Sendable (Order) throws -> Void

    /// Every format, from the quickest to write to the slowest.
    static let all: [OutputFormat] = [
        OutputFormat(extensions: ["json"], needsMedia: false, takesEveryFrame: false) { order in
            let folder = order.file.url.resolvingSymlinksInPath().deletingLastPathComponent()
            try order.file.append(order.track.json(relativeTo: folder))
        },
        OutputFormat(extensions: ["csv"], needsMedia: false) {
            try WindowTable.write($0.track, to: $0.file, job: $0.job)
        },
        OutputFormat(extensions: SubtitleFile.allCases.map(\.rawValue), needsMedia: false) { order in
            guard !order.track.texts.isEmpty else {
                throw RostrumError.writing(
                    order.file.url, cause: "the film has no text", remedy: "\(Remedy.addCaptions)")
            }
            let kind = SubtitleFile(rawValue: order.file.url.pathExtension.lowercased()) ?? .srt
            try order.file.append(kind.text(of: order.track, job: order.job))
        },
        OutputFormat(extensions: EditorExport.extensions, linksToMedia: true) {
            try EditorExport.write($0.track, to: $0.file, options: $0.options.editor, job: $0.job)
        },
        OutputFormat(extensions: ["html"], linksToMedia: true, takesEveryFrame: false, showsSubjects: true) {
            try ReviewPage.write(
                $0.track, heat: $0.heat, scenes: $0.scenes, to: $0.file, overwrite: $0.options.overwrite, job: $0.job)
        },
        OutputFormat(extensions: ["png", "jpg", "jpeg"], takesEveryFrame: false, isDigest: true) {
            try ContactSheet.write($0.track, showing: $0.options.sheet, to: $0.file, job: $0.job)
        },
        OutputFormat(
            extensions: ["webm", "mkv", "m4v", "mov", "mp4"],
            foresee: { try VideoRenderer.check($0, size: $1, sources: $2, options: $3.video, limits: $4) },
            write: { try VideoRenderer.write($0.track, to: $0.file, options: $0.options.video, job: $0.job) }),
    ]

    /// Throws what would keep a valid track from becoming a good file of this format.
    func check(_ track: Track, for url: URL, limits: Limits) throws {
        if linksToMedia, let odd = track.inputs.first(where: \.hasLostBytes) {
            throw RostrumError.writing(
                url, cause: "it must link to '\(odd.displayPath)', whose name is not UTF-8 text",
                remedy: "rename that file")
        }
        guard takesEveryFrame, track.frameRate != nil, case let frames = Timeline(track).count, frames > limits.frames
        else { return }
        throw RostrumError.writing(
            url, .limitExceeded, cause: "the film's \(frames) frames are past the limit of \(limits.frames)",
            remedy: "make it shorter, or lower its frame rate")
    }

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
