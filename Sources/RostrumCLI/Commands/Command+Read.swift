import Foundation
import Rostrum

extension Command {
    static let read = Command(
        name: "read",
        summary: "Read the text in photos and video, and burnt-in subtitles",
        operands: Operands(usage: "FILE...|DIR"),
        discussion: [
            """
            Prints the lines of each photo, and those of a video whenever they change. `--json` gives every frame, and \
            each line's box and confidence. `-o` writes a video's burnt-in subtitles as `.srt` or `.vtt`; with \
            `--region`, every line that stays in the region counts as one.
            """
        ],
        groups: [reading, .region, .results, .files, .engine, .weights, .running],
        examples: [
            Example("Read a slide, with boxes", "slide.png --json"),
            Example("Turn French subtitles into a caption file", "film.mp4 --language fra -o film.srt"),
        ]
    ) { run in
        let settings = run.settings
        let names = OutputNames(settings: settings, tag: "read", writesByDefault: false) { _ in "srt" }
        let inputs = settings.outputNames.isEmpty ? settings.inputs(.photos) : settings.inputs(.videos).map(\.withCues)
        try await Batch(run: run, items: names.plan(inputs)).perform { item, progress in
            var options = settings.read
            options.region = settings.region
            let languages = settings.languages.flatMap { $0.split(separator: "+").map(String.init) }
            if !languages.isEmpty { options.languages = languages }
            let (url, lines) = (item.input.url, try ResultLines(for: item.input, settings: settings))
            if item.input.isPhoto {
                let found = try await run.studio.text(in: url, options: options, progress: progress)
                return Report(results: [try lines.line(for: found)])
            }
            if !item.urls.isEmpty {
                let subtitles = try await run.studio.subtitles(
                    inVideo: url, to: item.urls, options: options, overwrite: settings.output.overwrite,
                    progress: progress)
                if !settings.printsJSON { return Report(files: item.urls, notes: subtitles.notes) }
            }
            let frames = run.studio.text(inVideo: url, options: options, progress: progress)
            var printed: [String]?
            try await frames.printEach { frame in
                guard settings.printsJSON || printed != frame.lines.map(\.text) else { return nil }
                printed = frame.lines.map(\.text)
                return try lines.line(for: frame.lines, at: ResultLines.Place(frame: frame.frame, time: frame.time))
            }
            return Report(files: item.urls, notes: frames.notes)
        }
    }

    private static let reading = FlagGroup(
        "Reading",
        [
            Flag(
                "--language", takes: .text("NAME", "Tesseract's name for a language"), addsTo: \.languages,
                "An installed language, by Tesseract's name: `eng`, which is the default, `fra` or `chi_sim`."),
            Flag(
                "--salient", takes: .choice, fills: \.read.salientKind,
                "Read only the lines in the boxes of this kind of saliency."),
        ])
}

extension Input {
    /// This, for a caption file, which a photo cannot give.
    fileprivate var withCues: Input {
        guard fault == nil, isPhoto, url.exists else { return self }
        var input = self
        input.fault = .reading(
            url, cause: "it is a photo, which has no subtitles", remedy: "leave out -o to print its text")
        return input
    }
}

extension ResultLines {
    fileprivate func line(for found: [RecognisedText], at place: Place? = nil) throws -> String {
        let lines = try found.map { (line: RecognisedText) -> JSON in
            let text: JSON.Fields = [("text", try JSON(line.text))]
            return JSON(fields: text + line.box.fields + [("confidence", JSON(line.confidence))])
        }
        return line(at: place, plain: found.map { "\"\($0.text.printable)\"" }) { [("lines", JSON(lines))] }
    }
}
