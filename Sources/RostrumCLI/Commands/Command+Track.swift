import Foundation
import Rostrum

extension Command {
    static let track = Command(
        name: "track",
        summary: "Give one object's box in every frame of a video",
        operands: Operands(usage: "VIDEO --box X,Y,W,H@TIME", count: 1...1),
        discussion: [
            """
            Follows the object that is in the box at the given time, before and after that time. Each frame's line \
            has its box in fractions and a confidence, and says when it is hidden.
            """
        ],
        groups: [
            FlagGroup(
                "Object",
                [Flag("--box", takes: .sighting, fills: \.sighting, "Where the object is at one time, in fractions.")]),
            .region, .results, .engine, .weights, .running,
        ],
        examples: [Example("Follow a dog that is left of centre at 2 s", "walk.mp4 --box 0.2,0.4,0.2,0.3@2 --json")]
    ) { run in
        guard let sighting = run.settings.sighting else {
            throw RostrumError.usage("track needs to be shown the object, as in --box 0.2,0.4,0.2,0.3@2.")
        }
        try await Batch(run: run, items: [Item(input: Input(media: run.settings.operands[0]))]).perform {
            item, progress in
            let lines = try ResultLines(for: item.input, settings: run.settings)
            let frames = run.studio.track(
                sighting.box, at: sighting.time, inVideo: item.input.url, region: run.settings.region,
                progress: progress)
            try await frames.printEach { frame in
                let plain = frame.isVisible ? frame.box.plain(confidence: frame.confidence) : "hidden"
                return lines.line(at: ResultLines.Place(frame: frame.frame, time: frame.time), plain: [plain]) {
                    frame.box.fields + [("confidence", JSON(frame.confidence)), ("visible", JSON(frame.isVisible))]
                }
            }
            return Report(notes: frames.notes)
        }
    }
}

/// What `--box` takes.
struct Sighting: Sendable {
    let box: FractionRect
    let time: Double
}

extension ValueKind<Sighting> {
    fileprivate static let sighting = Self("X,Y,W,H@TIME", "a box in fractions and a time, such as 0.2,0.4,0.2,0.3@2") {
        guard let (box, when) = ValueKind<FractionRect>.box.readTimed($0) else { return nil }
        return Double(clockTime: when).map { Sighting(box: box, time: $0) }
    }
}
