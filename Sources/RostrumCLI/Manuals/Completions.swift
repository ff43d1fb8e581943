/// The scripts that teach each shell the commands, their flags and the values of those.
enum Completions {
    static var bash: String {
        func offer(_ completion: Completion) -> String {
            switch completion {
            case .files: "compopt -o default"
            case .folders: "compopt -o dirnames"
            case .words(let words): "words=\(quoted(words.joined(separator: " ")))"
            }
        }
        let cases = Program.commands.flatMap { command -> [String] in
            let values = command.flags.compactMap { flag in
                flag.syntax.map { syntax in
                    let patterns = flag.spellings.map { "\(command.name),\($0),*" }.joined(separator: "|")
                    return "\(patterns)) \(offer(syntax.completion)) ;;"
                }
            }
            return values + [
                "\(command.name),*,-*) \(offer(.words(command.flags.map(\.name) + ["--help"]))) ;;",
                "\(command.name),*) \(offer(command.operands.completion)) ;;",
            ]
        }
        return """
            _rostrum() {
                local command=${COMP_WORDS[1]} typed=$2 before=$3 words=
                [ "$COMP_CWORD" -gt 1 ] || command=
                [ "$before" != = ] || before=${COMP_WORDS[COMP_CWORD-2]}
                case "$command,$before,$typed" in
                    ,*|help,*) \(offer(.words(Program.commands.map(\.name) + ["help", "--help", "--version"]))) ;;
                    \(cases.joined(separator: "\n        "))
                esac
                COMPREPLY=($(compgen -W "$words" -- "$typed"))
            }
            complete -F _rostrum rostrum
            """
    }

    static var zsh: String {
        func offer(_ completion: Completion) -> String {
            switch completion {
            case .files: "_files"
            case .folders: "_files -/"
            case .words(let words): words.isEmpty ? " " : "(\(words.joined(separator: " ")))"
            }
        }
        let cases = Program.commands.map { command in
            let flags = command.flags.flatMap { flag in
                let value = flag.syntax.map { ":value:" + offer($0.completion) } ?? ""
                return flag.spellings.map { "*\($0)[\(gist(of: flag))]\(value)" }
            }
            let specifications = flags + ["--help[Show help]", "*:argument:" + offer(command.operands.completion)]
            let lines = ["\(command.name)) _arguments -S"] + specifications.map(quoted)
            return lines.joined(separator: " \\\n        ") + " ;;"
        }
        return """
            #compdef rostrum
            if (( CURRENT == 2 )); then
                local -a names=(\(Program.commands.map { quoted("\($0.name):\($0.summary)") }.joined(separator: " ")))
                _describe command names
                return
            fi
            shift words
            (( CURRENT-- ))
            case $words[1] in
                \(cases.joined(separator: "\n    "))
            esac
            """
    }

    static var fish: String {
        func offer(_ completion: Completion) -> String {
            switch completion {
            case .files: "-F"
            case .folders: "-f -a '(__fish_complete_directories)'"
            case .words(let words): "-f -a \(quoted(words.joined(separator: " ")))"
            }
        }
        let lines = Program.commands.flatMap { command -> [String] in
            let within = "-n '__fish_seen_subcommand_from \(command.name)'"
            let flags = command.flags.map { flag in
                let names = flag.spellings.map { $0.hasPrefix("--") ? "-l \($0.dropFirst(2))" : "-s \($0.dropFirst())" }
                let value = flag.syntax.map { ["-r", offer($0.completion)] } ?? []
                return ([within] + names + value + ["-d", quoted(gist(of: flag))]).joined(separator: " ")
            }
            return [
                "-n __fish_use_subcommand -f -a \(command.name) -d \(quoted(command.summary))",
                "\(within) \(offer(command.operands.completion))",
            ] + flags
        }
        return (["-s h -l help -d 'Show help'"] + lines).map { "complete -c rostrum " + $0 }.joined(separator: "\n")
    }

    /// The first clause of a flag's help.
    private static func gist(of flag: Flag) -> String {
        let sentence = Help.plain(flag.help + " ").split(separator: ". ").first ?? ""
        return String(sentence.prefix { !":;[".contains($0) })
    }

    /// One word to any of the three shells.
    private static func quoted(_ text: String) -> String { "'" + text.replacing("'", with: #"'\''"#) + "'" }
}
