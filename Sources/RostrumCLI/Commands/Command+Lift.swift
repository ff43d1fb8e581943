import Foundation
import Rostrum

extension Command {
    static let lift = Command(
        name: "lift",
        summary: "Lift subjects or people from their background",
        operands: Operands(usage: "FILE...|DIR"),
        discussion: [
            """
            Writes the subjects on transparency at the photo's size, or over another background, or as a mask. \
            Subjects count from 1, largest first. `--json` prints their bounds in fractions, and then a picture is \
            written only if `-o` is given.
            """,
            """
            With `--people` it also takes a video, and writes one of the mask, or of the people over a background \
            that is not transparent.
            """,
        ],
        groups: [subjects, .region, .files, .pictures, .encoding, .results, .engine, .weights, .running],
        examples: [
            Example("Write dog.lifted.png", "dog.jpg"),
            Example("Write a mask for each photo in a folder", "photos/ --mask -o masks/"),
            Example("Keep only what is at the left, over white", "pair.jpg --at 0.3,0.5 --background white -o one.jpg"),
            Example("Write a mask of all the people, and of nothing else", "party.jpg --people --mask"),
            Example("Write talk.lifted.mp4, with the room out of focus", "talk.mp4 --people --background blur"),
        ]
    ) { run in
        let (settings, options) = (run.settings, try run.settings.liftOptions)
        let tag = settings.liftsMask ? "mask" : settings.liftsInstances ? "instances" : "lifted"
        let names = OutputNames(settings: settings, tag: tag, writesByDefault: !settings.printsJSON) {
            $0.seemsVideo ? settings.videoExtension : "png"
        }
        let inputs = settings.inputs(.photos).map { options.liftsPeople ? $0 : $0.refusingVideo }
        try await Batch(run: run, items: names.plan(inputs)).perform { item, progress in
            if item.input.seemsVideo {
                return try await run.liftPeople(inVideo: item, options: options, progress: progress)
            }
            let found =
                if let first = item.urls.first {
                    try await run.studio.lift(item.input.url, to: first, options: options, progress: progress)
                } else if options.liftsPeople {
                    try await run.studio.people(in: item.input.url, region: options.region, progress: progress)
                } else {
                    try await run.studio.subjects(in: item.input.url, region: options.region, progress: progress)
                }
            for url in item.urls.dropFirst() { try await run.studio.lift(found, to: url, options: options) }
            let line = try ResultLines(for: item.input, settings: settings).line(for: found.bounds)
            return Report(
                results: settings.printsJSON ? [line] : [], files: item.urls,
                notes: found.bounds.isEmpty
                    ? ["There is \(options.liftsPeople ? "nobody" : "no subject") in '\(item.input.name)'."] : [])
        }
    }

    private static let subjects = FlagGroup(
        "Subjects",
        [
            Flag("--people", sets: \.lift.liftsPeople, "Take each person as a subject, and nothing else."),
            Flag("--mask", sets: \.liftsMask, "Write an 8-bit grey mask, white on the subjects."),
            Flag("--instances", sets: \.liftsInstances, "Write a grey picture whose levels are the subjects' numbers."),
            Flag("--subject", takes: .whole("N", in: 1...255), addsTo: \.subjectNumbers, "Keep only this subject."),
            Flag("--at", takes: .point, fills: \.subjectPoint, "Keep only the subject at this point, in fractions."),
            Flag(
                "--background", takes: .backdrop, sets: \.lift.background,
                "What lies behind the subjects: `transparent`; the photo's own background as `blur`, `dim` or "
                    + "`grey`; or a colour such as `white` or `'#1a2b3c'`. Default: `transparent`."),
            Flag("--background-photo", takes: .photo, sets: \.lift.background, "Put the subjects over another photo."),
            Flag("--trim", sets: \.lift.cropsToSubjects, "Cut the picture down to the subjects."),
        ])
}

extension Run {
    fileprivate func liftPeople(inVideo item: Item, options: LiftOptions, progress: JobProgress.Handler?) async throws
        -> Report
    {
        var notes: [String] = []
        for url in item.urls {
            notes += try await studio.liftPeople(
                inVideo: item.input.url, to: url, options: options, encoding: settings.output.video, progress: progress
            ).notes
        }
        guard settings.printsJSON else { return Report(files: item.urls, notes: notes) }
        let lines = try ResultLines(for: item.input, settings: settings)
        let frames = studio.people(inVideo: item.input.url, region: options.region, progress: progress)
        try await frames.printEach { lines.line(for: $0.bounds, at: ResultLines.Place(frame: $0.frame, time: $0.time)) }
        return Report(files: item.urls, notes: notes + frames.notes.filter { !notes.contains($0) })
    }
}

extension Settings {
    fileprivate var liftOptions: LiftOptions {
        get throws {
            if liftsMask, liftsInstances { throw RostrumError.usage("Give --mask or --instances, not both.") }
            if subjectPoint != nil, !subjectNumbers.isEmpty {
                throw RostrumError.usage("Give --subject or --at, not both.")
            }
            var options = lift
            (options.quality, options.overwrite, options.region) = (quality, output.overwrite, region)
            options.product = liftsMask ? .mask : liftsInstances ? .instanceMap : .cutOut
            if let subjectPoint { options.selection = .at(subjectPoint) }
            if !subjectNumbers.isEmpty { options.selection = .numbers(Set(subjectNumbers)) }
            return options
        }
    }
}

extension ValueKind<LiftOptions.Background> {
    private static let named: [String: Value] = [
        "transparent": .transparent, "blur": .blur, "dim": .dim, "grey": .grey, "gray": .grey,
    ]

    fileprivate static let backdrop = Self(
        "KIND|COLOUR", "transparent, blur, dim, grey, or a colour such as white or '#1a2b3c'",
        completion: .words(["transparent", "blur", "dim", "grey", "white", "black"])
    ) { named[$0.lowercased()] ?? Colour($0).map { .plain($0) } }

    fileprivate static let photo = Self(syntax: ValueKind<URL>.file.syntax) { text in
        ValueKind<URL>.file.read(text).map { .photo(.file($0)) }
    }
}

extension ResultLines {
    fileprivate func line(for subjects: [FractionRect], at place: Place? = nil) -> String {
        line(at: place, plain: subjects.map(\.plain)) {
            let boxes = subjects.enumerated().map { JSON(fields: [("id", JSON($0 + 1))] + $1.fields) }
            return [("subjects", JSON(boxes))]
        }
    }
}
