import CNetwork

/// A grid of vectors in a ``Workspace``'s memory, row by row.
struct Activations {
    let size: PixelSize
    let channels: Int
    let values: UnsafeMutablePointer<Float>

    /// How many vectors there are.
    var count: Int { size.area }

    subscript(index: Int) -> UnsafeMutablePointer<Float> { values + index * channels }

    /// A copy of one vector, which outlasts the workspace.
    func vector(_ index: Int) -> [Float] { Array(UnsafeBufferPointer(start: self[index], count: channels)) }

    /// The mean of the vectors.
    func mean(in workspace: Workspace) throws -> Activations {
        let mean = workspace.activations(PixelSize(width: 1, height: 1), channels: channels)
        let shares = [Float](repeating: 1 / Float(count), count: count)
        try require(rostrum_multiply(shares, values, 1, count, channels, mean.values))
        return mean
    }

    /// The first `kept` channels of each vector.
    func prefix(_ kept: Int, in workspace: Workspace) -> Activations {
        guard kept < channels else { return self }
        let result = workspace.activations(size, channels: kept)
        for index in 0..<count { result[index].update(from: self[index], count: kept) }
        return result
    }

    func applyGELU(_ form: RostrumGELU = .exact) { rostrum_gelu(values, count * channels, form) }

    func add(_ other: Activations, scale: Tensor? = nil) {
        rostrum_add(values, other.values, scale?.values, count, channels)
    }

    /// Lays `scale`×`scale` channels of each vector side by side, as PyTorch's pixel shuffle does.
    func plane(_ map: Int, scale: Int) -> Plane {
        let (width, height) = (size.width * scale, size.height * scale)
        let cells = [Float](unsafeUninitializedCapacity: width * height) { cells, filled in
            for y in 0..<height {
                let first = (map * scale + y % scale) * scale
                for column in 0..<size.width {
                    let source = self[y / scale * size.width + column] + first
                    cells.baseAddress?.advanced(by: y * width + column * scale).update(from: source, count: scale)
                }
            }
            filled = width * height
        }
        return Plane(size: PixelSize(width: width, height: height), values: cells)
    }

    /// Each 2×2 block of vectors as one vector, as PyTorch's pixel unshuffle makes it.
    func folded(in workspace: Workspace) -> Activations {
        let half = PixelSize(width: size.width / 2, height: size.height / 2)
        let result = workspace.activations(half, channels: 4 * channels)
        rostrum_fold(values, result.values, half.width, half.height, channels, false)
        return result
    }

    /// The reverse of ``folded(in:)``.
    func unfolded(in workspace: Workspace) -> Activations {
        let double = PixelSize(width: 2 * size.width, height: 2 * size.height)
        let result = workspace.activations(double, channels: channels / 4)
        rostrum_fold(result.values, values, size.width, size.height, result.channels, true)
        return result
    }
}
