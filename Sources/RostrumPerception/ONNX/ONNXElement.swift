/// The kinds of number that a tensor may hold, by their codes in ONNX.
package enum ONNXElement: Int32, Sendable {
    case float = 1
    case uint8, int8, uint16, int16, int32, int64
    case bool = 9
    #if !(os(macOS) && arch(x86_64))
        case float16 = 10
    #endif
    case double = 11
    case uint32, uint64

    /// Whether it holds whole numbers alone.
    package var isWhole: Bool { stored is any BinaryInteger.Type }

    var stored: any TensorNumber.Type {
        switch self {
        case .float: Float.self
        case .double: Double.self
        #if !(os(macOS) && arch(x86_64))
            case .float16: Float16.self
        #endif
        case .uint8, .bool: UInt8.self
        case .int8: Int8.self
        case .uint16: UInt16.self
        case .int16: Int16.self
        case .uint32: UInt32.self
        case .int32: Int32.self
        case .uint64: UInt64.self
        case .int64: Int64.self
        }
    }
}

protocol TensorNumber {
    /// Fails for a value that a whole number of this type cannot hold.
    init?(holding value: Double)
    var asDouble: Double { get }
}

extension TensorNumber {
    static func read(_ count: Int, from bytes: UnsafeRawPointer) -> [Double] {
        UnsafeBufferPointer(start: bytes.assumingMemoryBound(to: Self.self), count: count).map { $0.asDouble }
    }

    /// Returns the first value that does not fit, if there is one.
    static func write(_ values: [Double], to bytes: UnsafeMutableRawPointer) -> Double? {
        let numbers = bytes.bindMemory(to: Self.self, capacity: values.count)
        for index in values.indices {
            guard let number = Self(holding: values[index]) else { return values[index] }
            numbers[index] = number
        }
        return nil
    }
}

extension TensorNumber where Self: BinaryInteger {
    init?(holding value: Double) { self.init(exactly: value) }
    var asDouble: Double { Double(self) }
}

extension TensorNumber where Self: BinaryFloatingPoint {
    init?(holding value: Double) { self.init(value) }
    var asDouble: Double { Double(self) }
}

extension Float: TensorNumber {}
extension Double: TensorNumber {}
#if !(os(macOS) && arch(x86_64))
    extension Float16: TensorNumber {}
#endif
extension UInt8: TensorNumber {}
extension Int8: TensorNumber {}
extension UInt16: TensorNumber {}
extension Int16: TensorNumber {}
extension UInt32: TensorNumber {}
extension Int32: TensorNumber {}
extension UInt64: TensorNumber {}
extension Int64: TensorNumber {}
