import Foundation
import Rostrum

/// Shares the time among the parsers, in rounds that each have a process and a seed of their own.
struct Campaign {
    let parsers: [Parser]
    /// Where the inputs that fail are left.
    let folder: URL

    private struct Tally {
        var (inputs, accepted, failures, rounds): (Int, Int, Int, Int) = (0, 0, 0, 0)
        var seconds: Double = 0
    }

    /// A round ends after this many seconds or inputs.
    private static let longestRound: (seconds: Int, inputs: Int) = (60, 20_000)
    /// A parser that has failed this often is given no more time.
    private static let mostFailures: Int = 5

    /// Prints each failure as it is found, and then what was tried. Returns whether nothing failed.
    func run(seed: Int, seconds: Int, inputs: Int) throws -> Bool {
        let end = Date.now.addingTimeInterval(Double(seconds))
        let share = (seconds / parsers.count).clamped(to: 1...Self.longestRound.seconds)
        var tallies = [Tally](repeating: Tally(), count: parsers.count)
        while Date.now < end {
            let open = tallies.indices.filter {
                tallies[$0].inputs < inputs && tallies[$0].failures < Self.mostFailures
            }
            guard let next = open.min(by: { tallies[$0].seconds < tallies[$1].seconds }) else { break }
            try play(
                parsers[next], seed: seed + tallies[next].rounds,
                seconds: min(share, Int(end.timeIntervalSinceNow.rounded(.up))),
                inputs: min(inputs - tallies[next].inputs, Self.longestRound.inputs), tally: &tallies[next])
        }
        for (parser, tally) in zip(parsers, tallies) {
            print("\(parser.name): \(tally.inputs) inputs, \(tally.accepted) accepted, \(tally.failures) failed")
        }
        return tallies.allSatisfy { $0.failures == 0 }
    }

    private func play(_ parser: Parser, seed: Int, seconds: Int, inputs: Int, tally: inout Tally) throws {
        let round = try Round(parser: parser, folder: folder.appending(path: "round-\(UUID())"))
        defer { try? FileManager.default.removeItem(at: round.folder) }
        let (process, started, log) = (Process(), Date.now, round.folder.appending(path: "log"))
        try Data().write(to: log)
        process.executableURL = Bundle.main.executableURL
        process.arguments = ["round", round.folder.path, "\(seed)", "\(seconds)", "\(inputs)", parser.name]
        process.standardError = try FileHandle(forWritingTo: log)
        try process.run()
        process.waitUntilExit()
        let progress = round.progress
        (tally.inputs, tally.accepted) = (tally.inputs + progress.inputs, tally.accepted + progress.accepted)
        (tally.rounds, tally.seconds) = (tally.rounds + 1, tally.seconds - started.timeIntervalSinceNow)
        guard process.terminationStatus != 0 else { return }
        tally.failures += 1
        let kept = folder.appending(path: "\(parser.name)-seed-\(seed)-input-\(progress.inputs)")
        try Data(contentsOf: log).write(to: kept.appendingPathExtension("log"))
        try Data(contentsOf: round.input).write(to: kept)
        let isSignalled = process.terminationReason == .uncaughtSignal
        let hung = Round.timeSignals.contains(process.terminationStatus)
        print("\(parser.name) \(!isSignalled ? "went wrong" : hung ? "hung" : "crashed") on \(kept.path)")
        fflush(nil)
    }
}
