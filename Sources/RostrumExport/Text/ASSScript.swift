import Foundation
import RostrumMedia

/// Cards as a script for libass, in which each line is an event with its own place.
struct ASSScript {
    let size: PixelSize
    let fonts: FontChooser

    /// How far the shadow falls, in ems.
    private static let shadow: Double = 0.04

    /// An encoding of -1 lets each line's own letters set its direction.
    var opening: String {
        """
        [Script Info]
        ScriptType: v4.00+
        PlayResX: \(size.width)
        PlayResY: \(size.height)
        WrapStyle: 2
        ScaledBorderAndShadow: yes
        Kerning: yes
        YCbCr Matrix: None

        [V4+ Styles]
        Format: Name, Fontname, Fontsize, PrimaryColour, SecondaryColour, OutlineColour, BackColour, Bold, Italic, \
        Underline, StrikeOut, ScaleX, ScaleY, Spacing, Angle, BorderStyle, Outline, Shadow, Alignment, MarginL, \
        MarginR, MarginV, Encoding
        Style: Default,sans-serif,20,&H00FFFFFF,&H00FFFFFF,&H00000000,&H90000000,0,0,0,0,100,100,0,0,1,0,0,8,0,0,0,-1

        [Events]
        Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text

        """
    }

    /// - Parameter scale: What its size is multiplied by, about the middle of its place.
    func events(of card: Card, during span: Range<Double>, scale: Double = 1) -> String {
        let times = [span.lowerBound, span.upperBound].map { seconds in
            let count = Int((max(0, seconds) * 100 + 1e-6).rounded(.down))
            return String(
                format: "%d:%02d:%02d.%02d", count / 360_000, count / 6000 % 60, count / 100 % 60, count % 100)
        }
        return card.lines(in: size).map { line in
            "Dialogue: \(card.parts[0].index),\(times[0]),\(times[1]),Default,,0,0,0,,"
                + "\(text(of: line, in: card.place, scale: scale))\n"
        }.joined()
    }

    private func text(of line: Card.Line, in place: PixelRect, scale: Double) -> String {
        let (style, em) = (line.style, line.em * scale)
        var (text, ascent): (String, Double) = ("", 0)
        var (lastFont, lastColour): (Font?, Colour?) = (nil, nil)
        for (index, letter) in zip(line.letters.indices, line.letters) {
            guard let font = fonts.font(for: letter == "\t" ? " " : letter, in: style, after: lastFont) else {
                continue
            }
            let colour = line.marked?.contains(index) == true ? style.highlight ?? style.colour : style.colour
            if font !== lastFont {
                let family = font.family.filter { !"{}\\".contains($0) }
                text += "{\\fn\(family)\\fs\((em * font.height).decimal(places: 2))}"
            }
            if colour != lastColour { text += "{\\1c\(Self.code(of: colour))}" }
            if lastFont == nil, line.isRightToLeft { text += "\u{200F}" }
            text += Self.escaped(letter)
            (lastFont, lastColour, ascent) = (font, colour, max(ascent, font.ascent))
        }
        let top: Double = place.midY + (line.baseline - place.midY) * scale - ascent * em
        let look: [String] = [
            "pos(\(place.midX.decimal(places: 1)),\(top.decimal(places: 1)))", "b\(style.isBold ? 1 : 0)",
            "bord\((Card.edge * em).decimal(places: 2))", "shad\((Self.shadow * em).decimal(places: 2))",
            "3c\(Self.code(of: style.outline))",
        ]
        return "{\\" + look.joined(separator: "\\") + "}" + text
    }

    private static func code(of colour: Colour) -> String {
        String(format: "&H%02X%02X%02X&", colour.blue, colour.green, colour.red)
    }

    /// A backslash has no escape, so a joiner, which is not drawn, keeps it from the letter after it.
    private static func escaped(_ letter: Character) -> String {
        let escapes: [Unicode.Scalar: String] = ["{": "\\{", "}": "\\}", "\\": "\\\u{2060}", "\t": " "]
        return letter.unicodeScalars.map { escapes[$0] ?? String($0) }.joined()
    }
}
