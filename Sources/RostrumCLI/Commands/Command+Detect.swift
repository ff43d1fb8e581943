import Foundation
import Rostrum

extension Command {
    static let detect = Command(
        name: "detect",
        summary: "Find faces, people, animals, text and panels in photos and video",
        operands: Operands(usage: "FILE...|DIR"),
        discussion: [
            """
            Prints the faces in each photo, or in each frame of a video, as `x,y,width,height` in fractions with a \
            confidence. `--kind` and `--find` ask for other things. In video each has an id that lasts through its shot. `-o` \
            draws them, numbered, over the photo or video.
            """
        ],
        groups: [detecting, .region, .results, .files, .encoding, .engine, .weights, .running],
        examples: [
            Example("List the faces in a folder of photos", "party/ --json"),
            Example("Draw the people and dogs of a video", "walk.mp4 --kind person --kind dog -o seen.mp4"),
            Example("Find something by its name", "street.jpg --find 'a red car'"),
        ]
    ) { run in
        let settings = run.settings
        let names = OutputNames(settings: settings, tag: "detected", writesByDefault: false) {
            $0.isPhoto ? $0.pictureExtension : settings.videoExtension
        }
        try await Batch(run: run, items: names.plan(settings.inputs(.photos))).perform { item, progress in
            var options = DetectOptions(kinds: Set(settings.detectedKinds.compactMap(\.self)))
            options.names = settings.soughtNames
            options.findsFaces =
                (options.kinds.isEmpty && options.names.isEmpty) || settings.detectedKinds.contains(nil)
                || settings.findsLandmarks
            options.region = settings.region
            (options.findsLandmarks, options.overlays) = (settings.findsLandmarks, item.urls)
            (options.overwrite, options.video) = (settings.output.overwrite, settings.output.video)
            let lines = try ResultLines(for: item.input, settings: settings)
            // Someone who asks only for pictures does not want a line for every frame as well.
            let prints = settings.printsJSON || item.urls.isEmpty
            if item.input.isPhoto {
                let found = try await run.studio.detect(in: item.input.url, options: options, progress: progress)
                return Report(results: prints ? [try lines.line(for: found)] : [], files: item.urls)
            }
            let frames = run.studio.detect(inVideo: item.input.url, options: options, progress: progress)
            try await frames.printEach { frame in
                let place = ResultLines.Place(frame: frame.frame, time: frame.time, shot: frame.shot)
                return prints ? try lines.line(for: frame.detections, at: place) : nil
            }
            return Report(files: item.urls, notes: frames.notes)
        }
    }

    private static let detecting = FlagGroup(
        "Detection",
        [
            Flag(
                "--kind", takes: .choice(named: [("face", nil)] + Subject.Kind.allCases.map { ("\($0)", $0) }),
                addsTo: \.detectedKinds,
                "What to find: `face`, which is the default, or "
                    + Subject.Kind.allCases.map { "`\($0)`" }.listed(with: "or") + "."),
            Flag(
                "--find", takes: .words, addsTo: \.soughtNames,
                "Find what these words name, the best match first. Any but `person`, `cat` and `dog` need a further "
                    + "model of \(Studio.Model.phrases.bytes.inMegabytes)."),
            Flag(
                "--landmarks", sets: \.findsLandmarks,
                "Add each face's roll, yaw and capture quality, and with `--json` its 72 landmarks."),
        ])
}

extension ResultLines {
    fileprivate func line(for found: Detections, at place: Place? = nil) throws -> String {
        let faces = found.faces.map { $0.box.plain(confidence: $0.confidence) + $0.plainMarks }
        let subjects = found.subjects.map {
            "\($0.role?.description ?? $0.kind.description) \($0.id) at \($0.box.plain(confidence: $0.confidence))"
        }
        let matches = found.matches.map {
            "\($0.name.printable) \($0.id) at \($0.box.plain(confidence: $0.confidence))"
        }
        let names = try found.matches.map { try JSON($0.name) }
        return line(at: place, plain: matches + faces + subjects) {
            func fields(_ label: JSON, id: Int?, box: FractionRect, confidence: Double) -> JSON.Fields {
                let id: JSON.Fields = id.map { [("id", JSON($0))] } ?? []
                return [("label", label)] + id + box.fields + [("confidence", JSON(confidence))]
            }
            let faces = found.faces.map {
                fields(JSON(word: "face"), id: $0.id, box: $0.box, confidence: $0.confidence) + $0.markFields
            }
            let subjects = found.subjects.map {
                fields(JSON(word: $0.kind.description), id: $0.id, box: $0.box, confidence: $0.confidence)
                    + $0.detailFields
            }
            let matches = zip(names, found.matches).map {
                fields($0, id: $1.id, box: $1.box, confidence: $1.confidence)
            }
            return [("objects", JSON((matches + faces + subjects).map { JSON(fields: $0) }))]
        }
    }
}

extension Subject.State {
    /// A line of text's role, or what was measured of anything that is no overlay.
    fileprivate var detailFields: JSON.Fields {
        if let role { return [("role", JSON(word: role.description)), ("mustBeRead", JSON(role.mustBeRead))] }
        let values: KeyValuePairs<String, Double> = [
            "attention": measures.attention, "foreground": measures.foreground, "sharpness": measures.sharpness,
            "motion": measures.motion, "facing": measures.facing, "speaking": measures.speaking,
            "followed": measures.followed, "presence": measures.presence,
        ]
        return kind == .panel ? [] : [("measures", JSON(fields: values.map { ($0, JSON($1, places: 3)) }))]
    }
}
