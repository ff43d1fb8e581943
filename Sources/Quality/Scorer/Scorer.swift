import Foundation
import RostrumCamera

/// Scores the camera on labelled clips, and fits its weights to them. `make quality` and `make fit` run it.
@main enum Scorer {
    private static let usage = """
        Scorer videos CORPUS...                     list the labelled videos
        Scorer score RECORDINGS BOUNDS CORPUS...    print the figures, and fail if one is past the file BOUNDS
        Scorer explain RECORDINGS CORPUS...         print each clip's figures, and why its wrong moments are wrong
        Scorer fit RECORDINGS TABLE CORPUS...       fit the weights, and write them into the file TABLE
        A weight can be tried at another value by naming it in the variable TRY, as in TRY="turning=0.1 jerk=0.01".
        """

    /// The delay of the live camera that is scored, which is the one that users get.
    private static let delay: Double = 2

    static func main() {
        do {
            try run(
                CommandLine.arguments.dropFirst().first ?? "",
                CommandLine.arguments.dropFirst(2).map { URL(filePath: $0) })
        } catch {
            FileHandle.standardError.write(Data("\(error)\n".utf8))
            exit(1)
        }
    }

    private static func tried() throws -> Weights {
        try (ProcessInfo.processInfo.environment["TRY"] ?? "").split(separator: " ").reduce(into: .standard) {
            weights, pair in
            let words = pair.split(separator: "=")
            guard words.count == 2, let weight = Weight.allCases.first(where: { "\($0)" == words[0] }),
                let value = Double(words[1])
            else { throw RostrumError(.invalidOption, "'\(pair)' sets no weight; give one such as turning=0.1.") }
            weights[weight] = value
        }
    }

    private static func run(_ task: String, _ paths: [URL]) throws {
        func clips(after count: Int) throws -> [LabelledClip] {
            try LabelledClip.load(from: Array(paths[count...]), recordings: paths[0])
        }
        func figures(of clips: [LabelledClip], _ weights: Weights) throws -> Figures {
            try Figures(adding: clips.concurrentMap { Figures(of: $0, weights: weights) })
        }
        let weights = try tried()
        switch (task, paths.count) {
        case ("videos", 1...):
            for video in try Set(LabelledClip.find(in: paths).map(\.video.path)).sorted() { print(video) }
        case ("score", 3...):
            let clips = try clips(after: 2)
            let live = try clips.concurrentMap { Figures(live: $0, delay: delay, weights: weights) }
            let figures = try Figures(adding: live + [figures(of: clips, weights)])
            print(figures.text)
            let bounds = try FileHandle(forReadingFrom: paths[1]).readToEnd() ?? Data()
            let shortfalls = figures.shortfalls(from: String(decoding: bounds, as: UTF8.self))
            guard shortfalls.isEmpty else { throw RostrumError(.invalidOption, shortfalls.joined(separator: "\n")) }
        case ("explain", 2...):
            let lines = try clips(after: 1).concurrentMap {
                let both = [Figures(of: $0, weights: weights), Figures(live: $0, delay: delay, weights: weights)]
                return ["\($0.name) \(Figures(adding: both).text)"] + $0.explanation(weights: weights)
            }
            print(lines.joined().joined(separator: "\n"))
        case ("fit", 3...):
            let clips = try clips(after: 2)
            let (fitted, crossValidated) = try Fitting.fit(to: clips, from: weights)
            try Fitting.table(String(contentsOf: paths[1], encoding: .utf8), rewrittenWith: fitted)
                .write(to: paths[1], atomically: true, encoding: .utf8)
            print("cross-validated: \(crossValidated.text)\nfitted: \(try figures(of: clips, fitted).text)")
        default:
            throw RostrumError(.invalidOption, usage)
        }
    }
}
