import Foundation
import Rostrum

/// The `rostrum` command: parses, calls the library and prints.
@main
enum Program {
    static let version: String = "0.1.0"
    static let summary: String = "a virtual camera that follows what people look at"
    static let commands: [Command] = [
        .reframe, .slideshow, .render, .saliency, .crop, .lift, .detect, .classify, .read, .track, .similar, .fetch,
        .completions,
        .manual,
    ]

    static func main() async {
        let words = Array(CommandLine.arguments.dropFirst())
        let status = await Signals.cancelling { await run(words) }
        exit(status.rawValue)
    }

    private static func run(_ words: [String]) async -> ExitStatus {
        guard !words.isEmpty else {
            for line in Help.overview.components(separatedBy: "\n") { Console.shared.tell(line) }
            return .wrongUsage
        }
        do {
            switch try Request(words) {
            case .text(let text): try Console.shared.print(text)
            case .run(let command, let settings): try await command.run(Run(settings))
            }
            return .done
        } catch {
            return explain(error, command: commands.first { $0.name == words.first })
        }
    }

    private static func explain(_ error: any Error, command: Command?) -> ExitStatus {
        let status = ExitStatus(error)
        switch error {
        case is AlreadyReported: break
        case is CancellationError: Console.shared.tell("Interrupted.")
        default: Console.shared.complain(error)
        }
        if status == .wrongUsage { Console.shared.tell("See 'rostrum \(command.map { $0.name + " " } ?? "")--help'.") }
        return status
    }
}
