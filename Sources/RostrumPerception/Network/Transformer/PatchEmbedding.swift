import CNetwork
import Synchronization

/// Turns a picture into tokens: any class token, then one for each patch, each with its position added.
final class PatchEmbedding: Sendable {
    private let model: PictureTower.Description
    private let projection: Layer
    private let classToken: Tensor?
    private let positions: Tensor
    /// The positions for the shape last seen, which in a video is the shape of every frame.
    private let recent = Mutex<(grid: PixelSize, positions: [Float])?>(nil)

    init(_ file: TensorFile, _ model: PictureTower.Description) throws {
        let (prefix, width) = (model.encoder.prefix, model.encoder.width)
        self.model = model
        projection = try Layer(file, prefix + model.projection, shape: [width, 3, model.patch, model.patch])
        classToken = try model.classToken.map { try file.tensor(prefix + $0, count: width) }
        let places = model.side * model.side + (classToken == nil ? 0 : 1)
        positions = try file.tensor(prefix + model.positions, count: places * width)
    }

    /// The number of the first patch's token.
    private var firstPatch: Int { classToken == nil ? 0 : 1 }

    /// Patches across and down.
    func grid(of size: PixelSize) -> PixelSize {
        PixelSize(width: size.width / model.patch, height: size.height / model.patch)
    }

    /// The sides of `picture` are whole numbers of patches.
    func tokens(of picture: Picture, in workspace: Workspace) throws -> Activations {
        let (size, grid, width) = (picture.size, grid(of: picture.size), model.encoder.width)
        let tokens = workspace.activations(PixelSize(width: firstPatch + grid.area, height: 1), channels: width)
        if let classToken {
            tokens[0].update(from: classToken.values, count: width)
            rostrum_add(tokens[0], positions.values, nil, 1, width)
        }
        tokens[firstPatch].update(from: try positions(on: grid), count: grid.area * width)
        try workspace.temporarily {
            let patches = workspace.activations(grid, channels: projection.inputs)
            rostrum_cut_patches(picture.rgba, size.width, size.height, model.patch, model.colours, patches.values)
            rostrum_add(tokens[firstPatch], try projection(patches, in: workspace).values, nil, grid.area, width)
        }
        return tokens
    }

    private func positions(on grid: PixelSize) throws -> [Float] {
        if let known = recent.withLock({ $0 }), known.grid == grid { return known.positions }
        let (side, width) = (model.side, model.encoder.width)
        var rows = [Float](repeating: 0, count: grid.height * side * width)
        let learned = positions.values + firstPatch * width
        try require(rostrum_multiply(bicubic(to: grid.height), learned, grid.height, side, side * width, &rows))
        let across = bicubic(to: grid.width)
        var resized: [Float] = []
        var line = [Float](repeating: 0, count: grid.width * width)
        for row in 0..<grid.height {
            let source = Array(rows[row * side * width..<(row + 1) * side * width])
            try require(rostrum_multiply(across, source, grid.width, side, width, &line))
            resized += line
        }
        recent.withLock { $0 = (grid, resized) }
        return resized
    }

    /// The matrix that resizes one axis of the learned grid to `count` as PyTorch's bicubic interpolation does.
    private func bicubic(to count: Int) -> [Float] {
        let side = model.side
        var matrix = [Float](repeating: 0, count: count * side)
        for index in 0..<count {
            let centre: Double = (Double(index) + 0.5) * Double(side) / Double(count) - 0.5
            let nearest = Int(centre.rounded(.down))
            for source in nearest - 1...nearest + 2 {
                matrix[index * side + source.clamped(to: 0...side - 1)] += Float(
                    Self.cubic(abs(centre - Double(source))))
            }
        }
        return matrix
    }

    /// Keys's kernel, with a = -0.75.
    private static func cubic(_ distance: Double) -> Double {
        let square: Double = distance * distance
        let cube: Double = square * distance
        if distance <= 1 { return 1.25 * cube - 2.25 * square + 1.0 }
        let curve: Double = 3.75 * square - 0.75 * cube
        return curve - 6.0 * distance + 3.0
    }
}
