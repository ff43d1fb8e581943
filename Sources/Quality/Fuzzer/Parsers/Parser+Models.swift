import Foundation
import Rostrum
import RostrumPerception

extension Parser {
    /// An input is the header, since a change to that would seldom leave its stated length right. It is also tried as
    /// the whole file.
    static let safetensors = Parser(
        name: "safetensors",
        texts: [
            """
            {"__metadata__": {"format": "pt"},
            "a": {"dtype": "F32", "shape": [2, 3], "data_offsets": [0, 24]},
            "b": {"dtype": "F16", "shape": [1, 4, 5], "data_offsets": [24, 64]}}
            """
        ]
    ) { data, file in
        _ = try? TensorFile(contentsOf: file)
        let header = [UInt8](data) + Bytes.text(String(repeating: " ", count: 8 - data.count % 8))
        let bytes = Bytes.joined(Bytes.little(header.count, width: 8), header, [UInt8](0..<64))
        let tensors = try TensorFile(NSData(bytes: bytes, length: bytes.count), name: file)
        for name in ["a", "b"] {
            guard try tensors.tensor(name).count <= 32 else { throw Fault("A tensor is larger than its file.") }
        }
    }
}
