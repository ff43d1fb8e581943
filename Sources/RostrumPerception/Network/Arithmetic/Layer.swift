import CNetwork
import Synchronization

/// A linear layer or a convolution, with its weights. They are prepared when it first runs.
final class Layer: Sendable {
    /// Weights rounded to 7 bits, with each output's step and sum.
    private struct Rounded: @unchecked Sendable {
        let steps: Memory
        let sums: Memory
    }

    private struct Prepared: Sendable {
        let weights: Convolution.PackedWeights
        let rounded: Rounded?
    }

    let inputs: Int
    let outputs: Int
    private let side: Int
    private let weights: Tensor
    private let bias: Tensor?
    private let precision: Precision
    /// One for each order that a kernel has asked for, which seldom is more than one.
    private let prepared = Mutex<[Prepared]>([])

    /// - Parameter side: The side of the kernel. With 1, all of an output's weights are taken as one row.
    init(_ file: TensorFile, _ name: String, shape: [Int]? = nil, side: Int = 1, precision: Precision = .float32) throws
    {
        weights = try file.tensor(name + ".weight", shape: shape)
        outputs = weights.shape[0]
        inputs = weights.count / (outputs * side * side)
        let hasBias = shape != nil || file.contains(name + ".bias")
        bias = hasBias ? try file.tensor(name + ".bias", shape: [outputs]) : nil
        (self.side, self.precision) = (side, precision)
    }

    /// - Parameter offset: A bias for a layer that has none of its own.
    func callAsFunction(
        _ input: Activations, gelu: Bool = false, offset: Activations? = nil, in workspace: Workspace
    ) throws -> Activations {
        precondition(input.channels == inputs)
        let output = workspace.activations(input.size, channels: outputs)
        let convolution = try workspace.convolution(
            Convolution.Shape(size: input.size, inputs: inputs, outputs: outputs, side: side, precision: precision))
        let prepared = try prepare(for: convolution, in: workspace)
        guard let rounded = prepared.rounded, let bias else {
            let added = bias?.values ?? UnsafePointer(offset?.values)
            try convolution.run(prepared.weights, bias: added, input: input.values, output: output)
            if gelu { output.applyGELU() }
            return output
        }
        try workspace.temporarily {
            let bytes = workspace.buffer(of: UInt8.self, count: input.count * inputs)
            let ranges = workspace.buffer(of: RostrumRowRange.self, count: input.count)
            rostrum_quantise(input.values, input.count, inputs, bytes, ranges)
            try convolution.run(prepared.weights, bias: nil, input: bytes, output: output)
            rostrum_dequantise(
                output.values, input.count, outputs, ranges, rounded.steps.start(as: Float.self),
                rounded.sums.start(as: Float.self), bias.values, gelu)
        }
        return output
    }

    private func prepare(for convolution: Convolution, in workspace: Workspace) throws -> Prepared {
        try prepared.withLock { known in
            if let match = known.first(where: { convolution.accepts($0.weights) }) { return match }
            let made =
                precision == .int8
                ? try quantise(for: convolution, in: workspace)
                : Prepared(weights: try convolution.pack(weights.values), rounded: nil)
            known.append(made)
            return made
        }
    }

    private func quantise(for convolution: Convolution, in workspace: Workspace) throws -> Prepared {
        try workspace.temporarily {
            let bytes = workspace.buffer(of: Int8.self, count: weights.count)
            let rounded = Rounded(steps: Memory(bytes: 4 * outputs), sums: Memory(bytes: 4 * outputs))
            rostrum_quantise_weights(
                weights.values, outputs, inputs, bytes, rounded.steps.start(as: Float.self),
                rounded.sums.start(as: Float.self))
            return Prepared(weights: try convolution.pack(bytes), rounded: rounded)
        }
    }
}
