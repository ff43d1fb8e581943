import Foundation

/// Turns words into the numbers that OWL-ViT reads, by CLIP's byte-pair encoding.
///
/// Its tokens are each byte, each byte at the end of a word, the result of each merge, and then the start and the end.
/// So the list of merges is all that it needs.
package struct Tokenizer: Sendable {
    /// The place of each line of the list, which names two pieces with a space between them.
    private let ranks: [Substring: Int]

    private static let endOfWord: String = "</w>"
    private static let byteCount: Int = 256

    /// For each byte, its token and the letter that stands for it in the list. Bytes that can be printed come first
    /// and stand for themselves.
    private static let letters: [UInt8: (text: String, token: Int)] = {
        let printable: [UInt8] = [33...126, 161...172, 174...255].flatMap { $0 }
        let others = (UInt8.min...UInt8.max).filter { !printable.contains($0) }
        let scalars =
            printable.map { Unicode.Scalar($0) } + others.indices.compactMap { Unicode.Scalar(byteCount + $0) }
        let entries: [(text: String, token: Int)] = scalars.enumerated().map { (String($1), $0) }
        return Dictionary(uniqueKeysWithValues: zip(printable + others, entries))
    }()

    /// - Parameter merges: The text of `merges.txt`, whose first line is a comment.
    package init(merges: String) {
        let lines = merges.utf8.split(separator: UInt8(ascii: "\n")).dropFirst().map { Substring($0) }
        ranks = Dictionary(zip(lines, 0...), uniquingKeysWith: min)
    }

    package func tokens(of text: String) -> [Int] {
        let plain = text.precomposedStringWithCanonicalMapping.lowercased().replacing("’", with: "'")
        let words = plain.matches(of: #/'(?:s|t|re|ve|m|ll|d)|\p{L}+|\p{N}|[^\s\p{L}\p{N}]+/#)
        let start = 2 * Self.byteCount + ranks.count
        return [start] + words.flatMap { tokens(ofWord: $0.output) } + [start + 1]
    }

    private func tokens(ofWord word: Substring) -> [Int] {
        var pieces = word.utf8.compactMap { Self.letters[$0] }
        pieces[pieces.count - 1].text += Self.endOfWord
        pieces[pieces.count - 1].token += Self.byteCount
        while true {
            let merges = pieces.indices.dropLast().compactMap { place in
                ranks["\(pieces[place].text) \(pieces[place + 1].text)"].map { (rank: $0, place: place) }
            }
            guard let (rank, place) = merges.min(by: <) else { return pieces.map(\.token) }
            let second = pieces.remove(at: place + 1)
            pieces[place] = (pieces[place].text + second.text, 2 * Self.byteCount + rank)
        }
    }
}
