import RostrumMedia

/// Chooses a font for each letter of a film's text.
///
/// libass would find stand-ins by itself, but it gives each the same height of line, at which Arabic and Hindi come out
/// a third smaller than Latin.
final class FontChooser {
    private struct Face: Hashable {
        let family: String
        let isBold: Bool
    }

    private let job: Job
    /// The families that are tried for a letter that the style's own lacks.
    private let standIns: [String]
    private var found: [Face: [Font]] = [:]
    private var lacking: Set<Unicode.Scalar> = []

    private static let generic: Set<String> = ["sans", "sans-serif", "serif", "monospace"]

    /// - Throws: ``RostrumError`` when the text has a letter that no installed font has.
    init(for cards: [Card], job: Job) throws {
        let parts = Dictionary(cards.flatMap(\.parts).map { ($0.index, $0) }) { first, _ in first }
        let scalars = Set(parts.values.flatMap(\.text.unicodeScalars))
        func has(_ block: ClosedRange<UInt32>) -> Bool { scalars.contains { block.contains($0.value) } }
        // The same character has another form in Japan and Korea.
        let region = has(0x3041...0x30FA) ? "JP" : has(0xAC00...0xD7AF) ? "KR" : "SC"
        let scripts = ["", " Arabic", " Devanagari", " Hebrew", " Thai", " CJK \(region)"]
        (self.job, standIns) = (job, scripts.map { "Noto Sans" + $0 } + ["sans-serif"])
        for part in parts.values.sorted(by: { $0.index < $1.index }) {
            for letter in part.text where !letter.isWhitespace && font(for: letter, in: part.style) == nil {
                let shown = "'\(String(letter).excerpt)'"
                guard letter.isLetter || letter.isNumber else {
                    job.note("Signs that no installed font can draw in outline, such as colour emoji, are left out.")
                    continue
                }
                throw RostrumError(
                    .unwritableOutput,
                    "Cannot draw '\(part.text.excerpt)': no installed font has \(shown); install one that does, "
                        + "such as \(letter.isUnspaced || region == "KR" ? "fonts-noto-cjk" : "fonts-noto-core").")
            }
        }
    }

    /// - Parameter before: The font of the letter before, which spaces and joiners keep.
    func font(for letter: Character, in style: Track.TextStyle, after before: Font? = nil) -> Font? {
        guard let scalar = letter.unicodeScalars.first, scalar.properties.generalCategory != .control else {
            return nil
        }
        let face = Face(family: style.font, isBold: style.isBold)
        let fonts = found[face] ?? own(face)
        found[face] = fonts
        if scalar.properties.isDefaultIgnorableCodePoint { return before ?? fonts.first }
        if let before, letter.isWhitespace, before.has(scalar) { return before }
        if let font = fonts.first(where: { $0.has(scalar) }) { return font }
        guard !lacking.contains(scalar), let font = Font(families: standIns, isBold: face.isBold, having: scalar) else {
            lacking.insert(scalar)
            return nil
        }
        found[face] = fonts + [font]
        return font
    }

    /// The font that was asked for, or the one that stands in for it.
    private func own(_ face: Face) -> [Font] {
        func bare(_ name: String) -> String { name.lowercased().filter { $0 != " " } }
        if let font = Font(families: [face.family], isBold: face.isBold, having: " "),
            bare(font.family) == bare(face.family) || Self.generic.contains(bare(face.family))
        {
            return [font]
        }
        guard let font = Font(families: standIns, isBold: face.isBold, having: "a") else { return [] }
        job.note("The font '\(face.family.excerpt)' is not installed, so \(font.family) stands in for it.")
        return [font]
    }
}
