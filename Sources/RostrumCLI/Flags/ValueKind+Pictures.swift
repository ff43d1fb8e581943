import Foundation
import Rostrum

extension ValueKind<AspectRatio> {
    static let aspect = Self(
        "RATIO", "a shape between 1:100 and 100:1, such as 9:16, 0.5625 or square",
        completion: .words(["9:16", "4:5", "square", "portrait", "landscape"]), read: { AspectRatio($0) })
}

extension ValueKind<SizeChoice> {
    static let size = Self("WxH", "a size such as 1080x1920, or native", completion: .words(["native"])) { text in
        let word = text.lowercased()
        guard word != "native" else { return .native }
        let parts = word.split(omittingEmptySubsequences: false) { "x×".contains($0) }
        let sides = parts.compactMap { Int32($0.trimmingCharacters(in: .whitespaces)) }.filter { $0 > 0 }
        guard parts.count == 2, sides.count == 2 else { return nil }
        return .pixels(PixelSize(width: Int(sides[0]), height: Int(sides[1])))
    }
}

extension ValueKind<Track.Background> {
    static let background = Self(
        "blur|COLOUR", "blur, or a colour such as black or '#1a2b3c'", completion: .words(["blur", "black", "white"])
    ) { $0.lowercased() == "blur" ? .blur : Colour($0).map { .plain($0) } }
}

extension ValueKind<FractionPoint> {
    static let point = Self("X,Y", "a point in fractions, such as 0.3,0.5") { text in
        fractions(in: text, count: 2).map { FractionPoint(x: $0[0], y: $0[1]) }
    }
}

extension ValueKind<FractionRect> {
    static let box = Self("X,Y,W,H", "a box in fractions, such as 0.2,0.4,0.2,0.3") { text in
        fractions(in: text, count: 4).map { FractionRect(x: $0[0], y: $0[1], width: $0[2], height: $0[3]) }
    }
}

extension ValueKind<String> {
    static let words = text("WORDS", "words such as 'the red car'")
}

extension ValueKind {
    /// Reads `PLACE@WHEN`, leaving the second half as text.
    func readTimed(_ text: String) -> (place: Value, when: String)? {
        let halves = text.components(separatedBy: "@")
        return halves.count == 2 ? read(halves[0]).map { ($0, halves[1]) } : nil
    }

    fileprivate static func fractions(in text: String, count: Int) -> [Double]? {
        let words = text.components(separatedBy: ",")
        // A box that was worked out from pixels may reach a little past the edge.
        let numbers = words.compactMap { Double(plain: $0) }.filter((-0.01...1.01).contains)
        return words.count == count && numbers.count == count ? numbers.map { $0.clamped(to: 0...1) } : nil
    }
}
