import Foundation

/// The tensors of a safetensors file, read in place.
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

    private let url: URL
    private let entries: [String: Entry]
    private let body: UnsafeRawBufferPointer
    /// Keeps `body` alive.
    private let storage: NSData

    private static let longestHeader = 1 << 20

    /// Maps a file into memory.
    package convenience init(contentsOf url: URL) throws {
        let descriptor = open(url.path, O_RDONLY | O_CLOEXEC | O_NONBLOCK)
        guard descriptor >= 0 else { throw Self.damage(url, String(cString: strerror(errno)).lowercased()) }
        defer { close(descriptor) }
        let length = Int(lseek(descriptor, 0, SEEK_END))
        guard let start = mmap(nil, length, PROT_READ, MAP_PRIVATE, descriptor, 0), start != MAP_FAILED else {
            throw Self.damage(url, "it is empty or not a plain file")
        }
        try self.init(NSData(bytesNoCopy: start, length: length, deallocator: { munmap($0, $1) }), name: url)
    }

    /// Reads bytes in memory. `name` stands for them in errors.
    package init(_ storage: NSData, name url: URL) throws {
        guard storage.length > 8 else { throw Self.damage(url, "it is cut short") }
        let bytes = UnsafeRawBufferPointer(start: storage.bytes, count: storage.length)
        let length = bytes.loadUnaligned(as: UInt64.self).littleEndian
        guard length <= min(Self.longestHeader, bytes.count - 8),
            let entries = try? JSONDecoder().decode([String: Entry].self, from: Data(bytes[8..<8 + Int(length)]))
        else { throw Self.damage(url, "it is not a safetensors file") }
        (self.url, self.entries, self.storage) = (url, entries, storage)
        body = UnsafeRawBufferPointer(rebasing: bytes[(8 + Int(length))...])
    }

    func contains(_ name: String) -> Bool { entries[name] != nil }

    /// A tensor of 32-bit or 16-bit floats, which must have `shape` if that is given.
    package func tensor(_ name: String, shape expected: [Int]? = nil) throws -> Tensor {
        guard let entry = entries[name], let shape = entry.shape, let offsets = entry.dataOffsets, offsets.count == 2,
            shape == expected ?? shape, let width = ["F32": 4, "F16": 2][entry.dtype]
        else { throw Self.damage(url, "it holds another model") }
        guard offsets[0] >= 0, offsets[0] < offsets[1], offsets[1] <= body.count, let base = body.baseAddress else {
            throw Self.damage(url, "it is cut short")
        }
        let (start, length) = (base + offsets[0], offsets[1] - offsets[0])
        guard shape.allSatisfy({ $0 > 0 }), shape.reduce(Double(width), { $0 * Double($1) }) == Double(length),
            Int(bitPattern: start).isMultiple(of: width)
        else { throw Self.damage(url, "its table of contents is damaged") }
        return width == 4 ? Tensor(shape: shape, copying: start) : Tensor(shape: shape, halves: start)
    }

    private static func damage(_ url: URL, _ cause: String) -> RostrumError {
        .reading(url, .modelUnavailable, cause: cause, remedy: "remove it and \(Remedy.fetchModel)")
    }
}
