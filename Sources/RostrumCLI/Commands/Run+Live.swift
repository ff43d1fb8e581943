import Foundation
import Rostrum

extension FlagGroup {
    static let live = FlagGroup(
        "Live",
        [
            Flag(
                "--live", sets: \.isLive,
                "Reframe in one pass as the video comes, from a file or, given `-`, from MPEG-TS, Matroska, FLV or NUT "
                    + "on standard input. `-o` takes video, `.ts`, `.flv` and `.nut` too, and `.csv`; `-o -` writes "
                    + "MPEG-TS to standard output."),
            Flag(
                "--delay", takes: .number("SECONDS", in: 0...10), fills: \.delay,
                "How long after it came a live frame may leave. The camera sees nearly that far ahead. Default: `2`."),
        ])
}

extension Settings {
    /// Refuses what only `--live` can do when that is not given, and what it cannot do when it is.
    func checkLive() throws {
        guard isLive else {
            if delay != nil { throw RostrumError.usage("--delay is for a live stream; add --live.") }
            guard operands.contains("-") || outputNames.contains("-") else { return }
            throw RostrumError.usage("Only a live reframe reads or writes a pipe; add --live, or name a file.")
        }
        let unmet: KeyValuePairs<String, Bool> = [
            "--style documentary": reframe.style != .steady, "--follow": !followed.isEmpty,
            "--start": start != nil, "--end": end != nil, "--part": !parts.isEmpty, "--cover": cover != nil,
            "--captions": captionsName != nil,
        ]
        if let flag = unmet.first(where: \.value)?.key {
            throw RostrumError.usage("\(flag) needs the whole of a video; give it or --live, not both.")
        }
        if operands.contains("-"), outputNames.isEmpty {
            throw RostrumError.usage("A stream has no name to give its output; add -o FILE, or -o - for a pipe.")
        }
        if outputNames.contains("-"), shapes.count > 1 {
            throw RostrumError.usage("Standard output carries one shape; ask for one, or write files.")
        }
    }
}

extension Run {
    /// Reframes each input as a stream.
    func reframeLive(names: OutputNames) async throws {
        @Sendable func reframe(_ input: URL, to destinations: [Destination]) async throws -> Report {
            let outcome = try await studio.reframeLive(
                input, to: destinations, delay: settings.delay ?? Studio.usualDelay, options: settings.reframe,
                output: settings.output)
            return Report(files: outcome.files.filter { !$0.isPipe }, notes: outcome.notes)
        }
        let inputs = settings.operands.map(Input.init(stream:))
        let input = inputs[0]
        guard inputs.contains(where: \.url.isPipe) || names.destinations(for: input).contains(where: \.url.isPipe)
        else {
            return try await Batch(run: self, items: names.plan(settings.inputs(.videos))).perform { item, _ in
                try await reframe(item.input.url, to: item.destinations)
            }
        }
        guard inputs.count == 1 else { throw RostrumError.usage("A pipe carries one stream; give one input.") }
        try names.check(inputCount: 1)
        try show(await reframe(input.url, to: names.destinations(for: input)))
    }
}
