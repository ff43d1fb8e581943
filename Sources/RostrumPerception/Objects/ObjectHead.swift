import CNetwork
import Foundation

/// The network that turns the backbone's taps into maps of objects. `objects/network.py` in `Sources/Training` is its
/// twin.
struct ObjectHead: Sendable {
    /// Cells each way in a patch.
    private static let scale = 2

    /// The first layer, for all of the taps and for the fewer of a search for faces.
    private let project, early: Layer
    private let locals: [Layer]
    private let groupings: [Grouping]
    private let output: Layer

    init(_ file: TensorFile) throws {
        (project, early) = (try Layer(file, "project"), try Layer(file, "early"))
        locals = try (0..<3).map { try Layer(file, "local.\($0)", side: 3) }
        groupings = try (0..<2).map { try Grouping(file, "group.\($0)") }
        output = try Layer(file, "output")
    }

    func callAsFunction(_ taps: Activations, in workspace: Workspace) throws -> ObjectDecoder {
        try workspace.temporarily {
            let first = taps.channels == early.inputs ? early : project
            let hidden = try first(taps, gelu: true, in: workspace)
            for (index, local) in locals.enumerated() {
                hidden.add(try local(hidden.standardised(in: workspace), gelu: true, in: workspace))
                guard index < groupings.count else { continue }
                hidden.add(try groupings[index](hidden.standardised(in: workspace), in: workspace))
            }
            let cells = try output(hidden.standardised(in: workspace), in: workspace)
            let maps = (0..<output.outputs / (Self.scale * Self.scale)).map { cells.plane($0, scale: Self.scale) }
            return ObjectDecoder(maps: maps, grid: taps.size)
        }
    }
}

/// Each patch gathers the nearby patches that look like it, and learns where they lie and how far they spread. That
/// measures a thing of any size, which a few convolutions cannot.
private struct Grouping: Sendable {
    private let identity, value, reach, mix: Layer

    /// It runs as one head of the backbone's attention, which divides its products by the root of this.
    private static let headWidth = ROSTRUM_HEAD_WIDTH
    /// The variance of a place within its own patch.
    private static let patchVariance: Float = 1 / 12

    init(_ file: TensorFile, _ name: String) throws {
        (identity, value) = (try Layer(file, name + ".identity"), try Layer(file, name + ".value"))
        (reach, mix) = (try Layer(file, name + ".reach"), try Layer(file, name + ".mix"))
    }

    /// After its features, each vector has a place's x and y, and then their squares.
    func callAsFunction(_ input: Activations, in workspace: Workspace) throws -> Activations {
        let (width, gain) = (identity.outputs, Float(Self.headWidth).squareRoot())
        let identities = try identity(input, in: workspace).standardised(in: workspace)
        let (queries, keys) = (widened(identities, in: workspace), widened(identities, in: workspace))
        let values = widened(try value(input, in: workspace), in: workspace)
        // Likeness counts a quarter.
        let rest = [Float](repeating: gain / 4 - 1, count: Self.headWidth)
        rostrum_add(queries.values, keys.values, rest, input.count, Self.headWidth)
        let reaches = try reach(input, in: workspace)
        forEachPlace(in: input.size) { patch, axis, place in
            let (linear, square) = (width + axis, width + 2 + axis)
            // But for a constant in each row, the product gains minus the nearness times the squared distance.
            let nearness = gain * exp(min(reaches[patch][axis], 2))
            (queries[patch][linear], queries[patch][square]) = (2 * nearness * place, -nearness)
            (keys[patch][linear], keys[patch][square]) = (place, place * place)
            (values[patch][linear], values[patch][square]) = (place, place * place)
        }
        let mixed = try RostrumAttention(
            queries: queries.values, keys: keys.values, values: values.values, queryCount: input.count,
            keyCount: input.count, heads: 1, stride: Self.headWidth, isCausal: false
        ).gather(on: input.size, in: workspace)
        forEachPlace(in: input.size) { patch, axis, place in
            let moments = mixed[patch] + width + axis
            let spread = (max(moments[2] - moments[0] * moments[0], 0) + Self.patchVariance).squareRoot()
            (moments[0], moments[2]) = ((moments[0] - place) / (spread + 0.5), log(spread))
        }
        return try mix(mixed.prefix(mix.inputs, in: workspace), in: workspace)
    }

    private func widened(_ input: Activations, in workspace: Workspace) -> Activations {
        let wide = workspace.activations(input.size, channels: Self.headWidth)
        wide.values.update(repeating: 0, count: wide.count * wide.channels)
        for patch in 0..<input.count { wide[patch].update(from: input[patch], count: input.channels) }
        return wide
    }

    /// Gives the middle of each patch, in patches, across and then down.
    private func forEachPlace(in grid: PixelSize, _ body: (_ patch: Int, _ axis: Int, _ place: Float) -> Void) {
        for patch in 0..<grid.area {
            body(patch, 0, Float(patch % grid.width) + 0.5)
            body(patch, 1, Float(patch / grid.width) + 0.5)
        }
    }
}

extension Activations {
    /// Each vector with a mean of 0 and a deviation of 1.
    fileprivate func standardised(in workspace: Workspace) -> Activations {
        let output = workspace.activations(size, channels: channels)
        rostrum_normalise(values, count, channels, nil, nil, output.values, channels)
        return output
    }
}
