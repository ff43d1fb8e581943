import RostrumPerception

/// A label, and how surely a picture shows it.
public struct Classification: Hashable, Sendable {
    /// A thing or a scene that rostrum knows.
    public struct Label: Hashable, Sendable {
        /// Its name in lower-case English, such as `golden retriever`.
        public let identifier: String
        /// The identifier of the broader label that it implies, such as `dog`.
        public let parent: String?
    }

    /// Every label, each followed by its narrower ones. Listing them needs no model.
    public static let vocabulary: [Label] = Vocabulary.builtIn.labels.map { label in
        Label(identifier: label.identifier, parent: label.parent.map { Vocabulary.builtIn.labels[$0].identifier })
    }

    /// The label's name in lower-case English.
    public let identifier: String
    /// From 0 to 1. A picture's confidences do not add up to 1, and a label never has less than a narrower one.
    public let confidence: Double
    private let curve: Int

    /// Every label, best first.
    static func all(confidences: [Double]) -> [Classification] {
        zip(Vocabulary.builtIn.labels, confidences)
            .map { Classification(identifier: $0.identifier, confidence: $1, curve: $0.curve) }
            .sorted { $0.confidence > $1.confidence }
    }

    /// Whether it is as confident as the label must be to be right `precision` of the time, and the label is then
    /// still found in `minimumRecall` of the pictures that show it.
    public func hasMinimumRecall(_ minimumRecall: Double, forPrecision precision: Double) -> Bool {
        guard let point = Vocabulary.builtIn.curves[curve].first(where: { $0.precision >= precision }) else {
            return false
        }
        return confidence >= point.confidence && point.recall >= minimumRecall
    }

    /// Whether it is as confident as the label is in the best `recall` of the pictures that show it, and the label is
    /// then still right `minimumPrecision` of the time.
    public func hasMinimumPrecision(_ minimumPrecision: Double, forRecall recall: Double) -> Bool {
        guard let point = Vocabulary.builtIn.curves[curve].last(where: { $0.recall >= recall }) else { return false }
        return confidence >= point.confidence && point.precision >= minimumPrecision
    }
}

/// What a photo, or one frame of a video, shows.
public struct Classifications: Hashable, Sendable {
    /// One of the things that stand out, classified by itself.
    public struct Object: Hashable, Sendable {
        /// Where it is.
        public let box: FractionRect
        /// Its labels, best first.
        public let labels: [Classification]
    }

    /// The labels of the picture or its region, best first.
    public let labels: [Classification]
    /// The salient objects, if they were asked for.
    public let objects: [Object]
}

/// What one frame of a video shows.
public struct ClassificationFrame: Hashable, Sendable {
    /// The frame's number, counted from 0.
    public let frame: Int
    /// Seconds from the video's first frame.
    public let time: Double
    /// The shot that the frame belongs to, counted from 0.
    public let shot: Int
    /// What was found at the latest look.
    public let classifications: Classifications
}
