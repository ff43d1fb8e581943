/// Numbers that describe what a picture shows, so that pictures can be compared. It can be stored as JSON.
public struct FeaturePrint: Hashable, Sendable, Codable {
    /// One of several prints, and how far it is from another.
    public struct Match: Hashable, Sendable {
        /// Its place among the prints that were ranked.
        public let index: Int
        /// Its distance.
        public let distance: Double
    }

    /// Identifies the algorithm: only prints with the same revision can be compared.
    public let revision: Int
    /// The vector, whose length is 1.
    public let values: [Float]

    /// Restores a print from its stored parts.
    public init(revision: Int, values: [Float]) { (self.revision, self.values) = (revision, values) }

    /// The Euclidean distance between two prints: 0 for the same picture, and about 1.4 for unrelated ones.
    ///
    /// - Throws: ``RostrumError`` when the prints differ in revision or length.
    public func distance(to other: FeaturePrint) throws -> Double {
        guard revision == other.revision, values.count == other.values.count else {
            throw RostrumError(
                .invalidOption,
                "A feature print of revision \(revision) with \(values.count) values cannot be compared with one of "
                    + "revision \(other.revision) with \(other.values.count); make both again.")
        }
        var total: Double = 0
        for (own, theirs) in zip(values, other.values) {
            let gap = Double(own) - Double(theirs)
            total += gap * gap
        }
        return total.squareRoot()
    }

    /// `others` from the nearest to the farthest. Equally near ones keep their order.
    public func ranking(_ others: [FeaturePrint]) throws -> [Match] {
        try others.indices.map { Match(index: $0, distance: try distance(to: others[$0])) }
            .sorted { ($0.distance, $0.index) < ($1.distance, $1.index) }
    }
}
