import Foundation
import Rostrum
import RostrumMedia

/// Turns each `-o` into the names of one input's files.
struct OutputNames {
    let settings: Settings
    var shapes: [Shape] = [Shape(output: .automatic, label: nil)]
    /// What tells a result from its input when no shape does, as `lifted` does in `dog.lifted.png`.
    let tag: String
    /// Whether a file is written beside the input when there is no `-o`.
    var writesByDefault = true
    /// The extension of a file whose name is left to rostrum.
    let pathExtension: (Input) -> String

    func destinations(for input: Input) -> [Destination] {
        shapes.flatMap { (shape) -> [Destination] in
            let label = shape.label ?? tag
            guard !settings.outputNames.isEmpty || !writesByDefault else {
                return [Destination(beside(input, label: label), shape: shape.output)]
            }
            return settings.outputNames.flatMap { (pattern) -> [Destination] in
                if settings.isLive, pattern == "-" {
                    return [Destination(URL(typed: "/dev/stdout"), shape: shape.output)]
                }
                // Splitting first keeps braces in the input's own name from being read as placeholders.
                let pieces = filePattern(pattern, for: input).components(separatedBy: "{name}")
                let parts: [Int?] = pattern.contains("{part}") ? settings.parts.indices.map { $0 } : [nil]
                return parts.map { part in
                    let number = String((part ?? 0) + 1)
                    let filled = pieces.map { $0.replacing("{aspect}", with: label).replacing("{part}", with: number) }
                    let url = URL(typed: filled.joined(separator: input.stem))
                    let cover = PhotoWriter.canWrite(url) ? settings.cover : nil
                    return Destination(url, shape: shape.output, part: part, cover: cover)
                }
            }
        }
    }

    /// Refuses a name that cannot tell the inputs, or the shapes, apart.
    func check(inputCount: Int) throws {
        for pattern in settings.outputNames {
            if pattern.contains("{part}"), settings.parts.isEmpty {
                throw RostrumError.usage(
                    "-o '\(pattern)' holds {part}, but there is no --part; give one, or remove it.")
            }
            let known = ["{name}", "{aspect}"] + (settings.parts.isEmpty ? [] : ["{part}"])
            let rest = known.reduce(pattern) { $0.replacing($1, with: "") }
            if let unknown = rest.firstMatch(of: #/\{[A-Za-z]+\}/#) {
                throw RostrumError.usage(
                    "-o '\(pattern)' holds \(unknown.0), but only \(known.listed(with: "and")) are known.")
            }
            guard !Self.isFolder(pattern) else { continue }
            if inputCount > 1, !pattern.contains("{name}") {
                throw RostrumError.usage(
                    "-o '\(pattern)' is one name for \(inputCount) inputs; put {name} in it, or end a folder with /.")
            }
            if shapes.count > 1, !pattern.contains("{aspect}") {
                let labels = shapes.map { $0.label ?? tag }.listed(with: "and")
                throw RostrumError.usage(
                    "-o '\(pattern)' is one name for the shapes \(labels); put {aspect} in it, or ask for one shape.")
            }
        }
    }

    private func beside(_ input: Input, label: String) -> URL {
        let ending = pathExtension(input)
        // The track talk.9x16.json gives talk.9x16.mp4.
        let isLabelled = input.stem.hasSuffix("." + label) && input.url.pathExtension.lowercased() != ending
        let name = isLabelled ? "\(input.stem).\(ending)" : "\(input.stem).\(label).\(ending)"
        let place = input.url.isFolder ? input.url.standardized : input.url
        return place.deletingLastPathComponent().appending(component: name, directoryHint: .notDirectory)
    }

    private func filePattern(_ pattern: String, for input: Input) -> String {
        guard Self.isFolder(pattern) else { return pattern }
        let shape = shapes.count > 1 && !pattern.contains("{aspect}") ? ".{aspect}" : ""
        return "\(pattern)\(pattern.hasSuffix("/") ? "" : "/"){name}\(shape).\(pathExtension(input))"
    }

    /// A name with an extension is a file's even when a folder has it, so that the mistake is reported.
    private static func isFolder(_ pattern: String) -> Bool {
        let url = URL(typed: pattern)
        return pattern.hasSuffix("/") || url.pathExtension.isEmpty && url.isFolder
    }
}

extension OutputNames {
    /// The names of films, which are MP4 unless the codec cannot go in one.
    init(films settings: Settings, shapes: [Shape], tag: String) {
        self.init(settings: settings, shapes: shapes, tag: tag) { _ in settings.videoExtension }
    }
}

extension Settings {
    var videoExtension: String { output.video.codec?.lowercased().hasPrefix("prores") == true ? "mov" : "mp4" }
}
