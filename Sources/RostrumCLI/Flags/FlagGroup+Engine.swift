import Foundation
import Rostrum

extension FlagGroup {
    static let engine = FlagGroup(
        "Engine",
        [
            Flag(
                "--engine", takes: .engine, sets: \.studio.engine,
                "What finds the subjects. `classic` needs no weights, but sees contrast and motion, not things or "
                    + "faces. An ONNX file is a saliency model of your own. Default: `learned`."),
            Flag(
                "--onnx-levels",
                takes: .choice(named: [
                    ("unit", .unit), ("imagenet", .imageNet), ("signed", .signed), ("bytes", .bytes),
                ]),
                fills: \.onnx.levels,
                "The numbers that the ONNX model takes: 0 to 1, standardised as for ImageNet, -1 to 1, or 0 to 255. "
                    + "Default: `unit`."),
            Flag("--onnx-bgr", sets: \.onnx.isBGR, "Give the ONNX model blue, green and red, in that order."),
            Flag(
                "--onnx-size", takes: .whole("N", in: 1...4096), fills: \.onnx.side,
                "The side of the ONNX model's input, if it leaves that open."),
            Flag(
                "--onnx-output", takes: .text("NAME", "an output's name"), fills: \.onnx.output,
                "The ONNX model's output that is its map. Default: `attention` and `objectness`, or else the first."),
        ])
}

/// What the flags say of a model that `--engine` names.
struct ONNXSettings: Equatable, Sendable {
    var levels: PictureModel.Levels?
    var isBGR = false
    var side: Int?
    var output: String?
}

extension Settings {
    /// The studio's configuration, with the model's flags applied to its engine.
    var configuration: Studio.Configuration {
        get throws {
            guard onnx != ONNXSettings() else { return studio }
            guard var model = studio.engine.model else {
                throw RostrumError.usage("The --onnx flags need a model; add --engine FILE.onnx.")
            }
            (model.levels, model.isBGR) = (onnx.levels ?? model.levels, onnx.isBGR)
            model.size = onnx.side.map { PixelSize(width: $0, height: $0) }
            model.outputs = onnx.output.map { [$0] } ?? []
            var configuration = studio
            configuration.engine = .onnx(model)
            return configuration
        }
    }
}

extension ValueKind<Studio.Engine> {
    fileprivate static let engine = Self(
        "learned|classic|FILE.onnx", "learned, classic or the name of an .onnx file",
        completion: .words(["learned", "classic"])
    ) { text in
        switch text.lowercased() {
        case "learned": .learned
        case "classic": .classic
        case let name: name.hasSuffix(".onnx") ? .onnx(PictureModel(URL(typed: text))) : nil
        }
    }
}
