import CNetwork

/// A transformer that norms before each step. Every pretrained model here is one, and differs only in its
/// ``Description``.
struct Encoder: Sendable {
    struct Description: Sendable {
        /// The start of the name of each of the model's tensors.
        var prefix: String
        var names: Names
        var width: Int
        var depth = 12
        var gelu: RostrumGELU
        /// What layer norm adds to each variance.
        var epsilon: Float
        /// Whether each token sees only those before it.
        var isCausal = false
        /// The name of the norm after the last layer.
        var finalNorm: String

        var heads: Int { width / ROSTRUM_HEAD_WIDTH }
        /// The width of the small network on each token.
        var hiddenWidth: Int { 4 * width }

        func norm(_ name: String, in file: TensorFile) throws -> Norm {
            try Norm(file, prefix + name, width: width, epsilon: epsilon)
        }
    }

    /// What a family of models calls the parts of a layer.
    struct Names: Sendable {
        /// Comes before the layer's number.
        var layer: String
        var norms: (attention: String, token: String)
        /// The query, the key and the value.
        var projections: [String]
        var mix: String
        /// The learned gain of each step's result, where there is one.
        var scales: (attention: String, token: String)?
    }

    private let layers: [EncoderLayer]
    let finalNorm: Norm
    private let heads: Int

    init(_ file: TensorFile, _ model: Description, precision: Precision) throws {
        layers = try (0..<model.depth).map { try EncoderLayer(file, model, index: $0, precision: precision) }
        finalNorm = try model.norm(model.finalNorm, in: file)
        heads = model.heads
    }

    /// Takes `tokens` through the first `count` layers, in place. `afterEach` is told the layer, counted from 1, and
    /// how much each head of the first token attends to each token there.
    func apply(
        to tokens: Activations, layers count: Int = .max, in workspace: Workspace,
        afterEach: (_ layer: Int, _ firstAttention: Activations) -> Void = { _, _ in }
    ) throws {
        let attention = workspace.activations(tokens.size, channels: heads)
        for (index, layer) in layers.prefix(count).enumerated() {
            try layer.apply(to: tokens, firstAttention: attention, in: workspace)
            afterEach(index + 1, attention)
        }
    }
}

/// Self-attention, and then a small network on each token.
private struct EncoderLayer: Sendable {
    private let norm: Norm
    /// Makes each token's query, key and value side by side, so that its input is rounded only once.
    private let project: Layer
    private let mix: Layer
    private let scale: Tensor?
    private let isCausal: Bool
    private let network: TokenNetwork

    init(_ file: TensorFile, _ model: Encoder.Description, index: Int, precision: Precision) throws {
        let (names, width) = (model.names, model.width)
        let layer = "\(names.layer)\(index)."
        func tensor(_ name: String, _ shape: Int...) throws -> Tensor {
            try file.tensor(model.prefix + layer + name, shape: shape)
        }
        norm = try model.norm(layer + names.norms.attention, in: file)
        project = try Layer(
            weights: Tensor(stacking: names.projections.map { try tensor($0 + ".weight", width, width) }),
            bias: Tensor(stacking: names.projections.map { try tensor($0 + ".bias", width) }), precision: precision)
        mix = try Layer(file, model.prefix + layer + names.mix, shape: [width, width], precision: precision)
        scale = try names.scales.map { try tensor($0.attention, width) }
        isCausal = model.isCausal
        network = try TokenNetwork(
            file, model, layer, norm: names.norms.token, scale: names.scales.map { try tensor($0.token, width) },
            precision: precision)
    }

    func apply(to tokens: Activations, firstAttention: Activations, in workspace: Workspace) throws {
        try workspace.temporarily {
            let (parts, width) = (try project(norm(tokens, in: workspace), in: workspace), tokens.channels)
            let gathered = try RostrumAttention(
                queries: parts.values, keys: parts.values + width, values: parts.values + 2 * width,
                queryCount: tokens.count, keyCount: tokens.count, heads: firstAttention.channels,
                stride: parts.channels, isCausal: isCausal
            ).gather(on: tokens.size, firstAttention: firstAttention, in: workspace)
            tokens.add(try mix(gathered, in: workspace), scale: scale)
        }
        try network.apply(to: tokens, in: workspace)
    }
}

/// The small network whose result is added to each token after attention.
struct TokenNetwork: Sendable {
    private let norm: Norm
    private let expand, contract: Layer
    private let scale: Tensor?

    /// - Parameter part: What follows the model's prefix in the names of its tensors.
    init(
        _ file: TensorFile, _ model: Encoder.Description, _ part: String, norm: String, scale: Tensor?,
        precision: Precision
    ) throws {
        let (name, width, hidden) = (model.prefix + part, model.width, model.hiddenWidth)
        self.norm = try model.norm(part + norm, in: file)
        expand = try Layer(file, name + "mlp.fc1", shape: [hidden, width], precision: precision, geluForm: model.gelu)
        contract = try Layer(file, name + "mlp.fc2", shape: [width, hidden], precision: precision)
        self.scale = scale
    }

    func apply(to tokens: Activations, in workspace: Workspace) throws {
        try workspace.temporarily {
            let hidden = try expand(norm(tokens, in: workspace), gelu: true, in: workspace)
            tokens.add(try contract(hidden, in: workspace), scale: scale)
        }
    }
}
