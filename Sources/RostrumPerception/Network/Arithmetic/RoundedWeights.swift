import CNetwork

/// A linear layer's weights in 7 bits, by which activations are multiplied in 8.
struct RoundedWeights: @unchecked Sendable {
    private enum Packing {
        /// For oneDNN, with the sum of each output's weights.
        case kernels(PackedKernels, sums: Memory)
        case strands(Memory)
    }

    private let packing: Packing
    /// What one unit of each output's weights stands for.
    private let steps: Memory

    init(_ weights: Tensor) {
        let (outputs, inputs) = (weights.shape[0], weights.count / weights.shape[0])
        precondition(inputs.isMultiple(of: Int(ROSTRUM_BLOCK)) && outputs.isMultiple(of: 16))
        let (bytes, floats) = (Memory(bytes: weights.count), MemoryLayout<Float>.size * outputs)
        let (steps, sums) = (Memory(bytes: floats), Memory(bytes: floats))
        self.steps = steps
        packing = withExtendedLifetime((weights, bytes, sums)) {
            rostrum_quantise_weights(
                weights.values, outputs, inputs, bytes.start(as: Int8.self), steps.start(as: Float.self),
                sums.start(as: Float.self))
            guard rostrum_strands_are_fastest() else { return .kernels(PackedKernels(bytes), sums: sums) }
            let packed = Memory(bytes: rostrum_strands_size(outputs, inputs))
            rostrum_strands_pack(bytes.start(as: Int8.self), outputs, inputs, packed.start(as: UInt8.self))
            return .strands(packed)
        }
    }

    /// - Parameter gelu: The form of GELU that follows, if one does.
    func multiply(
        _ input: Activations, bias: Tensor, gelu: RostrumGELU?, output: Activations, in workspace: Workspace
    ) throws {
        let (count, inputs, outputs) = (input.count, input.channels, output.channels)
        try workspace.temporarily {
            let bytes = workspace.buffer(of: UInt8.self, count: count * inputs)
            let ranges = workspace.buffer(of: RostrumRowRange.self, count: count)
            rostrum_quantise(input.values, count, inputs, bytes, ranges)
            var sums: UnsafeMutablePointer<Float>?
            switch packing {
            case .kernels(let kernels, let own):
                let shape = Convolution.Shape(
                    size: input.size, inputs: inputs, outputs: outputs, side: 1, precision: .int8)
                try kernels.convolve(bytes, shape: shape, bias: nil, output: output, in: workspace)
                sums = own.start(as: Float.self)
            case .strands(let packed):
                rostrum_strands_multiply(
                    bytes, ranges, count, inputs, packed.start(as: UInt8.self), outputs, output.values)
            }
            rostrum_dequantise(
                output.values, count, outputs, ranges, steps.start(as: Float.self), sums, bias.values, gelu != nil,
                gelu ?? .exact)
        }
    }
}
