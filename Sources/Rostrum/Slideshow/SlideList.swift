import Foundation

/// A text file with a line for each slide: its path, and then its ``SlideSettings``.
package struct SlideList {
    private typealias Fault = SlideSettings.Fault

    private let url: URL
    private var paths: ListedPaths
    /// The headings of the columns that gave no slide anything.
    private var unusedColumns: Set<String> = []

    /// Marks that come along with pasted or joined text, and that nobody can see.
    private static let invisible: Set<Unicode.Scalar> = ["\u{FEFF}", "\u{200B}", "\u{202A}", "\u{202C}", "\u{1A}"]

    static func isList(_ url: URL) -> Bool {
        ["txt", "csv", "tsv"].contains(url.pathExtension.lowercased()) && !url.isFolder
    }

    package static func slides(in url: URL, job: Job) throws -> [Slide] {
        var list = SlideList(url: url, paths: ListedPaths(folder: url.absoluteURL.deletingLastPathComponent()))
        let lines = try String(document: url, limits: job.limits).split(
            maxSplits: job.limits.listLines + 1, omittingEmptySubsequences: false, whereSeparator: \.isNewline)
        guard lines.count - (lines.last == "" ? 1 : 0) <= job.limits.listLines else {
            throw RostrumError.reading(
                url, .limitExceeded, cause: "it is past the limit of \(job.limits.listLines) lines",
                remedy: "check that it is the right file")
        }
        let texts = try lines.enumerated().map { index, line in
            guard line.utf8.count <= 4096 else {
                let fault = Fault(problem: "is too long", remedy: "give one file on each line")
                throw list.error(for: fault, onLine: index + 1)
            }
            return String(String.UnicodeScalarView(line.unicodeScalars.filter { !invisible.contains($0) }))
        }
        let (length, table) = list.head(of: texts)
        var (rows, slides) = (texts.dropFirst(length), [Slide]())
        while !rows.isEmpty {
            try job.checkpoint()
            let number = rows.startIndex + 1
            let row = table?.takeRow(from: &rows) ?? rows.removeFirst()
            do {
                let slide = if let table { try list.slide(from: row, under: table) } else { try list.slide(from: row) }
                if let slide { slides.append(slide) }
            } catch let fault as Fault {
                throw list.error(for: fault, onLine: number)
            }
        }
        if !list.unusedColumns.isEmpty {
            let names = list.unusedColumns.sorted().map { "'\($0.excerpt)'" }.joined(separator: ", ")
            job.note("Passed over in '\(url.displayPath)', as columns that hold no setting: \(names).")
        }
        return slides
    }

    /// A spreadsheet's row of headings, and how many lines it takes up with any title above it.
    private mutating func head(of lines: [String]) -> (length: Int, table: SlideTable?) {
        var head: (length: Int, table: SlideTable?) = (0, nil)
        for (index, line) in lines.enumerated().prefix(20) where !line.allSatisfy(SlideSettings.isSeparator) {
            let path = splitPath(from: line.trimmingCharacters(in: .whitespaces)).path
            if paths.find(path) != nil { break }
            if path.hasPrefix("#"), line.prefixMatch(of: /\s*"?#"?[\t;|,]/) == nil { continue }
            let table = SlideTable(headings: line)
            let cells = (table ?? head.table)?.cells(of: line) ?? []
            if ([path] + cells.map { $0[...] }).contains(where: { Self.hasExtension($0) || $0.hasSuffix("/") }) {
                break
            }
            // Beneath the headings, any row may name a folder.
            if (head.table?.headings.count ?? 0) > 1, cells.contains(where: { namesFile($0) }) { break }
            if table != nil || line.hasPrefix("sep=") { head = (index + 1, table) }
        }
        return head
    }

    private mutating func namesFile(_ cell: String) -> Bool { !cell.isEmpty && paths.find(cell) != nil }

    private mutating func slide(from line: String, under table: SlideTable) throws -> Slide? {
        let cells = table.cells(of: line)
        let named = table.fileColumns.filter { $0 < cells.count && !cells[$0].isEmpty }
        let found = named.first { paths.find(cells[$0]) != nil }
        // A line that is typed in beneath the headings need not keep to their cells.
        let isTyped = found == nil && (cells.count < 2 || line.hasPrefix("#") || namesFile(cells[0]))
        guard table.headings.count > 1, !isTyped else { return try slide(from: line) }
        guard cells.count <= table.headings.count else {
            if table.headings.indices.dropFirst().allSatisfy(table.holdsSettings) {
                return try slide(from: line)
            }
            throw Fault(problem: "has more cells than there are headings", remedy: "put each cell in double quotes")
        }
        guard let column = found ?? named.first else {
            throw Fault(problem: "names no file", remedy: "give one, or remove the line")
        }
        var settings = SlideSettings(of: Slide(paths.find(cells[column]) ?? paths.literal(cells[column])))
        for (index, cell) in cells.enumerated() where index != column && !cell.isEmpty {
            if let key = table.key(of: index) {
                try settings.read(cell, as: key)
                continue
            }
            var trial = SlideSettings(of: Slide(url))
            let read = (try? trial.read("\t" + cell[...])) == nil ? Slide(url) : trial.slide
            if table.holdsSettings(index) || read.move != nil || !read.stops.isEmpty || read.caption != nil {
                try settings.read("\t" + cell[...])
            } else if read.duration != nil, !table.hasLengths, index > column {
                throw Fault(
                    problem: "has a number under '\(table.headings[index].excerpt)', which may or may not be a length",
                    remedy: "head that column 'seconds', or remove it")
            } else {
                unusedColumns.insert(table.headings[index])
            }
        }
        return settings.slide
    }

    private mutating func slide(from line: String) throws -> Slide? {
        let line = line.trimmingCharacters(in: .whitespaces)
        guard !line.allSatisfy({ SlideSettings.isSeparator($0) || $0 == "\"" }) else { return nil }
        let (path, rest) = splitPath(from: line)
        let found = paths.find(path)
        if found == nil, path.hasPrefix("#") {
            try SlideSettings.refuseError(in: path)
            return nil
        }
        // A spreadsheet quotes a whole line that it holds in one cell.
        if found == nil, line.hasPrefix("\""), let cell = line.wholeMatch(of: /"((?:[^"]|"")+)"[\s,;]*/) {
            return try slide(
                from: cell.1.replacing("\"\"", with: "\"").trimmingCharacters(in: .whitespaces))
        }
        var settings = SlideSettings(of: Slide(found ?? paths.literal(path)))
        try settings.read(rest)
        return settings.slide
    }

    /// A path may hold spaces unquoted, so it runs as far as names a file or, failing that, to its extension.
    private mutating func splitPath(from line: String) -> (path: Substring, rest: Substring) {
        if paths.literal(line).exists { return (line[...], "") }
        if line.first.map("\"“„'‘".contains) == true,
            let quoted = line.prefixMatch(of: /["“„]([^"“”]+)["“”]|['‘](.+?)['’](?=$|[\s,;|])/),
            let path = quoted.1 ?? quoted.2
        {
            return (path, line[quoted.range.upperBound...])
        }
        let ends = line.indices.dropFirst().filter { SlideSettings.isSeparator(line[$0]) } + [line.endIndex]
        let existing = ends.last { paths.find(line[..<$0]) != nil }
        // A name in the comment or the caption after a folder is no part of the path.
        let words = existing.flatMap { line[$0...].firstIndex(where: "#=".contains) } ?? line.endIndex
        let named = ends.first { $0 <= words && Self.hasExtension(line[..<$0]) }
        let end = [existing, named].compactMap { $0 }.max() ?? line.endIndex
        return (line[..<end], line[end...])
    }

    private static func hasExtension(_ path: Substring) -> Bool {
        guard let dot = path.suffix(6).lastIndex(of: "."), case let ending = path[dot...].dropFirst() else {
            return false
        }
        return ending.count > 1 && ending.contains(where: \.isLetter)
            && ending.allSatisfy { $0.isLetter || $0.isNumber }
    }

    private func error(for fault: Fault, onLine number: Int) -> RostrumError {
        .reading(url, cause: "line \(number) \(fault.problem)", remedy: fault.remedy)
    }
}
