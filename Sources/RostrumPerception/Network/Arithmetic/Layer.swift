import CNetwork

/// A linear layer or a convolution, with its weights.
final class Layer: Sendable {
    private enum Weights {
        case floats(any Kernels)
        case rounded(RoundedWeights)
    }

    let inputs: Int
    let outputs: Int
    private let side: Int
    private let weights: Weights
    private let bias: Tensor
    private let geluForm: RostrumGELU

    /// - Parameters:
    ///   - side: The side of the kernel. With 1, all of an output's weights are taken as one row.
    ///   - geluForm: The form of GELU that follows it, where one does.
    init(
        weights: Tensor, bias: Tensor?, side: Int = 1, precision: Precision = .float32, geluForm: RostrumGELU = .exact
    ) throws {
        let outputs = weights.shape[0]
        let inputs = weights.count / (outputs * side * side)
        (self.inputs, self.outputs, self.side, self.geluForm) = (inputs, outputs, side, geluForm)
        self.bias = bias ?? Tensor(shape: [outputs]) { $0.initialize(repeating: 0, count: outputs) }
        switch rostrum_arithmetic() {
        case .integers where precision == .int8: self.weights = .rounded(RoundedWeights(weights))
        case .integers, .floats: self.weights = .floats(PackedKernels(weights.memory))
        case .CBLAS: self.weights = .floats(UnrolledKernels(weights, inputs: inputs, side: side))
        case .unknown:
            throw RostrumError(
                .invalidOption,
                "ROSTRUM_ARITHMETIC names no arithmetic that this system has; unset it, or set it to cblas or, on x86 "
                    + "Linux, to integers or floats.")
        }
    }

    /// Reads `name`.weight, and `name`.bias if there is one.
    convenience init(
        _ file: TensorFile, _ name: String, shape: [Int]? = nil, side: Int = 1, precision: Precision = .float32,
        geluForm: RostrumGELU = .exact
    ) throws {
        let weights = try file.tensor(name + ".weight", shape: shape)
        let bias = file.contains(name + ".bias") ? try file.tensor(name + ".bias", shape: [weights.shape[0]]) : nil
        try self.init(weights: weights, bias: bias, side: side, precision: precision, geluForm: geluForm)
    }

    /// - Parameter offset: A bias for a layer that has none of its own.
    func callAsFunction(
        _ input: Activations, gelu: Bool = false, offset: Activations? = nil, in workspace: Workspace
    ) throws -> Activations {
        precondition(input.channels == inputs)
        let output = workspace.activations(input.size, channels: outputs)
        switch weights {
        case .floats(let kernels):
            let shape = Convolution.Shape(
                size: input.size, inputs: inputs, outputs: outputs, side: side, precision: .float32)
            let added = UnsafePointer(offset?.values) ?? bias.values
            try kernels.convolve(input.values, shape: shape, bias: added, output: output, in: workspace)
            if gelu { output.applyGELU(geluForm) }
        case .rounded(let rounded):
            try rounded.multiply(input, bias: bias, gelu: gelu ? geluForm : nil, output: output, in: workspace)
        }
        return output
    }
}
