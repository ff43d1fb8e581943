import CNetwork

/// Layer norm, with its learned scale and shift.
struct Norm: Sendable {
    private let scale: Tensor
    private let shift: Tensor

    init(_ file: TensorFile, _ name: String) throws {
        scale = try file.tensor(name + ".weight", shape: [Backbone.width])
        shift = try file.tensor(name + ".bias", shape: [Backbone.width])
    }

    func callAsFunction(_ input: Activations, in workspace: Workspace) -> Activations {
        let output = workspace.activations(input.size, channels: input.channels)
        rostrum_normalise(
            input.values, input.count, input.channels, scale.values, shift.values, output.values, input.channels)
        return output
    }
}

/// One of the transformer's layers: self-attention, then a small network on each token.
struct EncoderLayer: Sendable {
    private let attentionNorm, tokenNorm: Norm
    private let query, key, value, mix, expand, contract: Layer
    private let attentionScale, tokenScale: Tensor

    init(_ file: TensorFile, index: Int, precision: Precision) throws {
        let (prefix, width) = ("encoder.layer.\(index).", Backbone.width)
        func linear(_ name: String, outputs: Int = width, inputs: Int = width) throws -> Layer {
            try Layer(file, prefix + name, shape: [outputs, inputs], precision: precision)
        }
        attentionNorm = try Norm(file, prefix + "norm1")
        query = try linear("attention.attention.query")
        key = try linear("attention.attention.key")
        value = try linear("attention.attention.value")
        mix = try linear("attention.output.dense")
        attentionScale = try file.tensor(prefix + "layer_scale1.lambda1", shape: [width])
        tokenNorm = try Norm(file, prefix + "norm2")
        expand = try linear("mlp.fc1", outputs: 4 * width)
        contract = try linear("mlp.fc2", inputs: 4 * width)
        tokenScale = try file.tensor(prefix + "layer_scale2.lambda1", shape: [width])
    }

    /// Updates `tokens`, and writes to `classAttention` how much each head of the class token attends to each.
    func apply(to tokens: Activations, classAttention: Activations, in workspace: Workspace) throws {
        try workspace.temporarily {
            let normed = attentionNorm(tokens, in: workspace)
            let parts = try [query, key, value].map { try $0(normed, in: workspace).values }
            let scratch = workspace.buffer(of: Float.self, count: rostrum_attention_scratch(tokens.count))
            let mixed = workspace.activations(tokens.size, channels: tokens.channels)
            try require(
                rostrum_attend(
                    parts[0], parts[1], parts[2], tokens.count, Backbone.heads, scratch, mixed.values,
                    classAttention.values))
            tokens.add(try mix(mixed, in: workspace), scale: attentionScale)
        }
        try workspace.temporarily {
            let hidden = try expand(tokenNorm(tokens, in: workspace), gelu: true, in: workspace)
            tokens.add(try contract(hidden, in: workspace), scale: tokenScale)
        }
    }
}
