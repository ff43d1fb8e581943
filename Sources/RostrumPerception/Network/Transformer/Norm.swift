import CNetwork

/// Layer norm, with its learned scale and shift.
struct Norm: Sendable {
    private let scale: Tensor
    private let shift: Tensor
    private let epsilon: Float

    init(_ file: TensorFile, _ name: String, width: Int? = nil, epsilon: Float) throws {
        scale = try file.tensor(name + ".weight", shape: width.map { [$0] })
        shift = try file.tensor(name + ".bias", shape: scale.shape)
        self.epsilon = epsilon
    }

    func callAsFunction(_ input: Activations, in workspace: Workspace) -> Activations {
        precondition(input.channels == scale.count)
        let output = workspace.activations(input.size, channels: input.channels)
        rostrum_layer_norm(
            input.values, input.count, input.channels, epsilon, scale.values, shift.values, output.values)
        return output
    }
}
