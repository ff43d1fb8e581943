import Foundation

/// The words of a subtitle, with the emphasis that every format can hold.
///
/// FFmpeg converts subtitles by way of ASS, and takes the brackets, braces and backslashes of a text for markup.
package struct CueText: Hashable {
    struct Run: Hashable {
        var text: String
        /// QuickTime's bits: 1 for bold, 2 for italic and 4 for underlined.
        var style: UInt8 = 0
    }

    private(set) var runs: [Run] = []

    private static let styles: [(tag: String, bit: UInt8)] = [("b", 1), ("i", 2), ("u", 4)]

    var plain: String { runs.map(\.text).joined() }

    var isBlank: Bool { plain.allSatisfy(\.isWhitespace) }

    /// Several texts, each on lines of its own.
    init(stacking texts: [CueText]) { runs = Array(texts.map(\.runs).joined(separator: [Run(text: "\n")])) }

    /// SubRip has no escapes, so only the tags that players know are markup.
    package init(subRip text: String) {
        self.init(text, markup: /<(\/?)([biu])>|<\/?(?:font|s)(?:\s[^<>]*)?>|\{\\[^{}]*\}/.ignoresCase())
    }

    package init(webVTT text: String) {
        self.init(text, markup: /<(\/?)([biu])(?:\.[^<>]*)?>|<\/?(?:c|v|lang|ruby|rt|\d\d:)(?:[.\s\d][^<>]*)?>/)
        let escapes = [
            ("&lt;", "<"), ("&gt;", ">"), ("&nbsp;", "\u{A0}"), ("&lrm;", "\u{200E}"), ("&rlm;", "\u{200F}"),
            ("&quot;", "\""), ("&#39;", "'"), ("&amp;", "&"),
        ]
        for index in runs.indices where runs[index].text.contains("&") {
            for (escape, sign) in escapes { runs[index].text.replace(escape, with: sign) }
        }
    }

    /// - Parameter event: A line as Matroska and FFmpeg's decoders give it, whose ninth field is the text.
    package init(assEvent event: String) {
        var rest = event.split(separator: ",", maxSplits: 8, omittingEmptySubsequences: false).last ?? ""
        var (style, isDrawing): (UInt8, Bool) = (0, false)
        let signs = ["N": "\n", "n": " ", "h": "\u{A0}", "{": "{", "}": "}"]
        for match in rest.matches(of: /\\([Nnh{}])|\{([^{}]*\\[^{}]*)\}/) {
            if !isDrawing {
                append(rest[..<match.range.lowerBound] + (signs[String(match.1 ?? "")] ?? ""), style: style)
            }
            rest = rest[match.range.upperBound...]
            for code in (match.2 ?? "").split(separator: "\\") {
                if code == "r" { style = 0 }
                guard let number = Int(code.dropFirst()) else { continue }
                if code.hasPrefix("p") { isDrawing = number > 0 }
                let bit = Self.bit(of: code.prefix(1))
                style = number > 0 ? style | bit : style & ~bit
            }
        }
        if !isDrawing { append(rest, style: style) }
    }

    /// A sample of QuickTime text: a length, the text, and boxes, of which `styl` gives the emphasis.
    package init(quickTime bytes: [UInt8]) {
        func number(at place: Int, _ count: Int) -> Int {
            bytes.dropFirst(place).prefix(count).reduce(0) { $0 << 8 | Int($1) }
        }
        let stored = bytes.dropFirst(2).prefix(number(at: 0, 2))
        let text =
            stored.starts(with: [0xFE, 0xFF])
            ? String(bytes: stored, encoding: .utf16) ?? "" : String(decoding: stored, as: UTF8.self)
        let letters = Array(text.unicodeScalars)
        var (box, done) = (2 + stored.count, 0)
        func take(upTo end: Int, style: UInt8) {
            let end = end.clamped(to: done...letters.count)
            append(String(String.UnicodeScalarView(letters[done..<end])), style: style)
            done = end
        }
        while box + 10 <= bytes.count {
            if bytes[(box + 4)...].starts(with: "styl".utf8) {
                for record in stride(from: box + 10, to: bytes.count - 11, by: 12).prefix(number(at: box + 8, 2)) {
                    take(upTo: number(at: record, 2), style: 0)
                    take(upTo: number(at: record + 2, 2), style: bytes[record + 6] & 7)
                }
            }
            box += max(8, number(at: box, 4))
        }
        take(upTo: letters.count, style: 0)
    }

    private init(_ text: String, markup: Regex<(Substring, Substring?, Substring?)>) {
        var (rest, style): (Substring, UInt8) = (text[...], 0)
        for match in text.matches(of: markup) {
            append(rest[..<match.range.lowerBound], style: style)
            rest = rest[match.range.upperBound...]
            let bit = Self.bit(of: match.2 ?? "")
            style = match.1 == "/" ? style & ~bit : style | bit
        }
        append(rest, style: style)
    }

    /// Whether no player could take any of its words for SubRip's markup.
    var fitsSubRip: Bool { !plain.contains { "<{\\".contains($0) } }

    package var subRip: [UInt8] { tagged { $0 } }

    package var webVTT: [UInt8] {
        tagged { $0.replacing("&", with: "&amp;").replacing("<", with: "&lt;").replacing(">", with: "&gt;") }
    }

    package var quickTime: [UInt8] {
        func bytes(_ number: Int, _ count: Int) -> [UInt8] {
            (0..<count).reversed().map { UInt8(truncatingIfNeeded: number >> (8 * $0)) }
        }
        var (text, records, place): ([UInt8], [UInt8], Int) = ([], [], 0)
        for run in runs {
            let words = String.UnicodeScalarView(run.text.unicodeScalars.prefix((65535 - text.count) / 4))
            let end = place + words.count
            // The first font, at the size and in the white of the track's own style.
            let look: [UInt8] = [0, 1, run.style, 16, 255, 255, 255, 255]
            if run.style != 0, end > place { records += bytes(place, 2) + bytes(end, 2) + look }
            text += String(words).utf8
            place = end
        }
        let header = bytes(10 + records.count, 4) + Array("styl".utf8) + bytes(records.count / 12, 2)
        return bytes(text.count, 2) + text + (records.isEmpty ? [] : header + records)
    }

    private func tagged(escaping: (String) -> String) -> [UInt8] {
        let marked = runs.map { run in
            Self.styles.filter { run.style & $0.bit != 0 }.reduce(escaping(run.text)) { "<\($1.tag)>\($0)</\($1.tag)>" }
        }
        // An empty line would end the cue.
        return Array(marked.joined().split(separator: "\n").joined(separator: "\n").utf8)
    }

    private mutating func append(_ words: some StringProtocol, style: UInt8) {
        let text = String(words).replacing("\r\n", with: "\n").filter { $0 != "\0" }
        guard !text.isEmpty else { return }
        if runs.last?.style == style {
            runs[runs.count - 1].text += text
        } else {
            runs.append(Run(text: text, style: style))
        }
    }

    private static func bit(of tag: Substring) -> UInt8 { styles.first { $0.tag == tag.lowercased() }?.bit ?? 0 }
}
