import CFFmpeg
import Foundation

extension Data {
    /// The SHA-256 hash in lower-case hexadecimal, or `nil` when there is no memory to work it out.
    package var sha256: String? {
        var context: OpaquePointer?
        guard av_hash_alloc(&context, "SHA256") >= 0 else { return nil }
        defer { av_hash_freep(&context) }
        av_hash_init(context)
        withUnsafeBytes { av_hash_update(context, $0.bindMemory(to: UInt8.self).baseAddress, $0.count) }
        var digits = [UInt8](repeating: 0, count: 65)
        av_hash_final_hex(context, &digits, Int32(digits.count))
        return String(decoding: digits.dropLast(), as: UTF8.self)
    }
}
