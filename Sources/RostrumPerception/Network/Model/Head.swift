import CHeads
import Foundation

/// A small network that turns the backbone's taps into maps. `head.py` in `Sources/Training` is its twin.
struct Head: Sendable {
    private let project: Layer
    private let blocks: [(context: Layer, local: Layer)]
    private let output: Layer
    private let maps: Int

    /// How many of the backbone's taps it reads.
    var taps: Int { project.inputs / Backbone.tapWidth }

    init(_ file: TensorFile, _ name: String, maps: Int = 1) throws {
        project = try Layer(file, name + ".project")
        blocks = try (0...).prefix { file.contains("\(name).local.\($0).weight") }.map {
            (try Layer(file, "\(name).context.\($0)"), try Layer(file, "\(name).local.\($0)", side: 3))
        }
        output = try Layer(file, name + ".output")
        self.maps = maps
    }

    /// The maps, as logits, with several cells for each patch.
    func callAsFunction(_ taps: Activations, in workspace: Workspace) throws -> [Plane] {
        try workspace.temporarily {
            let hidden = try project(taps.prefix(project.inputs, in: workspace), gelu: true, in: workspace)
            for block in blocks {
                let whole = try block.context(hidden.mean(in: workspace), in: workspace)
                hidden.add(try block.local(hidden, gelu: true, offset: whole, in: workspace))
            }
            let cells = try output(hidden, in: workspace)
            let scale = Int(Double(output.outputs / maps).squareRoot())
            return (0..<maps).map { cells.plane($0, scale: scale) }
        }
    }
}

extension TensorFile {
    /// The trained weights that are built into the program from `name`.safetensors in `Sources/Heads`.
    package static func heads(_ name: String = "heads") throws -> TensorFile {
        let file = rostrum_heads_file(name)
        guard let start = UnsafeMutableRawPointer(mutating: file.bytes) else {
            preconditionFailure("heads.c lacks \(name)")
        }
        let bytes = NSData(bytesNoCopy: start, length: file.size, freeWhenDone: false)
        return try TensorFile(bytes, name: URL(fileURLWithPath: name + ".safetensors"))
    }
}

extension Plane {
    /// Logits as probabilities.
    var sigmoid: Plane { Plane(size: size, values: values.map { 1 / (1 + exp(-$0)) }) }
}

extension Double {
    /// The chance that has these log odds.
    var sigmoid: Double { 1 / (1 + exp(-self)) }
}
