import Foundation

/// An open regular file that is not empty. A pipe or a device could hang, and cannot be read twice.
package final class InputFile {
    let url: URL
    /// The length in bytes.
    let size: Int
    private let descriptor: Int32

    /// - Throws: A `RostrumError` that says why the file cannot be read.
    package init(_ url: URL) throws {
        guard url.isFileURL else {
            throw RostrumError(
                .unreadableInput, file: url, "Cannot read '\(url)': it is not a local file; download it first.")
        }
        let descriptor = open(url.systemPath, O_RDONLY | O_CLOEXEC | O_NONBLOCK)
        guard descriptor >= 0 else { throw RostrumError.opening(url, code: errno) }
        var status = stat()
        fstat(descriptor, &status)
        if let fault = Self.fault(of: status) {
            close(descriptor)
            throw RostrumError.reading(url, cause: fault.cause, remedy: fault.remedy)
        }
        (self.url, self.descriptor, size) = (url, descriptor, Int(status.st_size))
    }

    deinit { close(descriptor) }

    /// Fills as much of `buffer` as one read gives. Returns the count, 0 at the end, or `-errno`.
    func read(into buffer: UnsafeMutableRawBufferPointer, at offset: Int) -> Int {
        while true {
            let count = pread(descriptor, buffer.baseAddress, buffer.count, off_t(offset))
            if count >= 0 { return count }
            if errno != EINTR { return -Int(errno) }
        }
    }

    /// The first `count` bytes, or all of them when there are fewer.
    func prefix(_ count: Int) throws -> [UInt8] {
        var bytes = [UInt8](repeating: 0, count: min(count, size))
        var done = 0
        while done < bytes.count {
            let got = bytes.withUnsafeMutableBytes { read(into: .init(rebasing: $0[done...]), at: done) }
            guard got > 0 else { throw RostrumError.opening(url, code: got == 0 ? EIO : Int32(-got)) }
            done += got
        }
        return bytes
    }

    /// The whole file, mapped into memory so that only what is looked at is read.
    ///
    /// Looking past the end of a file that has since been cut short kills the process, so this is for a glance.
    func mapped() throws -> Data {
        guard let start = mmap(nil, size, PROT_READ, MAP_PRIVATE, descriptor, 0), start != MAP_FAILED else {
            return Data(try prefix(size))
        }
        return Data(bytesNoCopy: start, count: size, deallocator: .unmap)
    }

    private static func fault(of status: stat) -> (cause: String, remedy: String)? {
        switch status.st_mode & S_IFMT {
        case S_IFREG: status.st_size > 0 ? nil : ("it is empty", "copy or download it again")
        case S_IFDIR: ("it is a folder", "give the name of a file")
        default: ("it is a pipe or a device", "save it to a file first")
        }
    }
}
