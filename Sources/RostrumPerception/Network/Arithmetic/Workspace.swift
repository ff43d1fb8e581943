import Synchronization

/// The memory and convolutions of one pass through the network, kept for the next so that it allocates nothing.
final class Workspace {
    private var blocks: [Memory] = []
    private var blocksInUse = 0
    private var convolutions: [Convolution.Shape: Convolution] = [:]

    /// A folder of photos of every shape must not pile up kernels.
    private static let mostConvolutions = 256

    fileprivate var kernels: [String] { convolutions.values.map(\.kernel) }

    /// Memory that is valid until the workspace is given back. It holds whatever an earlier pass left.
    func buffer<Element>(of type: Element.Type, count: Int) -> UnsafeMutablePointer<Element> {
        let bytes = count * MemoryLayout<Element>.stride
        defer { blocksInUse += 1 }
        if blocksInUse == blocks.count {
            blocks.append(Memory(bytes: bytes))
        } else if blocks[blocksInUse].bytes < bytes {
            blocks[blocksInUse] = Memory(bytes: bytes)
        }
        return blocks[blocksInUse].start(as: type)
    }

    func activations(_ size: PixelSize, channels: Int) -> Activations {
        Activations(size: size, channels: channels, values: buffer(of: Float.self, count: size.area * channels))
    }

    /// Takes back the memory that `body` asks for as soon as it returns.
    func temporarily<Value>(_ body: () throws -> Value) rethrows -> Value {
        let before = blocksInUse
        defer { blocksInUse = before }
        return try body()
    }

    func convolution(_ shape: Convolution.Shape) throws -> Convolution {
        if let known = convolutions[shape] { return known }
        if convolutions.count >= Self.mostConvolutions { convolutions.removeAll() }
        let made = try Convolution(shape)
        convolutions[shape] = made
        return made
    }
}

/// Lends each thread a workspace of its own.
final class WorkspacePool: Sendable {
    private struct Idle: @unchecked Sendable {
        let workspace: Workspace
    }

    private let idle = Mutex<[Idle]>([])

    func lend<Value>(_ body: (Workspace) throws -> Value) rethrows -> Value {
        let lent = idle.withLock { $0.popLast() } ?? Idle(workspace: Workspace())
        defer { idle.withLock { $0.append(lent) } }
        return try lent.workspace.temporarily { try body(lent.workspace) }
    }

    /// The kernels that oneDNN has chosen so far.
    var kernels: Set<String> { idle.withLock { Set($0.flatMap(\.workspace.kernels)) } }
}
