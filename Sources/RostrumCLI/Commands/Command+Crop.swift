import Foundation
import Rostrum

extension Command {
    static let crop = Command(
        name: "crop",
        summary: "Crop photos to what matters in them",
        operands: Operands(usage: "FILE...|DIR"),
        discussion: [
            """
            With `--aspect` or `--size`, takes the best window of that shape; with neither, the salient box itself. \
            It writes JPEG, PNG or WebP, keeping the photo's colour profile. Given a video, it picks a sharp frame \
            with a clear subject and crops that. `--json` prints the window in pixels, and then a picture is written \
            only if `-o` is given.
            """
        ],
        groups: [window, .shape, .files, .pictures, .results, .engine, .weights, .running],
        examples: [
            Example("Write dog.1x1.jpg", "dog.jpg --aspect square"),
            Example("Make thumbnails of a whole folder", "photos/ --size 512x512 -o 'thumbs/{name}.webp'"),
            Example("Crop close round one thing", "street.jpg --find 'the red car' --padding 0.1"),
            Example("Print the window, and write nothing", "dog.jpg --aspect 9:16 --json"),
        ]
    ) { run in
        let settings = run.settings
        let names = OutputNames(
            settings: settings, shapes: settings.shapes, tag: "crop", writesByDefault: !settings.printsJSON,
            pathExtension: \.pictureExtension)
        try await Batch(run: run, items: names.plan(settings.inputs(.photos))).perform { item, progress in
            var options = settings.crop
            (options.quality, options.overwrite) = (settings.quality, settings.output.overwrite)
            let (photo, lines) = (PhotoInput.file(item.input.url), try ResultLines(for: item.input, settings: settings))
            let crops =
                if item.destinations.isEmpty {
                    try await run.studio.crop(
                        photo, shapes: settings.shapes.map(\.output), options: options, progress: progress)
                } else {
                    try await run.studio.crop(photo, to: item.destinations, options: options, progress: progress)
                }
            return Report(
                results: settings.printsJSON ? crops.map(lines.line(for:)) : [], files: item.urls,
                notes: crops.last?.notes ?? [])
        }
    }

    private static let window = FlagGroup(
        "Window",
        [
            Flag(
                "--padding", takes: .number("N", in: 0...10), fills: \.crop.padding,
                "Crop close round the salient box, with this share of its size as a margin, such as `0.1`."),
            Flag("--type", takes: .choice, sets: \.crop.kind, "Which kind of saliency gives that box."),
            Flag(
                "--find", takes: .words, fills: \.crop.name,
                "Crop to what these words name, in place of the salient box. Any but `person`, `cat` and `dog` need a "
                    + "further model of \(Studio.Model.phrases.bytes.inMegabytes)."),
        ])
}

extension ResultLines {
    fileprivate func line(for crop: Crop) -> String {
        line(plain: [crop.window.plain]) {
            let time: JSON.Fields = crop.time.map { [("time", JSON($0, places: 6))] } ?? []
            return time + [("window", JSON(fields: crop.window.fields))]
        }
    }
}
