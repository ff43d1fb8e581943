import Foundation
import Rostrum
import Synchronization

extension Command {
    static let similar = Command(
        name: "similar",
        summary: "Rank photos by how alike they are to the first",
        operands: Operands(usage: "PHOTO PHOTO...|DIR"),
        discussion: [
            """
            Prints the other photos from the nearest to the farthest. The distance is 0 for the same picture, and \
            about 1.4 for unrelated ones.
            """
        ],
        groups: [
            FlagGroup(
                "Comparing",
                [
                    Flag(
                        "--region", takes: .box, sets: \.region,
                        "Compare only this part of the first photo, in fractions.")
                ]),
            .results, .weights, .running,
        ],
        examples: [Example("Find the copies of a photo in a folder", "dog.jpg photos/")]
    ) { run in
        let inputs = run.settings.inputs(.photos).map(\.refusingVideo)
        if let fault = inputs[0].fault { throw fault }
        // A folder may hold the first photo itself.
        let others = inputs.dropFirst().filter { !$0.isFromFolder || $0.url.identity != inputs[0].url.identity }
        guard !others.isEmpty else { throw RostrumError.usage("similar needs other photos to compare with the first.") }
        let first = try await run.showingProgress(of: inputs[0].name) { display in
            try await run.studio.featurePrint(
                of: .file(inputs[0].url), region: run.settings.region, progress: display.update)
        }
        let prints = Mutex<[String: FeaturePrint]>([:])
        let batch = Batch(run: run, items: others.map { Item(input: $0) }) {
            let read = prints.withLock { known in others.compactMap { input in known[input.name].map { (input, $0) } } }
            for match in try first.ranking(read.map(\.1)) {
                try Console.shared.print(ResultLines(for: read[match.index].0, settings: run.settings).line(for: match))
            }
        }
        try await batch.perform { item, _ in
            let print = try await run.studio.featurePrint(of: item.input.url)
            prints.withLock { $0[item.input.name] = print }
            return Report()
        }
    }
}

extension ResultLines {
    fileprivate func line(for match: FeaturePrint.Match) -> String {
        line(plain: [match.distance.fixed(places: 3)]) { [("distance", JSON(match.distance))] }
    }
}
