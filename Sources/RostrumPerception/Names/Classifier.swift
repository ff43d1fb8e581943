import CNetwork
import Foundation

/// Says how surely a picture shows each label of the ``Vocabulary``, by the picture half of SigLIP.
package final class Classifier: Sendable {
    private let tower: PictureTower
    /// A row for each label.
    private let directions: [Float]
    private let workspaces = WorkspacePool()

    package init(weights: URL) throws {
        tower = try PictureTower(TensorFile(contentsOf: weights), .siglip, precision: .fastest)
        directions = Vocabulary.builtIn.labels.flatMap { label in
            label.direction.withUnsafeBytes { $0.bindMemory(to: Int8.self).map(Float.init) }
        }
    }

    /// The size to which a picture of any shape is squeezed.
    package var inputSize: PixelSize { tower.inputSize }

    /// A confidence for each label, in the vocabulary's order.
    package func confidences(in picture: Picture) throws -> [Double] {
        let embedding = try workspaces.lend { try tower.summary(of: picture.resized(to: inputSize), in: $0) }.normalised
        let labels = Vocabulary.builtIn.labels
        var products = [Float](repeating: 0, count: labels.count)
        try require(rostrum_multiply(directions, embedding, labels.count, embedding.count, 1, &products))
        return Vocabulary.builtIn.confidences(ofFits: zip(labels, products).map { $0.step * Double($1) + $0.bias })
    }
}
