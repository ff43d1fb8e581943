/// Numbers that go into a model or come out of it. They are converted to and from the model's own types.
public struct ModelTensor: Hashable, Sendable {
    /// The length along each axis. It is empty for a single number.
    public let shape: [Int]
    /// The numbers, with the last axis changing fastest. True is 1 and false is 0.
    public let values: [Double]

    /// Creates a tensor.
    ///
    /// - Throws: ``RostrumError`` when the values do not fill the shape.
    public init(shape: [Int], values: [Double]) throws {
        guard shape.allSatisfy({ $0 >= 0 }), shape.reduce(1, { $0 * Double($1) }) == Double(values.count) else {
            throw RostrumError(
                .invalidOption, "\(values.count) values are not a tensor of shape \(shape); give one for each place.")
        }
        (self.shape, self.values) = (shape, values)
    }
}
