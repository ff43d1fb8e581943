import Foundation

/// Reads what follows the path on a line of a list, or one cell of a spreadsheet's row.
struct SlideSettings {
    /// What is wrong, worded to follow "line 3".
    struct Fault: Error {
        let problem: String
        let remedy: String
    }

    /// The settings that are written as `key=value`.
    enum Key: String, CaseIterable {
        case caption, layout, start, zoom, hold, name

        fileprivate var takesWords: Bool { self == .caption || self == .name }
    }

    private(set) var slide: Slide
    private var rest: Substring = ""
    /// Whether semicolons, tabs or quotes part the cells, so that a comma between digits is a decimal one.
    private var hasDecimalCommas: Bool = false

    private static let layouts: [Layout] = [.auto, .crop, .fit]
    /// Each mark that opens a quotation, with those that may close it.
    private static let quotes: [Character: String] = [
        "\"": "\"”", "“": "”\"", "„": "“”", "”": "”", "«": "»", "»": "«", "'": "'", "‘": "’'",
    ]

    init(of slide: Slide) { self.slide = slide }

    static func isSeparator(_ character: Character) -> Bool { character.isWhitespace || ",;|".contains(character) }

    /// A formula that fails leaves `#N/A` or `#REF!`, which would pass for the start of a comment.
    static func refuseError(in comment: Substring) throws {
        guard comment.hasPrefix("#"),
            let error = comment.prefixMatch(of: /#(?:N\/[AD]|NV|[\p{Lu}¡¿\/0]+[!?])(?=$|[\t,;|"])/)
        else { return }
        throw Fault(problem: "has the spreadsheet's error \(error.0)", remedy: "mend that cell")
    }

    mutating func read(_ text: Substring) throws {
        (rest, hasDecimalCommas) = (text, false)
        while let first = rest.first, first != "#" {
            if Self.isSeparator(first) {
                hasDecimalCommas = hasDecimalCommas || first == ";" || first == "\t"
                rest.removeFirst()
            } else if first == "\"" {
                try readCell()
            } else if first == "@" {
                try readStop()
            } else if let key = take(/(\p{L}+) *= */)?.1 {
                try readValue(of: key.lowercased())
            } else {
                try readWord()
            }
        }
        try Self.refuseError(in: rest)
    }

    /// Takes a cell whose heading says what it holds. A caption needs no quotes there.
    mutating func read(_ cell: String, as key: Key) throws {
        try Self.refuseError(in: cell[...])
        if key.takesWords { try set(key, to: cell) } else { try read("\t\(key)=\(cell)"[...]) }
    }

    private mutating func take<Output>(_ pattern: Regex<Output>) -> Output? {
        guard let match = rest.prefixMatch(of: pattern) else { return nil }
        rest = rest[match.range.upperBound...]
        return match.output
    }

    /// A spreadsheet quotes a cell that holds a comma or a quote, and doubles the quotes within.
    private mutating func readCell() throws {
        guard let cell = take(/"((?:[^"]|"")*)"/)?.1 else {
            rest = rest.dropFirst()
            return
        }
        var inner = SlideSettings(of: slide)
        try inner.read("\t" + cell.replacing("\"\"", with: "\""))
        slide = inner.slide
    }

    private mutating func readStop() throws {
        let text = rest.prefix { !$0.isWhitespace }
        if let number = take(/(?i)@\s*face[ _-]?(\d{1,6})\b/).flatMap({ Int($0.1) }) {
            slide.stops.append(Slide.Stop(.face(number)))
        } else if let point = take(/@\s*([0-9.]+)\s*,\s*([0-9.]+)/), let x = Double(point.1),
            let y = Double(point.2), max(x, y) <= 1
        {
            slide.stops.append(Slide.Stop(.point(FractionPoint(x: x, y: y))))
        } else if rest.dropFirst().first.flatMap({ Self.quotes[$0] }) != nil {
            rest.removeFirst()
            slide.stops.append(Slide.Stop(.words(try words(for: "stop"))))
        } else {
            throw Fault(
                problem: "has the stop '\(String(text).excerpt)'",
                remedy:
                    "give fractions such as @0.3,0.25, a face's number such as @face2, or words such as @\"the dog\"")
        }
    }

    private mutating func readValue(of word: String) throws {
        guard let key = Key(rawValue: word) else {
            let keys = Key.allCases.map { "\($0)=" }
            throw Self.unknown(word + "=", among: keys, otherwise: "use one of \(keys.joined(separator: ", "))")
        }
        let value = try key.takesWords ? words(for: key.rawValue) : takeWord()
        guard key.takesWords || value.contains(where: { !$0.isNumber }) || take(/,\d/) == nil else {
            throw Fault(
                problem: "has a comma in its \(key)", remedy: "write a fraction as 2.5, or a space after the comma")
        }
        try set(key, to: value)
    }

    /// A quotation runs to the first closing mark that ends a word, so that it may hold apostrophes and doubled quotes.
    private mutating func words(for key: String) throws -> String {
        guard let closers = rest.first.flatMap({ Self.quotes[$0] }) else {
            // Whatever followed a bare word might as well be more words.
            if let word = take(/([^\s,;|]*)(?= *(?:$|[\t;|@#]|,\S|,$|\p{L}+=))/)?.1 { return String(word) }
            throw Fault(problem: "has a \(key) of several words", remedy: "put it in double quotes")
        }
        let opener = rest.removeFirst()
        var (text, depth) = ("", 0)
        while let character = rest.popFirst() {
            if "\"\\".contains(character), rest.first == "\"" {
                text.append(rest.removeFirst())
                continue
            }
            if closers.contains(character), depth == 0, rest.first.map(Self.isSeparator) ?? true { return text }
            // Curly quotes may nest.
            if character == "“", opener != "„" { depth += 1 } else if character == "”", depth > 0 { depth -= 1 }
            text.append(character)
        }
        throw Fault(problem: "has a \(key) with no closing quote", remedy: "add one")
    }

    /// The next word in lower case, with a number's decimal point and without its unit.
    private mutating func takeWord() -> String {
        if let move = take(/(?i)(push|pull|pan)[\s_\u{2010}-\u{2014}](in|out|left|right|up|down)\b/) {
            return "\(move.1)-\(move.2)".lowercased()
        }
        var word = rest.prefix { !Self.isSeparator($0) && !"\"#@".contains($0) }
        rest = rest[word.endIndex...]
        guard word.first?.isNumber == true || word.first == "." else { return word.lowercased() }
        if hasDecimalCommas, word.allSatisfy(\.isNumber), let decimals = take(/,(\d\d?)(?!\d)/)?.1 {
            word += "." + decimals
        }
        _ = take(/(?i)\s*(?:seconds?|secs?|s)\b/)
        return word.lowercased().replacing(/(\d)(?:seconds?|secs?|s)$/) { $0.1 }
    }

    private mutating func readWord() throws {
        let word = takeWord()
        if let seconds = Double(clockTime: word) {
            try Self.set(
                \.duration, of: &slide, to: seconds, "lengths", "write a length as 2.5 and a point as @0.3,0.25")
        } else if let move = SlideMove.allCases.first(where: { $0.description == word }) {
            try Self.set(\.move, of: &slide, to: move, "moves")
        } else if Self.layouts.contains(where: { $0.description == word }) {
            try set(.layout, to: word)
        } else {
            let names = SlideMove.allCases.map(\.description) + ["crop", "fit"]
            throw Self.unknown(
                word, among: names + Key.allCases.map { "\($0)=" },
                otherwise: "give seconds, a point such as @0.3,0.25 or one of \(names.joined(separator: ", "))")
        }
    }

    private mutating func set(_ key: Key, to value: String) throws {
        func require<Value>(_ read: Value?, _ remedy: String) throws -> Value {
            guard let read else { throw Fault(problem: "has '\(key)=\(value.excerpt)'", remedy: remedy) }
            return read
        }
        func seconds() throws -> Double { try require(Double(clockTime: value), "give seconds, such as 1.5 or 0:10") }
        switch key {
        case .caption: try Self.set(\.caption, of: &slide, to: value, "captions")
        case .start: try Self.set(\.start, of: &slide, to: seconds(), "starts")
        case .layout:
            let layout = try require(Self.layouts.first { $0.description == value }, "give auto, crop or fit")
            try Self.set(\.layout, of: &slide, to: layout, "layouts")
        case .zoom:
            let zoom = Double(value.replacing(/[x×]$/, with: "")).flatMap { Slide.Stop.zooms.contains($0) ? $0 : nil }
            try setInStop(\.zoom, to: require(zoom, "give a number from 1 to 10"), key)
        case .hold: try setInStop(\.hold, to: seconds(), key)
        case .name: try setInStop(\.name, to: value, key)
        }
    }

    private mutating func setInStop<Value>(_ field: WritableKeyPath<Slide.Stop, Value?>, to value: Value, _ key: Key)
        throws
    {
        guard let last = slide.stops.indices.last else {
            throw Fault(problem: "has \(key)= before any stop", remedy: "put it after a stop such as @0.3,0.25")
        }
        try Self.set(field, of: &slide.stops[last], to: value, "\(key)s for one stop")
    }

    private static func set<Owner, Value>(
        _ field: WritableKeyPath<Owner, Value?>, of owner: inout Owner, to value: Value, _ plural: String,
        _ remedy: String = "keep one"
    ) throws {
        guard owner[keyPath: field] == nil else { throw Fault(problem: "has two \(plural)", remedy: remedy) }
        owner[keyPath: field] = value
    }

    private static func unknown(_ word: String, among names: [String], otherwise remedy: String) -> Fault {
        Fault(
            problem: "has '\(word.excerpt)'",
            remedy: word.closest(among: names).map { "write \($0) if that is meant" } ?? remedy)
    }
}
