import Foundation
import Testing

/// The program behind `make fuzz`.
@Suite struct FuzzTests {
    private let scratch: Scratch

    init() throws { scratch = try Scratch() }

    @Test func noParserCrashesOrHangsInAShortRun() throws {
        let run = try scratch.shell("Fuzzer run . 1 3000 200")
        let lines = run.text.split(separator: "\n")
        #expect(run.status == 0 && scratch.contents.isEmpty, "\(run.text)")
        #expect(lines.count >= 11 && lines.allSatisfy { $0.contains(": 200 inputs") && !$0.contains(" 0 accepted") })
    }

    @Test func aCrashLeavesItsSeedAndAnInputThatRepeatsIt() throws {
        let run = try scratch.shell("Fuzzer run . 7 3000 2 crash-drill")
        #expect(run.status == 1 && run.text.contains("crash-drill crashed on"))
        #expect(scratch.contents == ["crash-drill-seed-7-input-2", "crash-drill-seed-7-input-2.log"])
        #expect(try scratch.shell("Fuzzer try crash-drill crash-drill-seed-7-input-2; echo $?").text == "137\n")
        let again = "Fuzzer run again 7 3000 2 crash-drill; cmp {.,again}/crash-drill-seed-7-input-2"
        #expect(try scratch.shell(again).status == 0)
    }

    @Test func aHangIsEnded() throws {
        let run = try scratch.shell("ulimit -c 0; Fuzzer run . 7 3000 2 hang-drill")
        #expect(run.status == 1 && run.text.contains("hang-drill hung on"))
    }
}
