extension Command {
    static let completions = Command(
        name: "completions",
        summary: "Print a shell's completion script",
        operands: Operands(usage: "bash|zsh|fish", count: 1...1, completion: .words(["bash", "zsh", "fish"])),
        discussion: ["`make install` and the Debian package put these where each shell finds them."],
        examples: [Example("Complete commands and flags in bash", "bash > rostrum.bash")]
    ) { run in
        switch run.settings.operands[0] {
        case "bash": try Console.shared.print(Completions.bash)
        case "zsh": try Console.shared.print(Completions.zsh)
        default: try Console.shared.print(Completions.fish)
        }
    }

    static let manual = Command(
        name: "manual",
        summary: "Print the reference for every command",
        operands: Operands(usage: "[markdown|man]", count: 0...1, completion: .words(["markdown", "man"])),
        discussion: ["Prints this reference as Markdown, or as a man page."],
        examples: [Example("Write the man page", "man > rostrum.1")]
    ) { run in
        try Console.shared.print(run.settings.operands == ["man"] ? Manual.manPage : Manual.markdown)
    }
}
