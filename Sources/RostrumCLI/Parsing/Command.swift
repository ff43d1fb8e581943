/// One thing that `rostrum` does. The parser, the help, the manuals and the completions all read this description.
struct Command: Sendable {
    /// The words that are not flags.
    struct Operands: Sendable {
        /// As the usage line shows them, such as `VIDEO...`.
        let usage: String
        var count: ClosedRange<Int> = 1...Int.max
        var completion: Completion = .files
    }

    struct Example: Sendable {
        let purpose: String
        /// What follows the command's name.
        let arguments: String

        init(_ purpose: String, _ arguments: String) {
            (self.purpose, self.arguments) = (purpose, arguments)
        }
    }

    let name: String
    /// One line, without a full stop.
    let summary: String
    let operands: Operands
    /// Paragraphs, in which `backticks` mark what is typed.
    let discussion: [String]
    var groups: [FlagGroup] = []
    let examples: [Example]
    let run: @Sendable (Run) async throws -> Void

    var flags: [Flag] { groups.flatMap(\.flags) }

    var usage: String {
        ["rostrum", name, operands.usage, groups.isEmpty ? "" : "[FLAGS]"].filter { !$0.isEmpty }.joined(separator: " ")
    }

    func line(for example: Example) -> String {
        example.arguments.isEmpty ? "rostrum \(name)" : "rostrum \(name) \(example.arguments)"
    }
}

/// Flags that are listed under one heading.
struct FlagGroup: Sendable {
    let title: String
    let flags: [Flag]

    init(_ title: String, _ flags: [Flag]) {
        (self.title, self.flags) = (title, flags)
    }
}

/// What a shell offers for a value.
enum Completion: Sendable {
    case files, folders
    case words([String])
}
