import Foundation
import Testing

@Suite struct ManualTests {
    private func published() throws -> String {
        try String(contentsOf: Tool.root.appendingPathComponent("docs/commands.md"), encoding: .utf8)
    }

    @Test func theReferenceInDocsIsCurrent() throws {
        let isCurrent = try Scratch().shell("rostrum manual").text == published()
        #expect(isCurrent, "Run 'make docs'.")
    }

    @Test func theManPageSetsWithoutWarnings() throws {
        let result = try Scratch().shell("rostrum manual man | groff -man -ww -Tascii -P-cbou")
        #expect(result.errors.isEmpty)
        #expect(result.text.contains("--aspect RATIO"))
    }

    @Test(arguments: [("ref", "reframe"), ("reframe --layo", "--layout"), ("reframe a.mp4 --layout sp", "split")])
    func shellsComplete(typed: String, offered: String) throws {
        let scratch = try Scratch()
        let bash = """
            source <(rostrum completions bash); COMP_WORDS=(rostrum \(typed)); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
            _rostrum rostrum "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}"
            """
        #expect(try scratch.shell(bash).text == offered + "\n")
        let fish =
            "HOME=$PWD fish -N -c 'rostrum completions fish | source; complete -C \"rostrum \(typed)\"' | cut -f1"
        #expect(try scratch.shell(fish).text == offered + "\n")
    }

    @Test func zshReadsItsCompletions() throws {
        let result = try Scratch().shell("rostrum completions zsh > _rostrum && zsh -n _rostrum")
        #expect(result.status == 0, "\(result.errors)")
    }
}
