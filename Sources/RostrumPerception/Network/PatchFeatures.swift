import CNetwork

/// What each 14×14 patch of a picture looks like, as a vector of length 1.
package struct PatchFeatures: Sendable {
    /// Patches across and down. They cover the whole picture.
    package let size: PixelSize
    /// `channels` numbers for each patch, row by row from the top left.
    package let values: [Float]

    package static let channels: Int = Backbone.width

    /// The vector of patch number `index`.
    package subscript(index: Int) -> ArraySlice<Float> { values[index * Self.channels..<(index + 1) * Self.channels] }

    /// The dot product of each patch with `vector`, which has `channels` numbers.
    package func similarity(to vector: [Float]) throws -> Plane {
        precondition(vector.count == Self.channels)
        var products = Plane(size: size)
        try require(rostrum_multiply(values, vector, size.area, Self.channels, 1, &products.values))
        return products
    }
}

extension PatchFeatures {
    /// Standardises and scales the tokens that follow the class token.
    init(tokens: Activations, size: PixelSize) {
        let width = Self.channels
        let scale = [Float](repeating: 1 / Float(width).squareRoot(), count: width)
        var values = [Float](repeating: 0, count: size.area * width)
        rostrum_normalise(tokens[1], size.area, width, scale, [Float](repeating: 0, count: width), &values, width)
        self.init(size: size, values: values)
    }
}
