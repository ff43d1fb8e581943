import Foundation

/// A text file with a line for each slide: its path, and then any of a length, a move and `@X,Y`.
struct SlideList {
    let url: URL

    func slides(job: Job) throws -> [Slide] {
        let data = try Data(document: url, limits: job.limits)
        guard let text = String(validating: data, as: UTF8.self), !data.contains(0) else {
            throw RostrumError.reading(url, cause: "it is not UTF-8 text", remedy: "save it as plain text in UTF-8")
        }
        let lines = text.trimmingPrefix("\u{FEFF}").split(omittingEmptySubsequences: false, whereSeparator: \.isNewline)
        return try lines.enumerated().compactMap { index, line in
            try job.checkpoint()
            return try slide(from: line.trimmingCharacters(in: .whitespaces), number: index + 1)
        }
    }

    private func slide(from line: String, number: Int) throws -> Slide? {
        guard !line.allSatisfy(Self.isSeparator), !line.hasPrefix("#") else { return nil }
        guard line.utf8.count <= 4096 else { throw fault(number, "is too long", remedy: "give one file on each line") }
        let (path, rest) = splitPath(from: line)
        var slide = Slide(file(path))
        var settings = String(rest.prefix { $0 != "#" })
        if let point = settings.firstMatch(of: /@\s*([0-9.]+)\s*,\s*([0-9.]+)/) {
            guard let x = Double(point.1), let y = Double(point.2), max(x, y) <= 1 else {
                throw fault(
                    number, "has the point '\(String(point.0).excerpt)'", remedy: "give fractions such as @0.3,0.25")
            }
            slide.end = FractionPoint(x: x, y: y)
            settings.replaceSubrange(point.range, with: " ")
        }
        let words = settings.lowercased().replacing(/\b(push|pull|pan)[ _](?=in|out|left|right|up|down)/) { "\($0.1)-" }
        for word in words.split(whereSeparator: { Self.isSeparator($0) || $0 == "\"" }) {
            try apply(String(word), to: &slide, number: number)
        }
        return slide
    }

    private func apply(_ word: String, to slide: inout Slide, number: Int) throws {
        if let seconds = Double(clockTime: word.hasSuffix("s") ? String(word.dropLast()) : word) {
            guard slide.duration == nil else {
                throw fault(number, "has two lengths", remedy: "write a length as 2.5 and a point as @0.3,0.25")
            }
            slide.duration = seconds
        } else if let move = SlideMove.allCases.first(where: { $0.description == word }) {
            guard slide.move == nil else { throw fault(number, "has two moves", remedy: "keep one") }
            slide.move = move
        } else {
            let names = SlideMove.allCases.map(\.description)
            let remedy = word.closest(among: names).map { "write \($0) if that is meant" }
            throw fault(
                number, "has '\(word.excerpt)'",
                remedy: remedy ?? "give seconds, a point such as @0.3,0.25 or one of \(names.joined(separator: ", "))")
        }
    }

    /// A path may hold spaces unquoted, so it runs as far as names a file or, failing that, to its extension.
    private func splitPath(from line: String) -> (path: Substring, rest: Substring) {
        if let quoted = line.prefixMatch(of: /["“]([^"”]+)["”]|'(.+)'(?=$|[\s,;])/), let path = quoted.1 ?? quoted.2 {
            return (path, line[quoted.range.upperBound...])
        }
        let ends = line.indices.dropFirst().filter { Self.isSeparator(line[$0]) } + [line.endIndex]
        let existing = ends.last { FileManager.default.fileExists(atPath: file(line[..<$0]).path) }
        let named = ends.first { line[..<$0].suffix(6).contains(/\.[A-Za-z][A-Za-z0-9]+$/) }
        let end = [existing, named].compactMap { $0 }.max() ?? line.endIndex
        return (line[..<end], line[end...])
    }

    private func file(_ path: Substring) -> URL {
        URL(storedPath: String(path), in: url.absoluteURL.deletingLastPathComponent())
    }

    private static func isSeparator(_ character: Character) -> Bool {
        character.isWhitespace || ",;|".contains(character)
    }

    private func fault(_ number: Int, _ problem: String, remedy: String) -> RostrumError {
        .reading(url, cause: "line \(number) \(problem)", remedy: remedy)
    }
}
