import CExtendedAttributes
import Foundation

/// An extended attribute of files. On a file system that has none, it is never there.
struct FileAttribute {
    let name: String

    func value(of url: URL) -> [UInt8]? {
        var bytes = [UInt8](repeating: 0, count: 4096)
        #if canImport(Darwin)
            let count = getxattr(url.path, name, &bytes, bytes.count, 0, 0)
        #else
            let count = getxattr(url.path, name, &bytes, bytes.count)
        #endif
        return count < 0 ? nil : Array(bytes.prefix(count))
    }

    /// Sets it on an open file, or removes it for `nil`.
    func set(_ value: [UInt8]?, on descriptor: Int32) {
        #if canImport(Darwin)
            _ = value.map { fsetxattr(descriptor, name, $0, $0.count, 0, 0) } ?? fremovexattr(descriptor, name, 0)
        #else
            _ = value.map { fsetxattr(descriptor, name, $0, $0.count, 0) } ?? fremovexattr(descriptor, name)
        #endif
    }
}
