import Foundation
import Rostrum

/// What a command line asks for. Reading one touches no file.
enum Request {
    /// Help, or the version.
    case text(String)
    case run(Command, Settings)

    static let helpSpellings: [String] = ["-h", "--help"]

    init(_ words: [String]) throws {
        let (first, rest, beforeFiles) = (words.first ?? "", words.dropFirst(), words.prefix { $0 != "--" })
        if beforeFiles.contains("--version") {
            self = .text("rostrum \(Program.version)")
        } else if (["help"] + Self.helpSpellings).contains(first) {
            self = .text(try rest.first.map { Help.page(for: try Self.command(named: $0)) } ?? Help.overview)
        } else {
            let command = try Self.command(named: first)
            let asksForHelp = beforeFiles.contains(where: Self.helpSpellings.contains)
            self = asksForHelp ? .text(Help.page(for: command)) : .run(command, try Parser.read(rest, for: command))
        }
    }

    private static func command(named word: String) throws -> Command {
        if let command = Program.commands.first(where: { $0.name == word }) { return command }
        let names = Program.commands.map(\.name)
        let advice =
            word.suggestion(from: names + ["help", "--help", "--version"])
            ?? "begin with \(names.listed(with: "or"))."
        throw RostrumError.usage("'\(word)' is not a command; \(advice)")
    }
}

/// Reads a command line without acting on it.
///
/// - Throws: ``RostrumError`` for a line that would be refused as wrong usage before any file is looked at.
package func checkUsage(_ words: [String]) throws {
    guard case .run(_, let settings) = try Request(words) else { return }
    _ = (try Run(settings), try settings.span, settings.shapes)
}
