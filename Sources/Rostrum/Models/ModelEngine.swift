import Foundation
import RostrumExport
import RostrumPerception

/// A user's model as an engine. It gives the two maps, and knows no faces or objects.
struct ModelEngine: SaliencyEngine {
    /// One model cannot be told from another by a number of ours.
    let revision: Int = 0
    private var runner: ModelRunner

    /// Outputs that are named for the two maps give them. Otherwise the first gives both.
    init(_ model: PictureModel, configuration: Studio.Configuration) throws {
        runner = try ModelRunner(model, configuration: configuration)
        let offered = runner.outputs
        let named = ["attention", "objectness"].compactMap { name in offered.first { $0.name == name } }
        runner.outputs = named.isEmpty ? [offered[0]] : named
        // This tells of a wrong model before any long work, wherever the file declares its shapes.
        for port in runner.outputs where !port.shape.isEmpty && !port.shape.contains(-1) {
            _ = try mapSize(of: port.shape, from: port)
        }
    }

    func inputSize(for size: PixelSize) -> PixelSize { runner.input.size(for: size) }

    func look(at picture: Picture) throws -> Look {
        let maps = try maps(of: picture)
        var attention = maps[0].resized(to: HeatMap.size)
        let peak = attention.values.max() ?? 0
        attention.values = attention.values.map { peak > 0 ? $0 / peak : 1 }
        return Look(attention: HeatMap(attention), objectness: HeatMap(maps[maps.count - 1]))
    }

    func faces(in picture: Picture) throws -> [Face] { [] }

    /// The subjects that objectness marks, at the picture's full size.
    func outlines(in picture: Picture) throws -> SubjectMask {
        let maps = try maps(of: picture)
        var found = try SubjectMask(of: picture, foreground: maps[maps.count - 1])
        found.trimOvershoot(in: picture)
        return found
    }

    /// Attention and then objectness, or the one map that is both, from 0 to 1 at the model's own size.
    private func maps(of picture: Picture) throws -> [Plane] {
        let size = inputSize(for: picture.size)
        return try zip(runner.outputs, runner.tensors(for: picture.resized(to: size), in: size)).map { port, tensor in
            let grid = try mapSize(of: tensor.shape, from: port)
            guard tensor.values.allSatisfy({ $0 < .infinity }) else {
                throw runner.session.fault(
                    "its output '\(port.name)' holds values that are no numbers",
                    remedy: "check the levels that it expects")
            }
            let (low, high) = (tensor.values.min() ?? 0, max(1, tensor.values.max() ?? 0))
            // A map of shares may dip a little below 0, but only logits go further.
            let shares: [Float] = tensor.values.map { Float(low < -1 ? 1 / (1 + exp(-$0)) : max(0, $0) / high) }
            return Plane(size: grid, values: shares)
        }
    }

    private func mapSize(of shape: [Int], from port: ONNXSession.Port) throws -> PixelSize {
        let sides = shape.filter { $0 != 1 }
        guard sides.count == 2, !sides.contains(0) else {
            throw runner.session.fault(
                "its output '\(port.name)' has the shape \(shape.asShape), where an engine needs one map of 1x1xHxW",
                remedy: "\(Remedy.chooseModelOutput)")
        }
        return PixelSize(width: sides[1], height: sides[0])
    }
}
