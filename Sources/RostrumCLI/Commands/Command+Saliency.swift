import Foundation
import Rostrum

extension Command {
    static let saliency = Command(
        name: "saliency",
        summary: "Find where viewers look, or the foreground, in photos and video",
        operands: Operands(usage: "FILE...|DIR"),
        discussion: [
            """
            Prints the salient boxes of each photo, or of each frame of a video, as `x,y,width,height` in fractions \
            with a confidence. `--json` adds a photo's 68x68 heat map. `-o` draws the heat map and boxes over the \
            photo or video.
            """
        ],
        groups: [analysis, .region, .results, .files, .encoding, .engine, .weights, .running],
        examples: [
            Example("Print the heat map and boxes", "dog.jpg --json"),
            Example("Draw the foreground's steadied boxes over a video", "walk.mp4 --type objectness -o seen.mp4"),
            Example("Write dog.blur.jpg, with all but the subject blurred", "dog.jpg --type objectness --effect blur"),
        ]
    ) { run in
        let settings = run.settings
        let (style, inputs) = (settings.saliencyStyle, settings.inputs(.photos))
        let names = OutputNames(settings: settings, tag: "\(style ?? .heatMap)", writesByDefault: style != nil) {
            $0.isPhoto ? $0.pictureExtension : settings.videoExtension
        }
        try await Batch(run: run, items: names.plan(inputs)).perform { item, progress in
            var options = settings.saliency
            options.region = settings.region
            (options.overlays, options.style) = (item.urls, style ?? options.style)
            (options.overwrite, options.video) = (settings.output.overwrite, settings.output.video)
            let lines = try ResultLines(for: item.input, settings: settings)
            // Someone who asks only for pictures does not want a line for every frame as well.
            let prints = settings.printsJSON || item.urls.isEmpty
            if item.input.isPhoto {
                let found = try await run.studio.saliency(
                    of: .file(item.input.url), options: options, progress: progress)
                return Report(results: prints ? [lines.line(for: found, withMap: true)] : [], files: item.urls)
            }
            let frames = run.studio.saliency(inVideo: item.input.url, options: options, progress: progress)
            try await frames.printEach { frame in
                let place = ResultLines.Place(frame: frame.frame, time: frame.time, shot: frame.shot)
                return prints ? lines.line(for: frame.saliency, at: place, withMap: settings.printsHeatMaps) : nil
            }
            return Report(files: item.urls, notes: frames.notes)
        }
    }

    private static let analysis = FlagGroup(
        "Saliency",
        [
            Flag(
                "--type", takes: .choice, sets: \.saliency.kind,
                "`attention` is where viewers look, and gives one box. `objectness` is the foreground, and gives up "
                    + "to three."),
            Flag(
                "--raw", sets: \.saliency.isSteadied, to: false,
                "Give what each frame yields when analysed alone, with no steadying."),
            Flag("--heat-map", sets: \.printsHeatMaps, "Add the heat map to each frame's JSON."),
            Flag(
                "--effect", takes: .choice, fills: \.saliencyStyle,
                "Write a picture that shows the heat map, or blurs, dims or drains the colour from what is not "
                    + "salient."),
        ])
}

extension ResultLines {
    fileprivate func line(for saliency: Saliency, at place: Place? = nil, withMap: Bool) -> String {
        let objects = saliency.salientObjects
        return line(at: place, plain: objects.map { $0.box.plain(confidence: $0.confidence) }) {
            let boxes = objects.map { object in
                let id: JSON.Fields = object.id.map { [("id", JSON($0))] } ?? []
                return JSON(fields: id + object.box.fields + [("confidence", JSON(object.confidence))])
            }
            return (withMap ? [("heatMap", JSON(saliency.heatMap))] : []) + [("salientObjects", JSON(boxes))]
        }
    }
}

extension JSON {
    fileprivate init(_ map: HeatMap) {
        let values = JSON(map.values.map { JSON(Double($0), places: 4) })
        self.init(fields: [("width", JSON(map.width)), ("height", JSON(map.height)), ("values", values)])
    }
}
