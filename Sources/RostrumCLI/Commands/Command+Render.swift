import Foundation
import Rostrum

extension Command {
    static let render = Command(
        name: "render",
        summary: "Write any output from a track, with no analysis",
        operands: Operands(usage: "TRACK.json", count: 1...1),
        discussion: [
            """
            Reads a track that `reframe` or `slideshow` wrote, perhaps since corrected by hand or on the review page, \
            and makes a video, or keyframes for an editor. With `--start` and `--end`, one analysis gives many clips.
            """
        ],
        groups: [
            FlagGroup(
                "Sources",
                [
                    Flag(
                        "--source", takes: .relink, addsTo: \.relinks,
                        "Where a source has moved to: a folder in which to look for missing files, the file itself "
                            + "when there is one source, or `ID=FILE`.")
                ]),
            .files, .part, .encoding, .editors, .running,
        ],
        examples: [
            Example("Render a corrected track", "talk.9x16.json -o talk.final.mp4"),
            Example("Take one minute of it, from footage that has moved", "talk.json --end 1:00 --source /mnt/raw"),
            Example("Hand the move to DaVinci Resolve", "talk.json -o talk.xml --editor resolve"),
        ]
    ) { run in
        let (settings, input, span) = (run.settings, Input(run.settings.operands[0]), try run.settings.span)
        let track = try settings.relinks.reduce(into: input.track()) { try $1.apply(to: &$0) }
        let shape = Shape(output: .automatic, label: track.size.simpleAspect?.label)
        let items = try OutputNames(films: settings, shapes: [shape], tag: "\(track.size)").plan([input])
        try await Batch(run: run, items: items).perform { item, progress in
            Report(
                try await run.studio.render(
                    track, to: item.urls, span: span, options: settings.output, progress: progress))
        }
    }
}

extension Input {
    fileprivate func track() throws -> Track {
        do {
            return try Track(contentsOf: url)
        } catch let error as RostrumError where seemsVideo || (isPhoto && url.exists) {
            throw RostrumError.reading(
                url, error.kind, cause: "it is a \(isPhoto ? "photo" : "video") and not a track",
                remedy: "give it to 'rostrum \(isPhoto ? "slideshow" : "reframe")', which makes one with -o NAME.json")
        }
    }
}

/// What `--source` takes.
struct Relink: Sendable {
    let text: String

    func apply(to track: inout Track) throws {
        let url = URL(typed: text)
        if url.isFolder { return try track.relinkMissingFiles(in: url) }
        if !url.exists, let sign = text.firstIndex(of: "=") {
            return try track.relink(source: String(text[..<sign]), to: URL(typed: String(text[sign...].dropFirst())))
        }
        guard track.sources.count == 1 else {
            throw RostrumError.usage(
                "The track has \(track.sources.count) sources and '\(text)' is not a folder; give --source ID=FILE.")
        }
        try track.relink(source: track.sources[0].id, to: url)
    }
}

extension ValueKind<Relink> {
    fileprivate static let relink = Self("PATH", "a file, a folder or ID=FILE", completion: .files) {
        $0.isEmpty ? nil : Relink(text: $0)
    }
}
