import CNetwork
import Foundation

/// The tensors of a safetensors file. Each is read when it is asked for, so that the file itself takes no memory, and
/// nothing that later happens to it can change them.
package final class TensorFile: @unchecked Sendable {
    private struct Entry: Decodable {
        // The entry named `__metadata__` has none of these.
        let dtype: String?
        let shape: [Int]?
        let dataOffsets: [Int]?

        enum CodingKeys: String, CodingKey {
            case dtype, shape
            case dataOffsets = "data_offsets"
        }
    }

    /// Fills a buffer with the bytes from an offset on.
    private typealias Reader = (_ offset: Int, _ buffer: UnsafeMutableRawBufferPointer) throws -> Void

    private let url: URL
    private let entries: [String: Entry]
    /// Where the tensors lie in the file.
    private let body: Range<Int>
    private let read: Reader

    private static let longestHeader = 1 << 20

    package convenience init(contentsOf url: URL) throws {
        let descriptor = open(url.path, O_RDONLY | O_CLOEXEC | O_NONBLOCK)
        guard descriptor >= 0 else { throw Self.damage(url, String(cString: strerror(errno)).lowercased()) }
        let file = FileHandle(fileDescriptor: descriptor, closeOnDealloc: true)
        guard let stamp = FileStamp(url) else { throw Self.damage(url, "it is not a plain file") }
        try self.init(length: stamp.size, name: url) { offset, buffer in
            let count = pread(file.fileDescriptor, buffer.baseAddress!, buffer.count, off_t(offset))
            try stamp.check()
            guard count == buffer.count else { throw Self.damage(url, "part of it cannot be read") }
        }
    }

    /// Reads bytes in memory. `name` stands for them in errors.
    package convenience init(_ storage: NSData, name url: URL) throws {
        try self.init(length: storage.length, name: url) { offset, buffer in
            buffer.copyMemory(from: UnsafeRawBufferPointer(start: storage.bytes + offset, count: buffer.count))
        }
    }

    private init(length: Int, name url: URL, read: @escaping Reader) throws {
        var headerLength: UInt64 = 0
        let start = MemoryLayout.size(ofValue: headerLength)
        guard length > start else { throw Self.damage(url, "it is cut short") }
        try withUnsafeMutableBytes(of: &headerLength) { try read(0, $0) }
        let foreign = Self.damage(url, "it is not a safetensors file")
        guard headerLength > 0, headerLength <= min(Self.longestHeader, length - start) else { throw foreign }
        var header = [UInt8](repeating: 0, count: Int(headerLength))
        try header.withUnsafeMutableBytes { try read(start, $0) }
        guard let entries = try? JSONDecoder().decode([String: Entry].self, fromUnchecked: Data(header)) else {
            throw foreign
        }
        (self.url, self.entries, self.read, body) = (url, entries, read, start + header.count..<length)
    }

    func contains(_ name: String) -> Bool { entries[name] != nil }

    /// A tensor of 32-bit or 16-bit floats, which must have `shape` if that is given.
    ///
    /// - Parameter rows: The part of its first axis to read, if not all.
    package func tensor(_ name: String, shape expected: [Int]? = nil, rows: Range<Int>? = nil) throws -> Tensor {
        guard let entry = entries[name], var shape = entry.shape, let offsets = entry.dataOffsets, offsets.count == 2,
            shape == expected ?? shape, let width = ["F32": 4, "F16": 2][entry.dtype]
        else { throw Self.damage(url, "it holds another model") }
        guard offsets[0] >= 0, offsets[0] < offsets[1], offsets[1] <= body.count else {
            throw Self.damage(url, "it is cut short")
        }
        var (start, length) = (body.lowerBound + offsets[0], offsets[1] - offsets[0])
        guard shape.allSatisfy({ $0 > 0 }), shape.reduce(Double(width), { $0 * Double($1) }) == Double(length),
            offsets[0].isMultiple(of: width)
        else { throw Self.damage(url, "its table of contents is damaged") }
        if let rows {
            guard let count = shape.first, !rows.isEmpty, rows.clamped(to: 0..<count) == rows else {
                throw Self.damage(url, "it holds another model")
            }
            let rowLength = length / count
            (start, length, shape[0]) = (start + rows.lowerBound * rowLength, rows.count * rowLength, rows.count)
        }
        return try Tensor(shape: shape) { values in
            guard width == 2 else {
                return try read(start, UnsafeMutableRawBufferPointer(start: values, count: length))
            }
            var halves = [UInt16](repeating: 0, count: length / width)
            try halves.withUnsafeMutableBytes { try read(start, $0) }
            rostrum_widen(halves, halves.count, values)
        }
    }

    /// A tensor that must have `count` numbers, in any shape.
    func tensor(_ name: String, count: Int) throws -> Tensor {
        let tensor = try tensor(name)
        guard tensor.count == count else { throw Self.damage(url, "it holds another model") }
        return tensor
    }

    private static func damage(_ url: URL, _ cause: String) -> RostrumError {
        .reading(url, .modelUnavailable, cause: cause, remedy: "remove it and \(Remedy.fetchModel)")
    }
}
