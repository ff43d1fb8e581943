import Foundation
import Rostrum
import RostrumCLI
import Testing

@Suite struct UsageTests {
    private static let mistakes: [(line: String, message: String)] = [
        ("refram a.mp4", "'refram' is not a command; did you mean 'reframe'?"),
        ("reframe", "reframe needs VIDEO...|DIR, as in 'rostrum reframe talk.mp4 --aspect 9:16'."),
        ("reframe a.mp4 --apsect 1:1", "reframe has no flag '--apsect'; did you mean '--aspect'?"),
        ("reframe a.mp4 --aspect-ratio 1:1", "reframe has no flag '--aspect-ratio'; did you mean '--aspect'?"),
        ("reframe a.mp4 --over", "reframe has no flag '--over'; did you mean '--overwrite'?"),
        ("reframe -zzz.mp4", "reframe has no flag '-zzz.mp4'; if it is a file's name, put -- before it."),
        ("reframe a.mp4 --source b", "reframe has no flag '--source'; it belongs to render."),
        ("reframe a.mp4 --layout tall", "--layout takes auto, crop, fit or split, not 'tall'."),
        ("reframe a.mp4 --size 0x10", "--size takes a size such as 1080x1920, or native, not '0x10'."),
        ("reframe a.mp4 --crf nan", "--crf takes a number from 0 to 63, not 'nan'."),
        ("reframe a.mp4 --crf 0x10", "--crf takes a number from 0 to 63, not '0x10'."),
        ("reframe a.mp4 --threads 0", "--threads takes a whole number from 1 to 1024, not '0'."),
        ("reframe a.mp4 -o --overwrite", "--output needs the name of a file or folder."),
        ("reframe a.mp4 --overwrite=no", "--overwrite takes no value."),
        ("reframe a.mp4 --start 1:00 --end 30", "--end 0:30.0 is not after the start at 1:00.0."),
        (
            "reframe a.mp4 --start 0 --end 2 --start=10 --end 12",
            "--start takes one value, but is given twice; keep one, or run once for each."
        ),
        (
            "lift a.jpg --background white --background-photo b.jpg",
            "Give --background or --background-photo, not both."
        ),
        ("render a.json b.json", "'b.json' is one argument too many for 'rostrum render TRACK.json [FLAGS]'."),
        ("completions csh", "completions takes bash, zsh or fish, not 'csh'."),
    ]

    @Test(arguments: mistakes)
    func aMistakeIsNamedWithItsRemedy(line: String, message: String) {
        let error = refusal { try checkUsage(line.split(separator: " ").map(String.init)) }
        #expect(error?.description == message)
        #expect(error?.kind == .invalidOption)
    }

    @Test func wrongUsageExits64AndPrintsNoResult() throws {
        let result = try Scratch().shell("rostrum render --nonsense")
        #expect(result.status == 64)
        #expect(result.text.isEmpty)
        #expect(result.errors.hasSuffix("See 'rostrum render --help'.\n"))
    }

    @Test func helpWinsOverAnyMistake() throws {
        let result = try Scratch().shell("rostrum render --nonsense --help")
        #expect(result.status == 0)
        #expect(result.text.contains("Usage: rostrum render TRACK.json [FLAGS]"))
    }

    @Test func randomLinesAreReadOrRefusedAsWrongUsage() throws {
        let manual = String(decoding: try Tool.output(of: [Tool.rostrum, "manual"]), as: UTF8.self)
        let flags = manual.matches(of: #/--[a-z-]+/#).map { String($0.0) }
        let commands = manual.matches(of: #/\n\| `([a-z]+)` /#).map { String($0.1) }
        let pieces = [
            "", "0", "1", "0.5", "-1", "9:16", "1e308", "nan", "inf", "99999999999999999999", "2147483647", "x", ":",
            ",", "@", "-", "--", "=", "/", "native", "0.5,0.5@", "{name}", "\u{301}", "٣", "\n", "a.mp4",
        ]
        var random = SeededRandom(seed: 8)
        func pick(_ words: [String]) -> String { words.randomElement(using: &random) ?? "" }
        var accepted = 0
        for round in 0..<4000 {
            var words = [pick(commands), "a.mp4"]
            for _ in 0...round % 3 {
                let value = (0...round % 4).map { _ in pick(pieces) }.joined()
                words += round % 5 == 0 ? [pick(flags) + "=" + value] : [pick(flags), value]
            }
            do {
                try checkUsage(words)
                accepted += 1
            } catch let error as RostrumError {
                #expect(error.kind == .invalidOption, "\(words)")
            }
        }
        #expect((50..<3950).contains(accepted), "The lines must reach both the readers and the refusals.")
    }
}
