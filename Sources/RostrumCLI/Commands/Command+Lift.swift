import Foundation
import Rostrum

extension Command {
    static let lift = Command(
        name: "lift",
        summary: "Lift the subjects of photos from their background",
        operands: Operands(usage: "PHOTO...|DIR"),
        discussion: [
            """
            Writes the subjects on transparency at the photo's size, or over another background, or as a mask. \
            Subjects count from 1, largest first. `--json` prints their bounds in fractions, and then a picture is \
            written only if `-o` is given.
            """
        ],
        groups: [subjects, .region, .files, .pictures, .results, .weights, .running],
        examples: [
            Example("Write dog.lifted.png", "dog.jpg"),
            Example("Write a mask for each photo in a folder", "photos/ --mask -o masks/"),
            Example("Keep only what is at the left, over white", "pair.jpg --at 0.3,0.5 --background white -o one.jpg"),
        ]
    ) { run in
        let (settings, options) = (run.settings, try run.settings.liftOptions)
        let tag = settings.liftsMask ? "mask" : settings.liftsInstances ? "instances" : "lifted"
        let names = OutputNames(settings: settings, tag: tag, writesByDefault: !settings.printsJSON) { _ in "png" }
        let inputs = settings.inputs(.photos).map(\.refusingVideo)
        try await Batch(run: run, items: names.plan(inputs)).perform { item, progress in
            let found =
                if let first = item.urls.first {
                    try await run.studio.lift(item.input.url, to: first, options: options, progress: progress)
                } else {
                    try await run.studio.subjects(in: item.input.url, region: options.region, progress: progress)
                }
            for url in item.urls.dropFirst() { try await run.studio.lift(found, to: url, options: options) }
            let line = try ResultLines(for: item.input, settings: settings).line(for: found)
            return Report(
                results: settings.printsJSON ? [line] : [], files: item.urls,
                notes: found.bounds.isEmpty ? ["There is no subject in '\(item.input.name)'."] : [])
        }
    }

    private static let subjects = FlagGroup(
        "Subjects",
        [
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
    fileprivate func line(for subjects: Subjects) -> String {
        line(plain: subjects.bounds.map(\.plain)) {
            let boxes = subjects.bounds.enumerated().map { JSON(fields: [("id", JSON($0 + 1))] + $1.fields) }
            return [("subjects", JSON(boxes))]
        }
    }
}
