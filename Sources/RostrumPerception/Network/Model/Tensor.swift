/// Numbers that never change, with the memory that holds them.
package struct Tensor: @unchecked Sendable {
    package let shape: [Int]
    package let values: UnsafePointer<Float>
    let memory: Memory

    package var count: Int { shape.reduce(1, *) }

    init(shape: [Int], fill: (UnsafeMutablePointer<Float>) throws -> Void) rethrows {
        self.shape = shape
        memory = Memory(bytes: shape.reduce(MemoryLayout<Float>.size, *))
        try fill(memory.start(as: Float.self))
        values = UnsafePointer(memory.start(as: Float.self))
    }

    /// Tensors of one shape, one after another along their first axis.
    init(stacking parts: [Tensor]) {
        self.init(shape: [parts.count * parts[0].shape[0]] + parts[0].shape.dropFirst()) { values in
            for (index, part) in parts.enumerated() {
                (values + index * part.count).initialize(from: part.values, count: part.count)
            }
            withExtendedLifetime(parts) {}
        }
    }
}
