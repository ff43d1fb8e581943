/// Something that was found by its name.
public struct NameMatch: Hashable, Sendable, Identifiable {
    /// Its number. In a video it lasts through the shot, and is that of the subject, if it is one.
    public internal(set) var id: Int
    /// The words that it was found by, as they were given.
    public let name: String
    /// Where it is.
    public internal(set) var box: FractionRect
    /// How well it fits the words, from 0 to 1. Under 0.5 it is a weak match.
    public let confidence: Double
}
