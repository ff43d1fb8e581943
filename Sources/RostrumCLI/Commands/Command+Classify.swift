import Foundation
import Rostrum

extension Command {
    static let classify = Command(
        name: "classify",
        summary: "Say what photos and video show, in everyday words",
        operands: Operands(usage: "FILE...|DIR", count: 0...Int.max),
        discussion: [
            """
            Prints the best labels of each photo, each with its own confidence. A beagle is a `dog` and an `animal` \
            too. For a video it prints a line for each look or, with `--json`, an object for each frame. It needs a \
            further model of \(Studio.Model.classification.bytes.inMegabytes), which is fetched on first use.
            """
        ],
        groups: [classifying, .region, .results, .engine, .weights, .running],
        examples: [
            Example("Print the three best labels", "dog.jpg --top 3"),
            Example("Tag a folder with labels that are right nine times in ten", "photos/ --precision 0.9 --json"),
            Example("Name each thing that stands out", "table.jpg --salient"),
            Example("List the vocabulary", "--list"),
        ]
    ) { run in
        let settings = run.settings
        guard settings.listsLabels == settings.operands.isEmpty else {
            throw RostrumError.usage("classify needs either photos or videos, or --list.")
        }
        if settings.listsLabels { return try Console.shared.print(vocabularyLines(asJSON: settings.printsJSON)) }
        try await Batch(run: run, items: settings.inputs(.photos).map { Item(input: $0) }).perform { item, progress in
            var options = settings.classify
            options.region = settings.region
            let lines = try ResultLines(for: item.input, settings: settings)
            if item.input.isPhoto {
                let found = try await run.studio.classify(item.input.url, options: options, progress: progress)
                return Report(results: [lines.line(for: found, settings: settings)])
            }
            let frames = run.studio.classify(inVideo: item.input.url, options: options, progress: progress)
            var latest: Classifications?
            try await frames.printEach { frame in
                guard settings.printsJSON || frame.classifications != latest else { return nil }
                latest = frame.classifications
                let place = ResultLines.Place(frame: frame.frame, time: frame.time, shot: frame.shot)
                return lines.line(for: frame.classifications, at: place, settings: settings)
            }
            return Report(notes: frames.notes)
        }
    }

    private static let classifying = FlagGroup(
        "Classification",
        [
            Flag(
                "--top", takes: .whole("N", in: 1...9999), fills: \.mostLabels,
                "The most labels to print. Default: `\(Settings.usualLabels)`, or all that pass a filter."),
            Flag(
                "--precision", takes: .number("N", in: 0...1), fills: \.leastPrecision,
                "Keep only labels that are confident enough to be right this share of the time."),
            Flag(
                "--recall", takes: .number("N", in: 0...1), fills: \.leastRecall,
                "Keep enough labels to find this share of what is there. With `--precision`, keep only labels that "
                    + "can reach both."),
            Flag("--salient", sets: \.classify.classifiesObjects, "Also classify each salient object by itself."),
            Flag(
                "--looks-per-second", takes: .number("N", in: ClassifyOptions.rates), sets: \.classify.looksPerSecond,
                "How often a video is looked at, besides the start of each shot."),
            Flag("--list", sets: \.listsLabels, "Print every label, each under the broader one that it implies."),
        ])

    private static func vocabularyLines(asJSON: Bool) -> String {
        var depths: [String?: Int] = [:]
        return Classification.vocabulary.map { label in
            let depth = depths[label.parent].map { $0 + 1 } ?? 0
            depths[label.identifier] = depth
            let parent: JSON.Fields = label.parent.map { [("parent", JSON(word: $0))] } ?? []
            return asJSON
                ? JSON(fields: [("identifier", JSON(word: label.identifier))] + parent).text
                : String(repeating: "  ", count: depth) + label.identifier
        }.joined(separator: "\n")
    }
}

extension Settings {
    fileprivate static let usualLabels: Int = 10

    /// The labels to print.
    fileprivate func chosen(among labels: [Classification]) -> ArraySlice<Classification> {
        let passed: [Classification]? =
            leastPrecision.map { least in labels.filter { $0.hasMinimumRecall(leastRecall ?? 0, forPrecision: least) } }
            ?? leastRecall.map { least in labels.filter { $0.hasMinimumPrecision(0, forRecall: least) } }
        return (passed ?? labels).prefix(mostLabels ?? passed?.count ?? Self.usualLabels)
    }
}

extension ResultLines {
    fileprivate func line(for found: Classifications, at place: Place? = nil, settings: Settings) -> String {
        func plain(_ labels: [Classification]) -> String {
            let words = settings.chosen(among: labels).map { "\($0.identifier) (\($0.confidence.fixed(places: 2)))" }
            return words.isEmpty ? "none" : words.joined(separator: ", ")
        }
        func fields(_ labels: [Classification]) -> JSON.Fields {
            let each = settings.chosen(among: labels).map {
                JSON(fields: [("identifier", JSON(word: $0.identifier)), ("confidence", JSON($0.confidence))])
            }
            return [("labels", JSON(each))]
        }
        let parts = [plain(found.labels)] + found.objects.map { "at \($0.box.plain): \(plain($0.labels))" }
        return line(at: place, plain: parts) {
            let objects = JSON(found.objects.map { JSON(fields: $0.box.fields + fields($0.labels)) })
            return fields(found.labels) + (settings.classify.classifiesObjects ? [("objects", objects)] : [])
        }
    }
}
