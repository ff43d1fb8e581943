import Foundation
import Rostrum

/// Writes a real ONNX file of a few nodes, field by field as `onnx.proto` numbers them.
package struct TinyModel {
    package enum Element: Int {
        case float = 1
        case uint8 = 2
        case int64 = 7
        case string = 8
        case float16 = 10
    }

    /// Where `make test` puts the makers' wheel.
    package static let runtime: URL = Tool.root.appendingPathComponent(".build/tools/onnx")

    private var graph: [UInt8] = field(2, "tiny")

    package init() {}

    /// A length of -1 is left open.
    package func input(_ name: String, _ shape: [Int], _ element: Element = .float) -> TinyModel {
        adding(11, Self.port(name, shape, element))
    }

    package func output(_ name: String, _ shape: [Int], _ element: Element = .float) -> TinyModel {
        adding(12, Self.port(name, shape, element))
    }

    package func constant(_ name: String, _ shape: [Int], _ values: [Float]) -> TinyModel {
        let parts: [[UInt8]] = [
            Self.field(2, 1), Self.field(8, name), Self.field(9, values.withUnsafeBytes(Array.init)),
        ]
        return adding(5, Array((shape.map { Self.field(1, $0) } + parts).joined()))
    }

    /// `to` is the type that a `Cast` gives.
    package func node(_ kind: String, _ inputs: [String], _ output: String, to: Element? = nil) -> TinyModel {
        var parts: [[UInt8]] = inputs.map { Self.field(1, $0) } + [Self.field(2, output), Self.field(4, kind)]
        if let to { parts.append(Self.field(5, Self.field(1, "to") + Self.field(3, to.rawValue) + Self.field(20, 2))) }
        return adding(1, Array(parts.joined()))
    }

    @discardableResult
    package func write(to url: URL) throws -> PictureModel {
        try Data(Self.field(1, 8) + Self.field(8, Self.field(2, 13)) + Self.field(7, graph)).write(to: url)
        return PictureModel(url)
    }

    /// A saliency model whose `map` is how much redder than green and blue each pixel is, times `gain`, plus `bias`.
    package static func redness(side: Int = -1, gain: Float = 1, bias: Float = 0) -> TinyModel {
        TinyModel().input("image", [1, 3, side, side]).constant("weights", [1, 3, 1, 1], [gain, -gain / 2, -gain / 2])
            .constant("bias", [1], [bias]).node("Conv", ["image", "weights", "bias"], "map")
            .output("map", [1, 1, side, side])
    }

    private func adding(_ number: Int, _ message: [UInt8]) -> TinyModel {
        var model = self
        model.graph += Self.field(number, message)
        return model
    }

    private static func port(_ name: String, _ shape: [Int], _ element: Element) -> [UInt8] {
        let lengths: [UInt8] = shape.flatMap { field(1, $0 < 0 ? [] : field(1, $0)) }
        return field(1, name) + field(2, field(1, field(1, element.rawValue) + field(2, lengths)))
    }

    private static func varint(_ value: Int) -> [UInt8] {
        value < 128 ? [UInt8(value)] : [UInt8(value & 127 | 128)] + varint(value >> 7)
    }

    private static func field(_ number: Int, _ value: Int) -> [UInt8] { varint(number << 3) + varint(value) }

    private static func field(_ number: Int, _ text: String) -> [UInt8] { field(number, Array(text.utf8)) }

    private static func field(_ number: Int, _ bytes: [UInt8]) -> [UInt8] {
        varint(number << 3 | 2) + varint(bytes.count) + bytes
    }
}
