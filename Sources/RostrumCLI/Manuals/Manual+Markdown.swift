extension Manual {
    /// The text of `docs/commands.md`.
    static var markdown: String {
        let opening = ["<!-- Written by `make docs` from the tables in Sources/RostrumCLI. -->", "# Commands"]
        return (opening + blocks.map(markdown)).joined(separator: "\n\n")
    }

    private static func markdown(_ block: Block) -> String {
        switch block {
        case .heading(let title): return "## " + title
        case .subheading(let title): return "### " + title
        case .paragraph(let text): return text.wrapped(to: 120).joined(separator: "\n")
        case .code(let lines): return (["```sh"] + lines + ["```"]).joined(separator: "\n")
        case .table(let heading, let entries):
            let rows = entries.map { "| `\($0.term.replacing("|", with: "\\|"))` | \($0.meaning) |" }
            return (["| \(heading) | Meaning |", "|---|---|"] + rows).joined(separator: "\n")
        }
    }
}
