import CNetwork

/// Sums up a picture's tokens as what one learned query gathers from them.
struct AttentionPool: Sendable {
    private let probe: Tensor
    private let query, keyAndValue, mix: Layer
    private let network: TokenNetwork
    private let heads: Int

    /// - Parameter part: What follows the model's prefix in the names of its tensors.
    init(_ file: TensorFile, _ model: Encoder.Description, _ part: String) throws {
        let (name, width) = (model.prefix + part, model.width)
        func projection(_ rows: Range<Int>) throws -> Layer {
            try Layer(
                weights: file.tensor(name + "attention.in_proj_weight", shape: [3 * width, width], rows: rows),
                bias: file.tensor(name + "attention.in_proj_bias", shape: [3 * width], rows: rows))
        }
        probe = try file.tensor(name + "probe", shape: [1, 1, width])
        (query, keyAndValue) = (try projection(0..<width), try projection(width..<3 * width))
        mix = try Layer(file, name + "attention.out_proj", shape: [width, width])
        network = try TokenNetwork(file, model, part, norm: "layernorm", scale: nil, precision: .float32)
        heads = model.heads
    }

    func callAsFunction(_ tokens: Activations, in workspace: Workspace) throws -> Activations {
        let asking = workspace.activations(PixelSize(width: 1, height: 1), channels: probe.count)
        asking.values.update(from: probe.values, count: probe.count)
        let parts = try keyAndValue(tokens, in: workspace)
        let gathered = try RostrumAttention(
            queries: query(asking, in: workspace).values, keys: parts.values, values: parts.values + tokens.channels,
            queryCount: 1, keyCount: tokens.count, heads: heads, stride: parts.channels, isCausal: false
        ).gather(on: asking.size, in: workspace)
        let summary = try mix(gathered, in: workspace)
        try network.apply(to: summary, in: workspace)
        return summary
    }
}
