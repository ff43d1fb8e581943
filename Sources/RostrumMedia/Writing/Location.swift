import Foundation

/// Finds where a video was filmed in the text that comes with it.
package enum Location {
    /// Whether a tag's name says that it is about the place.
    static func isNamed(by key: String) -> Bool {
        let name = key.lowercased()
        return ["location", "gps", "latitude", "longitude", "coordinate", "xyz"].contains(where: name.contains)
    }

    /// Whether `text` holds a position, in any of the ways that cameras, drones, dashcams and maps write one.
    package static func isStated(in text: String) -> Bool {
        guard text.utf8.contains(where: { (0x30...0x39).contains($0) }) || text.contains("///") else { return false }
        guard let position else { return true }
        return position.firstMatch(in: text, range: NSRange(location: 0, length: text.utf16.count)) != nil
    }

    /// Whether `text` is no language but an instrument's readings or coded data, which might be a position in any form.
    package static func mayBeCoded(in text: String) -> Bool {
        let isBinary = text.unicodeScalars.contains {
            $0 == "\u{FFFD}" || ($0.value < 0x20 && !$0.properties.isWhitespace)
        }
        guard !isBinary else { return true }
        guard text.utf8.contains(where: { (0x30...0x39).contains($0) }) else { return false }
        let runs = text.split { !$0.isASCII || !($0.isLetter || $0.isNumber || "+/=".contains($0)) }
        if runs.contains(where: { $0.count >= shortestCode && $0.contains(where: \.isNumber) }) { return true }
        let numbers = text.split { !$0.isNumber && $0 != "." }.filter { $0.contains(where: \.isNumber) }
        let fine = numbers.count { $0.count >= 5 || $0.dropFirst().dropLast().contains(".") }
        return fine >= 2 && numbers.count >= text.split { !$0.isLetter }.count { $0.count > 1 }
    }

    /// The letters and digits in a row that are taken for hexadecimal or Base64.
    private static let shortestCode: Int = 16

    private static let position: NSRegularExpression? = try? NSRegularExpression(
        pattern: [
            // A label and a number: [latitude: 47.3769], GPS (8.5417, ...), geo:47.37,8.54
            #"(?i:(?<![a-z])(?:gps\w{0,12}|gnss|rtk|lat|latitude|lon|lng|long|longt?itude|geo|coord\w{0,6})[^\p{L}\d]{0,6}[nsew]?\s?\d{1,3}(?:\.\d\d|,\d{4}|\d{5}))"#,
            // A receiver's own sentences.
            #"\bG[PNLAB](?:RMC|GGA|GLL|GNS)\b"#,
            // Two fine numbers near each other, and ISO 6709.
            #"(?<!\d)\d{1,5}[.,]\d{4,}(?s:.{1,40}?)(?<!\d)\d{1,5}[.,]\d{4}"#,
            #"(?<![\d.])\d{1,3}\.(?!\d00)\d{3}°?[,;/ ]{1,3}[-+]?\d{1,3}\.\d{3}"#,
            #"[-+]\d{2,6}(?:\.\d+)?[-+]\d{3,7}(?:\.\d|/)"#,
            // A number with a point of the compass, and degrees with minutes.
            #"(?<![A-Za-z])[NSEW][:= ]{0,2}\d{1,5}(?:\.\d{3}|,\d{4})"#, #"\d[.,]\d{3,12}\s?°?,?\s?[NSEW](?![A-Za-z])"#,
            #"\d\s?°?\s?[NS][,;/ ]{1,3}\d{1,3}(?:[.,]\d+)?\s?°?\s?[EW](?![A-Za-z])"#,
            #"\b[NS][: ]?\d{1,2}[.,]\d+°?[,;/ ]{1,3}[EW][: ]?\d"#,
            #"\d\s?(?:°|º|˚|deg|d)\s?\d{1,2}(?:[.,]\d+)?\s?(?:['′’]|m\s?\d)"#,
            #"\b[NS]\s?\d{1,2}[ :°]{1,2}\d{1,2}[ :.][\d. ]{1,9}[,;/ ]{1,3}[EW]\s?\d"#,
            #"\d[ :]\d{1,2}(?:\.\d+)?\s?[NS][,;/ ]{1,3}\d{1,3}[ :]\d"#,
            // Whole numbers on a grid, MGRS, a plus code and three words.
            #"(?<![\d.])\d{6,10}\s?m?[NSEW]?[,;/ ]{1,3}-?\d{6,10}(?!\d)"#,
            #"\b\d{1,2}[C-X]\s?[A-Z]{2}\s?\d{3,5}\s?\d{3,5}\b"#,
            #"\b[2-9CFGHJMPQRVWX]{4,8}\+[2-9CFGHJMPQRVWX]{2,3}\b"#, #"(?<![:\w])///\p{L}+\.\p{L}+\.\p{L}+"#,
        ].joined(separator: "|"))
}
