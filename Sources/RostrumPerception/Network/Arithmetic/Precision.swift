/// How the backbone's large products are worked out.
package enum Precision: Hashable, Sendable {
    case float32
    /// 7-bit weights scaled for each output, and 8-bit activations scaled for each token.
    case int8

    /// Integers, unless oneDNN has only a reference kernel for them here, which is far slower than floats.
    package static let fastest: Precision = {
        let typical = Convolution.Shape(
            size: PixelSize(width: LearnedEngine.glanceTokens + 1, height: 1), inputs: Backbone.width,
            outputs: Backbone.width, side: 1, precision: .int8)
        guard let kernel = try? Convolution(typical).kernel else { return .float32 }
        return kernel.contains("ref") ? .float32 : .int8
    }()
}
