import CNetwork

/// A transformer that reads a phrase's tokens. Any number of threads may call it at once.
package struct TextTower: Sendable {
    package struct Description: Sendable {
        var encoder: Encoder.Description
        /// How many different tokens there are.
        var vocabulary: Int
        /// The most tokens in a phrase.
        var longest: Int
        /// The names of its two tables, after the encoder's prefix.
        var words, positions: String
        /// The whole name of the last layer.
        var projection: String
    }

    private let model: Description
    /// The table of words is as large as the rest, and a phrase needs only a few of its rows, so it stays here.
    private let file: TensorFile
    private let positions: Tensor
    private let encoder: Encoder
    private let projection: Layer

    package init(_ file: TensorFile, _ model: Description, precision: Precision = .float32) throws {
        let width = model.encoder.width
        (self.model, self.file) = (model, file)
        positions = try file.tensor(model.encoder.prefix + model.positions, shape: [model.longest, width])
        encoder = try Encoder(file, model.encoder, precision: precision)
        projection = try Layer(file, model.projection, shape: [width, width])
    }

    /// The most tokens in a phrase, with those that start and end it.
    package var longest: Int { model.longest }

    /// The one vector that describes a phrase, given its tokens up to the one that ends it.
    func summary(of ids: [Int], in workspace: Workspace) throws -> [Float] {
        precondition((1...longest).contains(ids.count))
        let (table, width) = (model.encoder.prefix + model.words, model.encoder.width)
        return try workspace.temporarily {
            let tokens = workspace.activations(PixelSize(width: ids.count, height: 1), channels: width)
            for (index, id) in ids.enumerated() {
                let word = try file.tensor(table, shape: [model.vocabulary, width], rows: id..<id + 1)
                withExtendedLifetime(word) { tokens[index].update(from: word.values, count: width) }
            }
            rostrum_add(tokens.values, positions.values, nil, ids.count, width)
            try encoder.apply(to: tokens, in: workspace)
            return try projection(encoder.finalNorm(tokens, in: workspace), in: workspace).vector(ids.count - 1)
        }
    }

    /// The same, for a caller that keeps no workspace.
    package func summary(of ids: [Int]) throws -> [Float] { try summary(of: ids, in: Workspace()) }
}
