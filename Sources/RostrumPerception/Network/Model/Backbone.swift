import CNetwork
import Foundation

/// DINOv2-small, the frozen vision transformer that every head reads.
struct Backbone: Sendable {
    static let patch = 14
    static let width = 384
    static let heads = 6
    static let depth = 12
    /// The layers after which the heads read, counted from 1.
    static let tapLayers = [4, 6, 8, 10]
    static let tapWidth = width + heads

    private let embedding: Embedding
    private let layers: [EncoderLayer]
    private let finalNorm: Norm

    init(_ file: TensorFile, precision: Precision) throws {
        embedding = try Embedding(file)
        layers = try (0..<Self.depth).map { try EncoderLayer(file, index: $0, precision: precision) }
        finalNorm = try Norm(file, "layernorm")
    }

    /// Patches across and down.
    static func grid(of size: PixelSize) -> PixelSize {
        PixelSize(width: size.width / patch, height: size.height / patch)
    }

    /// The first `count` taps of each patch. A tap is the patch's standardised features, and then the log of how much
    /// more than its share each head of the class token attends to it.
    func taps(of picture: Picture, count: Int, in workspace: Workspace) throws -> Activations {
        let taps = workspace.activations(Self.grid(of: picture.size), channels: count * Self.tapWidth)
        try encode(picture, layers: Self.tapLayers[count - 1], in: workspace) { layer, tokens, attention in
            guard let tap = Self.tapLayers.firstIndex(of: layer) else { return }
            let first = tap * Self.tapWidth
            rostrum_normalise(tokens[1], taps.count, Self.width, nil, nil, taps.values + first, taps.channels)
            for index in 0..<taps.count {
                let (shares, logs) = (attention[index + 1], taps[index] + first + Self.width)
                for head in 0..<Self.heads { logs[head] = log(shares[head] * Float(tokens.count) + 0.001) }
            }
        }
        return taps
    }

    /// The class token, and then each patch's token, after `layers` layers.
    @discardableResult
    func encode(
        _ picture: Picture, layers count: Int, in workspace: Workspace,
        afterEach: (_ layer: Int, _ tokens: Activations, _ classAttention: Activations) -> Void = { _, _, _ in }
    ) throws -> Activations {
        let tokens = try embedding.tokens(of: picture, in: workspace)
        let attention = workspace.activations(tokens.size, channels: Self.heads)
        for (index, layer) in layers.prefix(count).enumerated() {
            try layer.apply(to: tokens, classAttention: attention, in: workspace)
            afterEach(index + 1, tokens, attention)
        }
        return tokens
    }

    /// The whole model's output for the class token, which describes the picture.
    func summary(of picture: Picture, in workspace: Workspace) throws -> [Float] {
        let tokens = finalNorm(try encode(picture, layers: Self.depth, in: workspace), in: workspace)
        return Array(UnsafeBufferPointer(start: tokens[0], count: Self.width))
    }
}
