import CHeads
import Foundation

/// The labels that a picture can be given, as `python -m training.vocabulary` has prepared them.
package struct Vocabulary: Decodable, Sendable {
    package struct Label: Decodable, Sendable {
        package let identifier: String
        /// The place of the broader label that it implies, which comes before it.
        package let parent: Int?
        /// The place of its curve in ``Vocabulary/curves``.
        package let curve: Int
        /// A signed byte for each number of a picture's embedding. Their product, times `step` and plus `bias`, is how
        /// well the picture fits the label.
        let direction: Data
        let step: Double
        let bias: Double
        /// The weights of a label that had enough photos for its own. They go by its own fit alone.
        let alone: OwnWeights?
    }

    struct OwnWeights: Decodable {
        let constant: Double
        let fit: Double
        let besideAll: Double
    }

    /// What was measured for the labels of at least one confidence.
    package struct Point: Decodable, Sendable {
        package let confidence: Double
        package let precision: Double
        package let recall: Double
    }

    /// What the log odds of a label are made of. Its fit here is the soft maximum of its own and its narrower labels'.
    struct Weights: Decodable {
        let constant: Double
        let fit: Double
        /// For how far its fit falls short of that of all labels, and of its broadest label.
        let besideAll: Double
        let besideBranch: Double
        /// For being a broadest label.
        let broadest: Double
    }

    package let labels: [Label]
    /// In each, confidence and precision rise and recall falls.
    package let curves: [[Point]]
    let weights: Weights

    package static let builtIn: Vocabulary = {
        let file = rostrum_heads_file("vocabulary")
        guard let bytes = file.bytes,
            let vocabulary = try? JSONDecoder().decode(Vocabulary.self, from: Data(bytes: bytes, count: file.size))
        else { preconditionFailure("The built-in vocabulary is missing or of another form.") }
        return vocabulary
    }()

    /// Each label's confidence, from how well the picture fits each. None has less than a narrower label has.
    package func confidences(ofFits own: [Double]) -> [Double] {
        let best = own.max() ?? 0
        var masses = own.map { exp($0 - best) }
        let all = log(masses.sum)
        for (place, label) in labels.enumerated().reversed() {
            if let parent = label.parent { masses[parent] += masses[place] }
        }
        var branch = 0.0
        var confidences = zip(labels, masses.map(log)).map { label, fit in
            if label.parent == nil { branch = fit }
            let shortfall: Double = weights.besideAll * (fit - all) + weights.besideBranch * (fit - branch)
            let constant: Double = weights.constant + (label.parent == nil ? weights.broadest : 0)
            return (constant + weights.fit * (fit + best) + shortfall).sigmoid
        }
        for (place, label) in labels.enumerated() {
            guard let weights = label.alone else { continue }
            let shortfall: Double = own[place] - best - all
            confidences[place] = (weights.constant + weights.fit * own[place] + weights.besideAll * shortfall).sigmoid
        }
        for (place, label) in labels.enumerated().reversed() {
            if let parent = label.parent { confidences[parent] = max(confidences[parent], confidences[place]) }
        }
        return confidences
    }
}
