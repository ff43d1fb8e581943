import CNetwork

/// How a transformer's large products are worked out.
package enum Precision: Hashable, Sendable {
    case float32
    /// 7-bit weights scaled for each output, and 8-bit activations scaled for each token. Where there is no fast
    /// kernel for those, floats stand in.
    case int8

    /// Integers, where there is a fast kernel for them.
    package static var fastest: Precision { rostrum_arithmetic() == .integers ? .int8 : .float32 }
}
