import CNetwork
import Synchronization

/// A layer's weights, held once, in the order that the chosen library wants.
protocol Kernels: Sendable {
    /// `input` is bytes or floats, as the shape's precision says.
    func convolve(
        _ input: UnsafeRawPointer, shape: Convolution.Shape, bias: UnsafePointer<Float>?, output: Activations,
        in workspace: Workspace) throws
}

/// Weights for oneDNN. Their order depends on the size of the input, so they are packed when they first run.
final class PackedKernels: Kernels {
    private struct Forms: @unchecked Sendable {
        var plain: Memory?
        /// One for each order that has been asked for, which seldom is more than one.
        var packed: [Convolution.PackedWeights] = []
    }

    private let forms: Mutex<Forms>

    init(_ plain: Memory) { forms = Mutex(Forms(plain: plain)) }

    func convolve(
        _ input: UnsafeRawPointer, shape: Convolution.Shape, bias: UnsafePointer<Float>?, output: Activations,
        in workspace: Workspace
    ) throws {
        let convolution = try workspace.convolution(shape)
        let weights = try forms.withLock { forms in
            if let match = forms.packed.first(where: convolution.accepts) { return match }
            let made = try forms.plain.map(convolution.pack) ?? convolution.repack(forms.packed[0])
            forms = Forms(packed: forms.packed + [made])
            return made
        }
        try convolution.run(weights, bias: bias, input: input, output: output)
    }
}

/// Weights for CBLAS: one row of floats for each output.
struct UnrolledKernels: Kernels {
    private let rows: Tensor

    init(_ weights: Tensor, inputs: Int, side: Int) {
        rows =
            side == 1
            ? weights
            : Tensor(shape: weights.shape) {
                rostrum_unroll_weights(weights.values, weights.shape[0], inputs, side, $0)
            }
    }

    func convolve(
        _ input: UnsafeRawPointer, shape: Convolution.Shape, bias: UnsafePointer<Float>?, output: Activations,
        in workspace: Workspace
    ) throws {
        try workspace.temporarily {
            let scratch = workspace.buffer(of: Float.self, count: rostrum_unrolled_scratch(shape.described))
            let floats = input.assumingMemoryBound(to: Float.self)
            try require(rostrum_convolve_unrolled(shape.described, rows.values, bias, floats, scratch, output.values))
        }
    }
}
