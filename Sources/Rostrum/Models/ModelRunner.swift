import Foundation
import RostrumPerception

/// A user's model, loaded and checked against what it is to be given.
struct ModelRunner: Sendable {
    let session: ONNXSession
    let input: PictureInput
    var outputs: [ONNXSession.Port]
    private let scaling: PictureModel.Scaling
    private let further: [(port: ONNXSession.Port, tensor: ModelTensor)]

    init(_ model: PictureModel, configuration: Studio.Configuration) throws {
        let session = try model.session(runtime: configuration.onnxRuntime)
        func port(_ name: String, among ports: [ONNXSession.Port], _ kind: String) throws -> ONNXSession.Port {
            if let port = ports.first(where: { $0.name == name }) { return port }
            let names = ports.prefix(12).map { "'\($0.name)'" }.joined(separator: ", ")
            throw session.fault("it has no \(kind) '\(name)'", remedy: "choose among \(names)")
        }
        further = try model.inputs.sorted { $0.key < $1.key }.filter { $0.key != model.pictureInput }.map {
            (try port($0.key, among: session.inputs, "input"), $0.value)
        }
        let open = session.inputs.filter { model.inputs[$0.name] == nil }
        let offered = try model.pictureInput.map { [try port($0, among: session.inputs, "input")] } ?? open
        guard let input = offered.lazy.compactMap({ PictureInput($0, of: model) }).first else {
            let cause = offered.first.map { "its input \($0.summary) is no picture" } ?? "it has no input for a picture"
            throw session.fault(cause, remedy: "give a model that takes one of shape 1x3xHxW or 1xHxWx3")
        }
        if let missing = open.first(where: { $0.name != input.port.name }) {
            throw session.fault("it has a further input, \(missing.summary)", remedy: "\(Remedy.giveModelInput)")
        }
        let size = input.size(for: PixelSize(width: 1, height: 1))
        guard min(size.width, size.height) > 0, max(size.width, size.height) <= 32768,
            size.area <= configuration.limits.outputPixels / 4
        else {
            throw session.fault(
                "an input of \(size) is empty or past the limit of \(configuration.limits.outputPixels / 4) pixels",
                remedy: "give it another size")
        }
        let named = try model.outputs.map { try port($0, among: session.outputs, "output") }
        outputs = named.isEmpty ? session.outputs.filter { $0.element != nil } : named
        guard !outputs.isEmpty else {
            throw session.fault("none of its outputs is a tensor of numbers", remedy: "export it with one that is")
        }
        (self.session, self.input, scaling) = (session, input, model.scaling)
    }

    /// The outputs for `picture`, centred in an input of `size`.
    func tensors(for picture: Picture, in size: PixelSize) throws -> [ModelTensor] {
        try session.run([(input.port, input.tensor(of: picture, in: size))] + further, for: outputs)
    }

    /// Runs it on a picture of `size` that is `region` of a whole one.
    ///
    /// - Parameter picture: Gives a part of that picture at a size.
    func result(size: PixelSize, region: FractionRect, picture: (PixelSize, FractionRect) throws -> Picture) throws
        -> ModelResult
    {
        let full = input.size(for: size)
        var (drawn, part, window) = (full, FractionRect.whole, FractionRect.whole)
        let (across, down) = (full.bounds.width / size.bounds.width, full.bounds.height / size.bounds.height)
        if scaling == .centreCrop {
            part = FractionRect(midX: 0.5, midY: 0.5, width: min(1, across / down), height: min(1, down / across))
            window = part
        } else if scaling == .scaleFit {
            drawn = size.scaled(by: min(across, down))
            let (left, top) = ((full.width - drawn.width) / 2, (full.height - drawn.height) / 2)
            window = full.bounds.offsetBy(dx: -Double(left), dy: -Double(top)).inFractions(of: drawn)
        }
        let named = try zip(outputs.map(\.name), tensors(for: picture(drawn, part), in: full))
        return ModelResult(outputs: Dictionary(named) { first, _ in first }, window: window.placed(in: region))
    }
}

extension ONNXSession.Port {
    /// `'image' of shape 1x3x?x?`.
    var summary: String { "'\(name)' of shape \(shape.asShape)" }
}

extension [Int] {
    var asShape: String { isEmpty ? "[]" : map { $0 < 0 ? "?" : String($0) }.joined(separator: "x") }
}
