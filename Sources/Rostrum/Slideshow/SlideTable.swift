import Foundation

/// A spreadsheet's row of headings, which says what each cell of the rows beneath it holds.
struct SlideTable {
    let headings: [String]
    /// The columns that are headed as files. An export may have both names and whole paths.
    let fileColumns: [Int]
    private let separator: Character

    private static let fileWords: Set<String> = [
        "file", "files", "filename", "path", "filepath", "name", "fullname", "photo", "photos", "picture", "pictures",
        "image", "images", "slide", "slides", "media", "source", "clip",
    ]
    private static let lengthWords: Set<String> = ["seconds", "second", "secs", "sec", "s", "duration", "length"]
    private static let otherUnits: Set<String> = ["ms", "milliseconds", "frames", "min", "minutes", "focal"]
    private static let moveWords: Set<String> = ["move", "moves", "motion", "point", "points", "stop", "stops"]
    /// The most lines that one row may take up, where its cells hold line breaks.
    private static let tallestRow: Int = 20

    /// Fails unless one of the line's cells heads a column of files.
    init?(headings line: String) {
        separator = "\t;|,".first(where: line.contains) ?? "\t"
        let headings = Self.cells(of: line, partedBy: separator)
        self.headings = headings
        fileColumns = headings.indices.filter { Self.fileWords.contains(Self.words(of: headings[$0]).first ?? "") }
        // "photos 2019" is more likely a folder that is missing.
        guard fileColumns.contains(where: { !headings[$0].contains(where: \.isNumber) }) else { return nil }
    }

    var hasLengths: Bool { headings.indices.contains(where: holdsLengths) }

    /// Whether a column is headed as lengths, moves or stops.
    func holdsSettings(_ column: Int) -> Bool {
        holdsLengths(column) || !Self.moveWords.isDisjoint(with: Self.words(of: headings[column]))
    }

    /// The setting that a column is headed as, if its cells leave out their key.
    func key(of column: Int) -> SlideSettings.Key? {
        let words = Self.words(of: headings[column]).filter { !Self.lengthWords.contains($0) }
        return [.caption, .layout, .start].first { ["\($0)", "\($0)s"].contains(words.joined()) }
    }

    /// The next row, which runs on over several lines while a quoted cell is open.
    func takeRow(from lines: inout ArraySlice<String>) -> String {
        var quotes = 0
        let end = lines.prefix(Self.tallestRow).firstIndex { line in
            quotes += line.count { $0 == "\"" }
            return quotes.isMultiple(of: 2)
        }
        let isOpen = lines.first.map { cells(of: $0).last?.hasPrefix("\"") == true } == true
        let row = lines[...(isOpen ? end ?? lines.startIndex : lines.startIndex)]
        lines = lines[row.endIndex...]
        return row.joined(separator: "\n")
    }

    /// A row's cells without their quotes, and without the empty ones at its end.
    func cells(of line: String) -> [String] { Self.cells(of: line, partedBy: separator) }

    private func holdsLengths(_ column: Int) -> Bool {
        let words = Self.words(of: headings[column])
        return !Self.lengthWords.isDisjoint(with: words) && Self.otherUnits.isDisjoint(with: words)
            && key(of: column) == nil
    }

    private static func words(of heading: String) -> [String] {
        heading.lowercased().split { !$0.isLetter }.map(String.init)
    }

    private static func cells(of line: String, partedBy separator: Character) -> [String] {
        var isQuoted = false
        var cells = line.split(omittingEmptySubsequences: false) { character in
            if character == "\"" { isQuoted.toggle() }
            return character == separator && !isQuoted
        }.map { part in
            let cell = part.trimmingCharacters(in: .whitespaces)
            guard cell.count > 1, cell.hasPrefix("\""), cell.hasSuffix("\"") else { return cell }
            return String(cell.dropFirst().dropLast()).replacing("\"\"", with: "\"")
        }
        while cells.last?.isEmpty == true { cells.removeLast() }
        return cells
    }
}
