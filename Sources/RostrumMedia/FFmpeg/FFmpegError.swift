import CFFmpeg
import CMedia

/// A failed call into FFmpeg. It names no file, so it is reworded as a `RostrumError` before it reaches a user.
package struct FFmpegError: Error, Hashable, CustomStringConvertible {
    /// FFmpeg's negative result. For a failed system call it is `-errno`.
    package let code: Int32

    static let outOfMemory: FFmpegError = FFmpegError(code: -ENOMEM)

    /// FFmpeg's own words, in lower case, such as `invalid data found when processing input`.
    package var description: String {
        withUnsafeTemporaryAllocation(of: CChar.self, capacity: 128) { text in
            av_strerror(code, text.baseAddress, text.count)
            return text.baseAddress.map { String(cString: $0).lowercased() } ?? ""
        }
    }
}

/// Passes on the result of an FFmpeg call, or throws it when it is negative.
@discardableResult
func checked(_ result: Int32) throws(FFmpegError) -> Int32 {
    guard result >= 0 else { throw FFmpegError(code: result) }
    return result
}

/// Passes on what an FFmpeg call has allocated, or throws when it could not.
func allocated<Pointer>(_ pointer: Pointer?) throws(FFmpegError) -> Pointer {
    guard let pointer else { throw .outOfMemory }
    return pointer
}
