import Foundation

/// Words that name something to look for.
struct Name: Sendable {
    /// As they were given.
    let text: String
    /// What the model is asked for.
    let phrase: String
    /// The kind of subject that they name, if that is all they say. The usual engine finds those by itself.
    let kind: Subject.Kind?

    private static let articles: Set<Substring> = ["the", "a", "an"]
    private static let kinds: [String: Subject.Kind] = [
        "person": .person, "people": .person, "cat": .cat, "cats": .cat, "dog": .dog, "dogs": .dog,
    ]

    init(_ text: String) throws {
        var words = text.lowercased().trimmingCharacters(in: .punctuationCharacters.union(.whitespacesAndNewlines))
            .split(whereSeparator: \.isWhitespace)[...]
        if let first = words.first, Self.articles.contains(first) { words.removeFirst() }
        (self.text, phrase) = (text, words.joined(separator: " "))
        kind = Self.kinds[phrase]
        guard phrase.contains(where: \.isLetter) else {
            throw RostrumError(
                .invalidOption, "'\(text.excerpt)' names nothing to look for; give words such as 'the red car'.")
        }
    }
}
