/// A box that may hold what a phrase names.
package struct PhraseFind: Hashable, Sendable {
    package let box: FractionRect
    /// The model's own score, from 0 to 1. It runs low: a right answer seldom passes 0.4.
    package let score: Double

    /// Below this score, a box is no match at all.
    package static let leastScore: Double = 0.01

    package init(box: FractionRect, score: Double) { (self.box, self.score) = (box, score) }
}
