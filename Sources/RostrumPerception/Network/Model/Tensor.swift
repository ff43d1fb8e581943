import CNetwork

/// Numbers that never change, with whatever keeps them in memory.
package struct Tensor: @unchecked Sendable {
    package let shape: [Int]
    package let values: UnsafePointer<Float>
    let owner: AnyObject

    package var count: Int { shape.reduce(1, *) }
}

extension Tensor {
    /// Widens 16-bit floats.
    init(shape: [Int], halves: UnsafeRawPointer) {
        let count = shape.reduce(1, *)
        let memory = Memory(bytes: 4 * count)
        rostrum_widen(halves, count, memory.start(as: Float.self))
        self.init(shape: shape, values: memory.start(as: Float.self), owner: memory)
    }
}
