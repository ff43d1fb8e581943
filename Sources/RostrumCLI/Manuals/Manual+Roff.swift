extension Manual {
    /// The text of `rostrum.1`.
    static var manPage: String {
        let opening = [
            ".TH ROSTRUM 1 \"\" \"rostrum \(Program.version)\"", ".nh", ".ad l",
            ".SH NAME", "rostrum \\- \(Program.summary)",
            ".SH SYNOPSIS", roff("`rostrum` COMMAND [ARGUMENTS] [FLAGS]"),
            ".SH COMMANDS",
        ]
        return (opening + blocks.flatMap(roff)).joined(separator: "\n")
    }

    private static func roff(_ block: Block) -> [String] {
        switch block {
        case .heading(let title): [".SH " + title.uppercased()]
        case .subheading(let title): [".SS " + title]
        case .paragraph(let text): [".PP", roff(text)]
        case .code(let lines): [".PP", ".RS 4", ".nf"] + lines.map(roff) + [".fi", ".RE"]
        case .table(_, let entries): entries.flatMap { [".TP", roff("`\($0.term)`"), roff($0.meaning)] }
        }
    }

    /// One line of text, which `\&` keeps from being read as a request if it begins with a point.
    private static func roff(_ text: String) -> String {
        let escaped = text.replacing("\\", with: "\\e").replacing("-", with: "\\-").replacing("'", with: "\\(aq")
        let pieces = escaped.split(separator: "`", omittingEmptySubsequences: false).enumerated()
        return "\\&"
            + pieces.map { $0.offset.isMultiple(of: 2) ? String($0.element) : "\\fB\($0.element)\\fR" }.joined()
    }
}
