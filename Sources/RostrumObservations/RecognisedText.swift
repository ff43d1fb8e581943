/// A line of text that has been read.
public struct RecognisedText: Hashable, Sendable {
    /// What it says.
    public let text: String
    /// Where it is.
    public let box: FractionRect
    /// How sure the reading is, from 0 to 1.
    public let confidence: Double

    package init(text: String, box: FractionRect, confidence: Double) {
        (self.text, self.box, self.confidence) = (text, box, confidence)
    }

    /// A reading with this confidence is seldom bettered.
    package static let sure: Double = 0.9

    /// Its letters and digits, in lower case.
    package var letters: [Character] { text.lowercased().filter { $0.isLetter || $0.isNumber } }

    /// What the reading is worth beside another of the same pixels: more for more letters, and for surer ones.
    package var merit: Double { Double(letters.count) * confidence * confidence }

    package func placed(in region: FractionRect) -> RecognisedText {
        RecognisedText(text: text, box: box.placed(in: region), confidence: confidence)
    }
}

extension [RecognisedText] {
    /// The rows from the top, each from the left.
    package var rows: [[RecognisedText]] {
        var rows: [[RecognisedText]] = []
        for line in sorted(by: { $0.box.midY < $1.box.midY }) {
            if let first = rows.last?.first?.box,
                line.box.midY - first.midY < Swift.min(first.height, line.box.height) / 2
            {
                rows[rows.count - 1].append(line)
            } else {
                rows.append([line])
            }
        }
        return rows.map { $0.sorted { $0.box.x < $1.box.x } }
    }
}

/// A line that has been read in a video, for as long as it stays on the same pixels.
package struct TimedText: Hashable, Sendable {
    package var line: RecognisedText
    package var span: Range<Double>
    /// From 0 to 1, how much it looks laid over the picture.
    package var overlay: Double

    package init(_ line: RecognisedText, span: Range<Double>, overlay: Double = 1) {
        (self.line, self.span, self.overlay) = (line, span, overlay)
    }
}
