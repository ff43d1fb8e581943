import CNetwork

/// A transformer that reads a picture in square patches. Any number of threads may call it at once.
package struct PictureTower: Sendable {
    /// The names are those of tensors, after the encoder's prefix.
    package struct Description: Sendable {
        var encoder: Encoder.Description
        /// The side of a patch, in pixels.
        var patch: Int
        /// The side of the grid of patches that it was trained on.
        var side: Int
        var colours: RostrumColours
        var projection: String
        var positions: String
        var classToken: String?
        /// The norm before the first layer.
        var firstNorm: String?
        /// The head that sums up a picture where there is no class token.
        var pooling: String?
    }

    private let model: Description
    private let embedding: PatchEmbedding
    private let firstNorm: Norm?
    private let encoder: Encoder
    private let pool: AttentionPool?

    /// Reads its own tensors from a model's file, and no others.
    package init(_ file: TensorFile, _ model: Description, precision: Precision = .fastest) throws {
        self.model = model
        embedding = try PatchEmbedding(file, model)
        firstNorm = try model.firstNorm.map { try model.encoder.norm($0, in: file) }
        encoder = try Encoder(file, model.encoder, precision: precision)
        pool = try model.pooling.map { try AttentionPool(file, model.encoder, $0) }
    }

    /// The size of picture that it was trained on. It takes any whose sides are whole numbers of patches.
    package var inputSize: PixelSize { PixelSize(width: model.side * model.patch, height: model.side * model.patch) }

    /// Patches across and down.
    func grid(of size: PixelSize) -> PixelSize { embedding.grid(of: size) }

    /// Any class token, and then each patch's token, after `layers` layers and before the final norm.
    @discardableResult
    func encode(
        _ picture: Picture, layers: Int = .max, in workspace: Workspace,
        afterEach: (_ layer: Int, _ tokens: Activations, _ classAttention: Activations) -> Void = { _, _, _ in }
    ) throws -> Activations {
        let embedded = try embedding.tokens(of: picture, in: workspace)
        let tokens = firstNorm?(embedded, in: workspace) ?? embedded
        try encoder.apply(to: tokens, layers: layers, in: workspace) { afterEach($0, tokens, $1) }
        return tokens
    }

    /// The whole model's output for any class token, and then for each patch.
    func tokens(of picture: Picture, in workspace: Workspace) throws -> Activations {
        encoder.finalNorm(try encode(picture, in: workspace), in: workspace)
    }

    /// The one vector that describes the picture.
    func summary(of picture: Picture, in workspace: Workspace) throws -> [Float] {
        try workspace.temporarily {
            let tokens = try tokens(of: picture, in: workspace)
            return try (pool?(tokens, in: workspace) ?? tokens).vector(0)
        }
    }

    /// The same, for a caller that keeps no workspace.
    package func summary(of picture: Picture) throws -> [Float] { try summary(of: picture, in: Workspace()) }
}
