import Foundation

/// One Markdown page of the manual.
struct ManualPage {
    let url: URL
    private let text: String

    /// The README, the pages of docs, the samples' guide and the reference's front page.
    static func all() throws -> [ManualPage] {
        try ["", "docs", "samples", "Sources/Rostrum/Rostrum.docc"].flatMap { name in
            let folder = Tool.root.appendingPathComponent(name)
            let files = try FileManager.default.contentsOfDirectory(at: folder, includingPropertiesForKeys: nil)
            return try files.filter { $0.pathExtension == "md" }.map { try ManualPage($0) }
        }
    }

    init(_ url: URL) throws {
        self.url = url
        text = try String(contentsOf: url, encoding: .utf8)
    }

    var name: String { url.lastPathComponent }

    /// The lines of each fenced block in a language.
    func blocks(in language: String) -> [[String]] {
        let fenced = pieces(fenced: true).map { $0.components(separatedBy: "\n") }
        return fenced.filter { $0.first == language }.map { Array($0.dropFirst()) }
    }

    /// Where the links and pictures point, other than to the web.
    var relativeLinks: [String] {
        let links = prose.matches(of: #/(?:\]\(|src=")([^)"\s]+)/#).map { String($0.1) }
        return links.filter { !$0.contains("://") }
    }

    /// The names by which links reach the headings.
    var anchors: [String] {
        prose.components(separatedBy: "\n").filter { $0.hasPrefix("#") }.map { line in
            let title: String = line.drop { $0 == "#" || $0 == " " }.lowercased()
            let kept: String = title.filter { $0.isLetter || $0.isNumber || " -_".contains($0) }
            return kept.replacingOccurrences(of: " ", with: "-")
        }
    }

    private var prose: String { pieces(fenced: false).joined() }

    /// Fences part the text into pieces that lie outside and inside a block by turns.
    private func pieces(fenced: Bool) -> [String] {
        let pieces: [String] = text.components(separatedBy: "```")
        return stride(from: fenced ? 1 : 0, to: pieces.count, by: 2).map { pieces[$0] }
    }
}
