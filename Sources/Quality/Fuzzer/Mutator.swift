import Foundation

/// Damages files, in the same ways for the same seed.
struct Mutator {
    private var state: [UInt16]
    private let isText: Bool

    private static let mostBytes: Int = 1 << 15
    private static let mostChanges: Int = 6
    /// The longest stretch that is moved or repeated, and the most times that it is.
    private static let longestStretch: Int = 48
    private static let mostRepeats: Int = 4096

    /// Those at which arithmetic goes wrong.
    private static let integers: [Int] =
        [0, 1, 2, 7, 8, 9, 16, 30, 60, 1000, -1, -2, .max, .min, .max - 7]
        + [7, 8, 15, 16, 24, 31, 32, 62].flatMap { [1 << $0, (1 << $0) - 1] }
    private static let numerals: [String] =
        integers.map(String.init) + [
            "-0", "0.0000001", "0.5", "0.999999", "1e-320", "1e9", "1e19", "1e308", "1e999", "-1e308", "nan", "inf",
            "0x1p9999", "99999999999999999999999", "٣", "½", "null", "",
        ]
    /// Those at which the handling of text goes wrong.
    private static let signs: [String] =
        ["\r\n", "\n\n", "\u{301}", "\u{200D}", "👨‍👩‍👧", "🇳🇿", "İ", "ß", "\u{600}", "-->", "\\u0000", "\\ud800", "[]", "{}"]
        + "\n\r\t \0\u{1}\u{1B}\u{85}\u{A0}\u{2028}\u{202E}\u{FEFF}\"'“”\\/,;:.|#@=<>{}[]&-字".unicodeScalars.map(
            String.init)

    init(seed: Int, isText: Bool) {
        let scattered = seed &* 0x5851_F42D_4C95_7F2D
        (state, self.isText) = ([16, 32, 48].map { UInt16(truncatingIfNeeded: scattered >> $0) }, isText)
    }

    /// A damaged copy of one of `samples`, or as often of one of `pool`.
    mutating func next(from samples: [[UInt8]], and pool: [[UInt8]]) -> [UInt8] {
        var bytes = pick(from: number(below: 2) == 0 ? samples : pool)
        for _ in 0...number(below: 1 + number(below: Self.mostChanges)) {
            let (range, replacement) = change(to: bytes, borrowingFrom: pick(from: samples))
            bytes.replaceSubrange(range.clamped(to: bytes.indices), with: replacement)
            bytes = Array(bytes.prefix(Self.mostBytes))
        }
        return bytes
    }

    private typealias Change = (range: Range<Int>, replacement: [UInt8])

    private mutating func change(to bytes: [UInt8], borrowingFrom other: [UInt8]) -> Change {
        let range = stretch(of: bytes)
        let place = range.lowerBound
        switch number(below: 16) {
        case 0: return (place..<bytes.count, [])
        case 1: return (range, [])
        case 2: return (place..<place + 1, [UInt8(number(below: 256))])
        case 3: return (range, Array(other[stretch(of: other)]))
        case 4: return (place..<place, Array(other[stretch(of: other)]))
        case 5:
            let count = 2 + number(below: number(below: 8) == 0 ? Self.mostRepeats : 4)
            return (range, Array(repeatElement(bytes[range], count: count).joined()))
        default: return isText ? textChange(to: bytes, at: place, borrowingFrom: other) : numberChange(to: bytes)
        }
    }

    private mutating func textChange(to bytes: [UInt8], at place: Int, borrowingFrom other: [UInt8]) -> Change {
        func line(of text: [UInt8], at place: Int) -> Range<Int> {
            let end = UInt8(ascii: "\n")
            return (text[..<place].lastIndex(of: end) ?? 0)..<(text[place...].firstIndex(of: end) ?? text.count)
        }
        switch number(below: 8) {
        case 0: return (line(of: bytes, at: place), [])
        case 1:
            let end = line(of: bytes, at: place).upperBound
            return (end..<end, Array(other[line(of: other, at: number(below: other.count))]))
        case 2, 3: return (place..<place + number(below: 2), Array(pick(from: Self.signs).utf8))
        default:
            let digits = UInt8(ascii: "0")...UInt8(ascii: "9")
            let start = bytes[place...].firstIndex(where: digits.contains) ?? place
            let numeral = number(below: 3) == 0 ? String(number(below: 100)) : pick(from: Self.numerals)
            return (start..<start + bytes[start...].prefix(while: digits.contains).count, Array(numeral.utf8))
        }
    }

    /// Writes over an integer of some width, in either order of bytes, and keeps every offset as it was.
    private mutating func numberChange(to bytes: [UInt8]) -> Change {
        let (place, width) = (number(below: bytes.count), pick(from: [1, 1, 2, 4, 4, 8]))
        let near = Int(bytes.dropFirst(place).first ?? 0) + number(below: 17) - 8
        let value = width == 1 && number(below: 2) == 0 ? near : pick(from: Self.integers + [bytes.count - place])
        let digits = (0..<width).map { UInt8(truncatingIfNeeded: value >> (8 * $0)) }
        return (place..<place + width, number(below: 2) == 0 ? digits : digits.reversed())
    }

    private mutating func stretch(of bytes: [UInt8]) -> Range<Int> {
        let start = number(below: bytes.count)
        return start..<min(bytes.count, start + 1 + number(below: 1 + number(below: Self.longestStretch)))
    }

    private mutating func pick<Value>(from values: [Value]) -> Value { values[number(below: values.count)] }

    /// POSIX fixes this generator's numbers, so a seed means the same on every system.
    private mutating func number(below limit: Int) -> Int { Int(erand48(&state) * Double(limit)) }
}
