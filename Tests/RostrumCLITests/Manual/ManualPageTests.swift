import Foundation
import RostrumCLI
import Testing

@Suite struct ManualPageTests {
    private let pages: [ManualPage]

    init() throws { pages = try ManualPage.all() }

    @Test func everySwiftBlockIsCompiled() throws {
        let file = URL(fileURLWithPath: #filePath).deletingLastPathComponent().appendingPathComponent("Snippets.swift")
        let compiled: String = withoutLayout(try String(contentsOf: file, encoding: .utf8))
        var count = 0
        for page in pages {
            // A manifest cannot stand in Snippets.swift.
            for lines in page.blocks(in: "swift") where !lines.contains("import PackageDescription") {
                let code: String = lines.filter { !$0.hasPrefix("import ") }.joined(separator: "\n")
                let isCompiled: Bool = compiled.contains(withoutLayout(code))
                #expect(isCompiled, "Copy this block of \(page.name) into Snippets.swift:\n\(code)")
                count += 1
            }
        }
        #expect(count > 5)
    }

    @Test func everyCommandLineIsRightUsage() {
        var count = 0
        for page in pages {
            for line in page.blocks(in: "sh").joined() where line.hasPrefix("rostrum ") {
                let words: [String] = arguments(in: line)
                let isSynopsis: Bool = words.contains { $0.hasPrefix("[") || $0.contains("|") }
                if isSynopsis { continue }
                #expect(throws: Never.self, "\(page.name): \(line)") { try checkUsage(words) }
                count += 1
            }
        }
        #expect(count > 30)
    }

    @Test func everyRelativeLinkLeadsSomewhere() throws {
        var count = 0
        for page in pages {
            for link in page.relativeLinks {
                let isSound: Bool = try leadsSomewhere(link, from: page)
                #expect(isSound, "\(page.name) links to \(link).")
                count += 1
            }
        }
        #expect(count > 10)
    }

    /// Leaves out what the formatter may change: white space, and the comma that ends a wrapped list.
    private func withoutLayout(_ code: String) -> String {
        code.filter { !$0.isWhitespace }.replacingOccurrences(of: ",]", with: "]")
    }

    /// The words that a shell would hand to the command, up to any comment, pipe or redirection.
    private func arguments(in line: String) -> [String] {
        let words: [String] = line.matches(of: #/'[^']*'|"[^"]*"|\S+/#).map { String($0.0) }
        let ends: Set<String> = ["#", "|", "<", ">", "&&"]
        return words.dropFirst().prefix { !ends.contains($0) }.map { $0.trimmingCharacters(in: ["'", "\""]) }
    }

    private func leadsSomewhere(_ link: String, from page: ManualPage) throws -> Bool {
        let parts: [String] = link.components(separatedBy: "#")
        let target = parts[0].isEmpty ? page.url : page.url.deletingLastPathComponent().appendingPathComponent(parts[0])
        guard FileManager.default.fileExists(atPath: target.path) else { return false }
        return try parts.count == 1 || ManualPage(target).anchors.contains(parts[1])
    }
}
