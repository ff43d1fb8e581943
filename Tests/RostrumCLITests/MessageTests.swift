import Foundation
import Rostrum
import RostrumCLI
import Testing

@Suite struct MessageTests {
    /// The targets that are programs, and so may speak of flags.
    private static let programs: Set<String> = ["RostrumCLI"]

    private static func namesFlag(_ text: some StringProtocol) -> Bool {
        String(text).contains(#/[ '"`(](--[a-z]{2}|-o )|'rostrum [a-z]/#)
    }

    @Test func noLibraryTargetNamesAFlag() throws {
        let sources = Tool.root.appendingPathComponent("Sources")
        let paths = try FileManager.default.subpathsOfDirectory(atPath: sources.path).filter {
            $0.hasPrefix("Rostrum") && $0.hasSuffix(".swift")
                && !Self.programs.contains(String($0.prefix { $0 != "/" }))
        }
        #expect(paths.count > 100)
        for path in paths {
            let lines = try String(contentsOf: sources.appendingPathComponent(path), encoding: .utf8).split(
                separator: "\n")
            for line in lines where (line.contains("-") || line.contains("'rostrum")) && Self.namesFlag(line) {
                Issue.record("\(path) names a flag; end the message with a Remedy: \(line)")
            }
        }
    }

    @Test(arguments: Remedy.allCases)
    func theCommandWordsEachRemedyWithItsFlags(remedy: Remedy) {
        let said = "Cannot read 'a': it is wrong; \(remedy).".withFlags
        #expect(said == "Cannot read 'a': it is wrong; \(remedy.inFlags).")
        #expect(Self.namesFlag(said))
        for flag in said.matches(of: #/--[a-z-]+/#) { #expect(Self.manual.contains("`\(flag.0)")) }
    }

    @Test func aFilesNameIsNotReworded() {
        let error = RostrumError.reading(
            URL(fileURLWithPath: "/a; \(Remedy.fetchModel)"), cause: "it is empty", remedy: "make it again")
        #expect(error.description.withFlags == error.description)
    }

    private static let manual: String =
        (try? String(contentsOf: Tool.root.appendingPathComponent("docs/commands.md"), encoding: .utf8)) ?? ""
}
