import CNetwork
import Foundation

/// Finds what a phrase names, by OWL-ViT. Each patch of the picture proposes one box and describes what is in it, and
/// the description is compared with the phrase's.
package final class PhraseFinder: Sendable {
    /// A phrase as the model understands it.
    package struct Query: Sendable {
        fileprivate let direction: [Float]
    }

    private let pictures: PictureTower
    private let words: TextTower
    private let tokenizer: Tokenizer
    private let norm: Norm
    private let boxLayers: [Layer]
    private let description: Layer
    private let shift: Layer
    private let scale: Layer
    private let workspaces = WorkspacePool()

    /// A box that overlaps a better one by this much is the same thing.
    private static let sameThing: Double = 0.4
    /// The most boxes that one picture gives for one phrase.
    private static let mostFinds: Int = 20
    /// No phrase that fits the model is longer, so a longer one is refused unread.
    private static let mostBytes: Int = 500

    package init(weights: URL, merges: String) throws {
        let file = try TensorFile(contentsOf: weights)
        pictures = try PictureTower(file, .owlViT, precision: .fastest)
        words = try TextTower(file, .owlViT)
        tokenizer = Tokenizer(merges: merges)
        norm = try Norm(file, "layer_norm", epsilon: 1e-5)
        boxLayers = try (0..<3).map { try Layer(file, "box_head.dense\($0)") }
        description = try Layer(file, "class_head.dense0")
        (shift, scale) = (try Layer(file, "class_head.logit_shift"), try Layer(file, "class_head.logit_scale"))
    }

    /// The size to which a picture of any shape is squeezed.
    package var inputSize: PixelSize { pictures.inputSize }

    package func query(for phrase: String) throws -> Query {
        let tokens = phrase.utf8.count <= Self.mostBytes ? tokenizer.tokens(of: phrase) : nil
        guard let tokens, tokens.count <= words.longest else {
            throw RostrumError(.invalidOption, "'\(phrase.excerpt)' is too long to look for; use ten words or fewer.")
        }
        return try workspaces.lend { Query(direction: try words.summary(of: tokens, in: $0).normalised) }
    }

    /// For each query, the boxes that may be what it names, best first.
    package func finds(of queries: [Query], in picture: Picture) throws -> [[PhraseFind]] {
        try workspaces.lend { workspace in
            let patches = try features(of: picture.resized(to: inputSize), in: workspace)
            let boxes = try boxes(of: patches, in: workspace)
            let described = try description(patches, in: workspace)
            let (shifts, scales) = (try shift(patches, in: workspace), try scale(patches, in: workspace))
            let lengths = try boxes.indices.map { patch in
                var square: Float = 0
                try require(rostrum_multiply(described[patch], described[patch], 1, described.channels, 1, &square))
                return square.squareRoot() + 1e-6
            }
            return try queries.map { query in
                var products = [Float](repeating: 0, count: boxes.count)
                try require(
                    rostrum_multiply(described.values, query.direction, boxes.count, described.channels, 1, &products))
                let finds = boxes.indices.map { patch in
                    let cosine = products[patch] / lengths[patch]
                    // The scale is kept above 0 by an ELU.
                    let gain = scales[patch][0] > 0 ? scales[patch][0] + 1 : exp(scales[patch][0])
                    return PhraseFind(box: boxes[patch], score: Double((cosine + shifts[patch][0]) * gain).sigmoid)
                }
                return Self.distinct(among: finds)
            }
        }
    }

    /// Each patch's token, multiplied by the class token.
    private func features(of picture: Picture, in workspace: Workspace) throws -> Activations {
        let tokens = try pictures.tokens(of: picture, in: workspace)
        let merged = workspace.activations(pictures.grid(of: inputSize), channels: tokens.channels)
        merged.values.update(repeating: 0, count: merged.count * merged.channels)
        rostrum_add(merged.values, tokens[1], tokens[0], merged.count, merged.channels)
        return norm(merged, in: workspace)
    }

    /// The head gives a box's middle and size as log odds, beyond those of its patch's far corner and size.
    private func boxes(of patches: Activations, in workspace: Workspace) throws -> [FractionRect] {
        let hidden = try boxLayers.dropLast().reduce(patches) { try $1($0, gelu: true, in: workspace) }
        let changes = try boxLayers[boxLayers.count - 1](hidden, in: workspace)
        let side = patches.size.width
        func changed(_ cells: Int, by change: Float) -> Double {
            let (usual, margin) = (Double(cells) / Double(side), 1e-4)
            return (log((usual + margin) / (1 - usual + margin)) + Double(change)).sigmoid
        }
        return (0..<patches.count).map { patch in
            let change = changes[patch]
            return FractionRect(
                midX: changed(patch % side + 1, by: change[0]), midY: changed(patch / side + 1, by: change[1]),
                width: changed(1, by: change[2]), height: changed(1, by: change[3])
            ).intersection(.whole)
        }
    }

    private static func distinct(among finds: [PhraseFind]) -> [PhraseFind] {
        let ranked = finds.filter { $0.score >= PhraseFind.leastScore && $0.box.area > 0 }.sorted {
            $0.score > $1.score
        }
        return ranked.reduce(into: []) { kept, find in
            if kept.count < mostFinds, kept.allSatisfy({ $0.box.overlap(with: find.box) < sameThing }) {
                kept.append(find)
            }
        }
    }
}
