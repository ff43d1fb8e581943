/// The whole reference as a list of blocks, from which the man page and `docs/commands.md` are both set.
enum Manual {
    /// In prose, `backticks` mark what is typed.
    enum Block {
        case heading(String)
        case subheading(String)
        case paragraph(String)
        case code([String])
        case table(heading: String, entries: [(term: String, meaning: String)])
    }

    static var blocks: [Block] {
        let commands = Program.commands
        var blocks: [Block] = [.table(heading: "Command", entries: commands.map { ($0.name, $0.summary + ".") })]
        blocks += commands.flatMap(blocks(for:))
        blocks.append(.heading("Shared flags"))
        for group in sharedGroups { blocks += [.subheading(group.title), table(of: group.flags)] }
        for topic in Topic.all {
            blocks += [.heading(topic.title)] + topic.paragraphs.map(Block.paragraph)
            if !topic.entries.isEmpty { blocks.append(.table(heading: topic.title, entries: topic.entries)) }
        }
        return blocks
    }

    /// The groups that several commands take, which are listed only once.
    private static let sharedGroups: [FlagGroup] = {
        let all = Program.commands.flatMap(\.groups)
        var seen: Set<String> = []
        return all.filter { group in all.count { $0.title == group.title } > 1 && seen.insert(group.title).inserted }
    }()

    private static func blocks(for command: Command) -> [Block] {
        let shared = command.groups.map(\.title).filter(sharedGroups.map(\.title).contains)
        let own = command.groups.filter { !shared.contains($0.title) }.flatMap(\.flags)
        var blocks: [Block] = [.heading(command.name), .code([command.usage])]
        blocks += command.discussion.map(Block.paragraph)
        blocks.append(.code(command.examples.flatMap { ["# " + $0.purpose, command.line(for: $0)] }))
        if !own.isEmpty { blocks.append(table(of: own)) }
        if !shared.isEmpty { blocks.append(.paragraph("Shared flags: \(shared.joined(separator: "; ")).")) }
        return blocks
    }

    private static func table(of flags: [Flag]) -> Block {
        .table(heading: "Flag", entries: flags.map { ($0.signature, $0.help) })
    }
}
