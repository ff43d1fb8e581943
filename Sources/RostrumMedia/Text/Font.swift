import CLibass
import CText

/// An installed font.
package final class Font {
    private let font: OpaquePointer

    /// The one that has `letter` and is nearest to `families`, the best first. Fails when none has it.
    package init?(families: [String], isBold: Bool, having letter: Unicode.Scalar) {
        guard let font = text_font_find(families.joined(separator: "\n"), isBold, letter.value) else { return nil }
        self.font = font
    }

    deinit { text_font_free(font) }

    package var family: String { String(cString: text_font_family(font)) }

    /// How far its line reaches above the baseline, in ems.
    package var ascent: Double { text_font_ascent(font) }

    /// The height of its line in ems, which is what ASS calls a font's size.
    package var height: Double { ascent + text_font_descent(font) }

    package func has(_ letter: Unicode.Scalar) -> Bool { text_font_has(font, letter.value) }
}
