/// The pieces of binary samples.
enum Bytes {
    /// Integers of `width` bytes each, with the highest byte first.
    static func big(_ values: Int..., width: Int = 4) -> [UInt8] {
        values.flatMap { value in (0..<width).reversed().map { UInt8(truncatingIfNeeded: value >> (8 * $0)) } }
    }

    /// The same with the lowest byte first.
    static func little(_ values: Int..., width: Int = 4) -> [UInt8] {
        values.flatMap { big($0, width: width).reversed() }
    }

    static func text(_ text: String) -> [UInt8] { Array(text.utf8) }

    static func joined(_ parts: [UInt8]...) -> [UInt8] { parts.flatMap { $0 } }

    /// A box of a QuickTime or HEIF file.
    static func box(_ type: String, _ parts: [UInt8]...) -> [UInt8] {
        let body = parts.flatMap { $0 }
        return joined(big(8 + body.count), text(type), body)
    }
}
