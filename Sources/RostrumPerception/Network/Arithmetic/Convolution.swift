import CNetwork

/// Owns a oneDNN convolution of one shape. One thread uses it at a time.
final class Convolution {
    struct Shape: Hashable {
        var size: PixelSize
        var inputs: Int
        var outputs: Int
        var side: Int
        var precision: Precision

        var described: RostrumConvolutionShape {
            RostrumConvolutionShape(
                rows: size.height, columns: size.width, inputs: inputs, outputs: outputs, side: side,
                isQuantised: precision == .int8)
        }
    }

    /// Owns weights in the order that a kernel wants.
    final class PackedWeights: @unchecked Sendable {
        fileprivate let handle: OpaquePointer

        fileprivate init(_ handle: OpaquePointer) { self.handle = handle }

        deinit { rostrum_packed_weights_destroy(handle) }
    }

    private let handle: OpaquePointer

    init(_ shape: Shape) throws {
        guard let handle = rostrum_convolution_create(shape.described) else { throw arithmeticFailure }
        self.handle = handle
    }

    deinit { rostrum_convolution_destroy(handle) }

    /// oneDNN's name for the code that it runs.
    var kernel: String { String(cString: rostrum_convolution_kernel(handle)) }

    func pack(_ weights: Memory) throws -> PackedWeights {
        guard let packed = rostrum_convolution_pack(handle, weights.pointer) else { throw arithmeticFailure }
        return PackedWeights(packed)
    }

    func repack(_ weights: PackedWeights) throws -> PackedWeights {
        guard let packed = rostrum_convolution_repack(handle, weights.handle) else { throw arithmeticFailure }
        return PackedWeights(packed)
    }

    func accepts(_ weights: PackedWeights) -> Bool { rostrum_convolution_accepts(handle, weights.handle) }

    func run(_ weights: PackedWeights, bias: UnsafePointer<Float>?, input: UnsafeRawPointer, output: Activations) throws
    {
        try require(rostrum_convolution_run(handle, weights.handle, bias, input, output.values))
    }
}

private let arithmeticFailure = RostrumError(
    .modelUnavailable, "The network could not be run; free some memory, \(Remedy.useClassicEngine).")

/// Turns the result of a call to CNetwork into an error.
func require(_ succeeded: Bool) throws {
    if !succeeded { throw arithmeticFailure }
}
