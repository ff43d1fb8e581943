import Foundation

/// What `--help` prints.
enum Help {
    private static let width = 80

    static var overview: String {
        let examples = Program.commands.prefix(3).map { "  " + $0.line(for: $0.examples[0]) }
        let blocks: [[String]] = [
            ["rostrum: \(Program.summary)"],
            ["Usage: rostrum COMMAND [ARGUMENTS] [FLAGS]"],
            ["Commands:"] + Program.commands.flatMap { entry($0.name, $0.summary, column: 15) },
            ["Examples:"] + examples,
            ["'rostrum COMMAND --help' lists a command's flags.", "'rostrum --version' prints the version."],
        ]
        return joined(blocks)
    }

    static func page(for command: Command) -> String {
        var blocks: [[String]] = [[command.summary + "."], ["Usage: " + command.usage]]
        blocks += command.discussion.map { plain($0).wrapped(to: width) }
        blocks.append(["Examples:"] + command.examples.flatMap { ["  # " + $0.purpose, "  " + command.line(for: $0)] })
        for group in command.groups {
            blocks.append([group.title + ":"] + group.flags.flatMap { entry($0.signature, $0.help, column: 26) })
        }
        return joined(blocks)
    }

    /// The text without the marks that the manuals turn into type.
    static func plain(_ text: String) -> String { text.filter { $0 != "`" } }

    private static func joined(_ blocks: [[String]]) -> String {
        blocks.map { $0.joined(separator: "\n") }.joined(separator: "\n\n")
    }

    /// A term with its meaning beside it, or beneath it when the term is long.
    private static func entry(_ term: String, _ meaning: String, column: Int) -> [String] {
        let indent = String(repeating: " ", count: column)
        let lines: [String] = plain(meaning).wrapped(to: width - column).map { indent + $0 }
        let lead: String = "  " + term
        guard lead.count + 2 <= column, let first = lines.first else { return [lead] + lines }
        let opening: String = lead + String(first.dropFirst(lead.count))
        return [opening] + Array(lines.dropFirst())
    }
}
