import CNetwork
import Synchronization

/// Turns a picture into tokens: the class token, then one for each patch, each with its position added.
final class Embedding: Sendable {
    private let projection: Layer
    private let classToken: Tensor
    private let positions: Tensor
    /// The positions for the shape last seen, which in a video is the shape of every frame.
    private let recent = Mutex<(grid: PixelSize, positions: [Float])?>(nil)

    /// The side of the grid that the positions were learned on.
    private static let side = 37

    init(_ file: TensorFile) throws {
        let (width, patch) = (Backbone.width, Backbone.patch)
        projection = try Layer(file, "embeddings.patch_embeddings.projection", shape: [width, 3, patch, patch])
        classToken = try file.tensor("embeddings.cls_token", shape: [1, 1, width])
        positions = try file.tensor("embeddings.position_embeddings", shape: [1, Self.side * Self.side + 1, width])
    }

    /// The sides of `picture` are whole numbers of patches.
    func tokens(of picture: Picture, in workspace: Workspace) throws -> Activations {
        let (grid, width) = (Backbone.grid(of: picture.size), Backbone.width)
        let tokens = workspace.activations(PixelSize(width: grid.area + 1, height: 1), channels: width)
        tokens[0].update(from: classToken.values, count: width)
        rostrum_add(tokens[0], positions.values, nil, 1, width)
        tokens[1].update(from: try positions(on: grid), count: grid.area * width)
        try workspace.temporarily {
            let patches = workspace.activations(grid, channels: projection.inputs)
            rostrum_cut_patches(picture.rgba, picture.size.width, picture.size.height, Backbone.patch, patches.values)
            rostrum_add(tokens[1], try projection(patches, in: workspace).values, nil, grid.area, width)
        }
        return tokens
    }

    private func positions(on grid: PixelSize) throws -> [Float] {
        if let known = recent.withLock({ $0 }), known.grid == grid { return known.positions }
        let (side, width) = (Self.side, Backbone.width)
        var rows = [Float](repeating: 0, count: grid.height * side * width)
        try require(
            rostrum_multiply(
                Self.bicubic(to: grid.height), positions.values + width, grid.height, side, side * width, &rows))
        let across = Self.bicubic(to: grid.width)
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

    /// The `count`×37 matrix that resizes one axis as PyTorch's bicubic interpolation does.
    private static func bicubic(to count: Int) -> [Float] {
        var matrix = [Float](repeating: 0, count: count * side)
        for index in 0..<count {
            let centre: Double = (Double(index) + 0.5) * Double(side) / Double(count) - 0.5
            let nearest = Int(centre.rounded(.down))
            for source in nearest - 1...nearest + 2 {
                matrix[index * side + source.clamped(to: 0...side - 1)] += Float(cubic(abs(centre - Double(source))))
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
