import CNetwork

/// A linear layer or a convolution, with its weights.
final class Layer: Sendable {
    /// Each output's step and sum, for weights that were rounded to 7 bits.
    private struct Rounding: @unchecked Sendable {
        let steps: Memory
        let sums: Memory
    }

    let inputs: Int
    let outputs: Int
    private let side: Int
    private let kernels: any Kernels
    private let rounding: Rounding?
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
        case .integers where precision == .int8:
            let (bytes, floats) = (Memory(bytes: weights.count), MemoryLayout<Float>.size * outputs)
            let made = Rounding(steps: Memory(bytes: floats), sums: Memory(bytes: floats))
            withExtendedLifetime(weights) {
                rostrum_quantise_weights(
                    weights.values, outputs, inputs, bytes.start(as: Int8.self), made.steps.start(as: Float.self),
                    made.sums.start(as: Float.self))
            }
            (kernels, rounding) = (PackedKernels(bytes), made)
        case .integers, .floats: (kernels, rounding) = (PackedKernels(weights.memory), nil)
        case .CBLAS: (kernels, rounding) = (UnrolledKernels(weights, inputs: inputs, side: side), nil)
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
        let shape = Convolution.Shape(
            size: input.size, inputs: inputs, outputs: outputs, side: side,
            precision: rounding == nil ? .float32 : .int8)
        guard let rounding else {
            let added = UnsafePointer(offset?.values) ?? bias.values
            try kernels.convolve(input.values, shape: shape, bias: added, output: output, in: workspace)
            if gelu { output.applyGELU(geluForm) }
            return output
        }
        try workspace.temporarily {
            let bytes = workspace.buffer(of: UInt8.self, count: input.count * inputs)
            let ranges = workspace.buffer(of: RostrumRowRange.self, count: input.count)
            rostrum_quantise(input.values, input.count, inputs, bytes, ranges)
            try kernels.convolve(bytes, shape: shape, bias: nil, output: output, in: workspace)
            rostrum_dequantise(
                output.values, input.count, outputs, ranges, rounding.steps.start(as: Float.self),
                rounding.sums.start(as: Float.self), bias.values, gelu, geluForm)
        }
        return output
    }
}
