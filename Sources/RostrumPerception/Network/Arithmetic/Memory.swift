/// A block of memory that is aligned for vectors, and padded so that a loop may finish its last vector.
final class Memory {
    let bytes: Int
    let pointer: UnsafeMutableRawPointer

    private static let vector = 64

    init(bytes: Int) {
        self.bytes = bytes
        pointer = .allocate(byteCount: bytes + Self.vector, alignment: Self.vector)
        (pointer + bytes).initializeMemory(as: UInt8.self, repeating: 0, count: Self.vector)
    }

    deinit { pointer.deallocate() }

    func start<Element>(as type: Element.Type) -> UnsafeMutablePointer<Element> {
        pointer.bindMemory(to: type, capacity: bytes / MemoryLayout<Element>.stride)
    }
}
