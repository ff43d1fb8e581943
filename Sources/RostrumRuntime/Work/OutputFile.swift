import Foundation
import Synchronization

/// A file that appears under its name whole or not at all, and only if what it was made from has not changed.
///
/// It is written under a hidden name in the same folder, which is removed unless ``commit(as:)`` is called.
package final class OutputFile: Sendable {
    /// The final name.
    package let url: URL
    private let part: PartFile
    private let overwrite: Bool
    private let inputs: [FileStamp]
    /// Where the file really goes, so that replacing through a symbolic link keeps the link.
    private let target: URL

    /// The targets of all the output files that exist.
    private static let claims = Mutex<[URL]>([])
    private static let accessList = FileAttribute(name: "system.posix_acl_access")

    /// The empty file to write into.
    package var temporaryURL: URL { part.url }

    /// Claims `url`, making its folder if need be, so that a bad path is found before any long work.
    ///
    /// - Parameters:
    ///   - inputs: Files that must never be replaced, under whatever name, nor change until the commit.
    ///   - mode: The permissions of a new file, before the user's mask.
    package init(_ url: URL, overwrite: Bool, inputs: [URL], mode: mode_t = 0o666) throws {
        let (target, stamps) = (url.followingLinks, inputs.compactMap(FileStamp.init))
        let folder = target.deletingLastPathComponent()
        guard !folder.hasLostBytes else {
            throw RostrumError.writing(url, cause: "its folder's path is not UTF-8 text", remedy: "rename the folder")
        }
        PartFile.sweep(folder)
        try Self.checkReplacing(url, overwrite: overwrite, inputs: stamps)
        do throws(POSIXError) {
            try folder.makeFolder()
            // What replaces a file is private until it has that file's permissions.
            part = try PartFile(in: folder, mode: target.exists ? 0o600 : mode)
        } catch {
            throw Self.failure(url, code: error.code.rawValue)
        }
        (self.url, self.target, self.overwrite, self.inputs) = (url, target, overwrite, stamps)
        Self.claims.withLock { $0.append(target) }
    }

    /// Claims a file that comes with an output, and that the user did not name: the first of `STEM.EXTENSION`,
    /// `STEM-2.EXTENSION` and so on that is free, or is such a file from an earlier run.
    package convenience init(side wanted: URL, overwrite: Bool, inputs: [URL]) throws {
        let read = Set(inputs.compactMap { FileStamp($0)?.identity })
        func isAvailable(_ url: URL) -> Bool {
            guard !Self.claims.withLock({ [target = url.followingLinks] in $0.contains(target) }) else { return false }
            var status = stat()
            guard lstat(url.path, &status) == 0 else { return true }
            return status.st_mode & S_IFMT == S_IFREG && Provenance(of: url) == .digest
                && !read.contains(FileStamp(url)?.identity ?? "")
        }
        var (url, number) = (wanted, 1)
        while !isAvailable(url) {
            number += 1
            url = URL(filePath: "\(wanted.deletingPathExtension().path)-\(number).\(wanted.pathExtension)")
        }
        try self.init(url, overwrite: overwrite && url.exists, inputs: inputs)
    }

    /// Claims a new file for a copy of `original`, which nobody may read who may not read that.
    package convenience init(_ url: URL, copying original: URL) throws {
        var status = stat()
        guard stat(original.systemPath, &status) == 0 else { throw RostrumError.opening(original, code: errno) }
        try self.init(url, overwrite: false, inputs: [original], mode: status.st_mode & 0o666 | 0o600)
    }

    deinit {
        Self.claims.withLock { claims in
            if let index = claims.firstIndex(of: target) { claims.remove(at: index) }
        }
    }

    /// Removes every unfinished file, for a process that is about to end while other threads may still hold some.
    package static func removeUnfinished() { PartFile.removeAll() }

    /// Adds bytes to the end of the file.
    package func append(_ data: Data) throws { try Self.append(data, to: part.descriptor, named: url) }

    static func append(_ data: Data, to descriptor: Int32, named url: URL) throws {
        try data.withUnsafeBytes { bytes in
            var done = 0
            while let base = bytes.baseAddress, done < bytes.count {
                let count = write(descriptor, base + done, bytes.count - done)
                if count < 0, errno != EINTR { throw Self.failure(url, code: errno) }
                done += max(0, count)
            }
        }
    }

    /// Adds text to the end of the file, as UTF-8.
    package func append(_ text: String) throws { try append(Data(text.utf8)) }

    /// Throws if an input has changed since the file was claimed.
    package func checkInputs() throws {
        for input in inputs { try input.check() }
    }

    /// Puts the finished file on the disk, and then gives it its name.
    package func commit(as provenance: Provenance = .result) throws {
        try checkInputs()
        try seal(as: provenance)
        if overwrite {
            takePermissions()
        } else {
            // Unlike `rename`, `link` will not replace a file that another process has made meanwhile.
            if link(part.url.path, target.path) == 0 { return }
            try Self.checkReplacing(url, overwrite: false, inputs: [])
        }
        guard rename(part.url.path, target.path) == 0 else { throw Self.failure(url, code: errno) }
    }

    /// Puts what has been written on the disk, and marks it as ours.
    func seal(as provenance: Provenance) throws {
        // A file system that cannot be asked to sync says so with one of these.
        guard fsync(part.descriptor) == 0 || [EINVAL, ENOTSUP].contains(errno) else {
            throw Self.failure(url, code: errno)
        }
        provenance.record(on: part.url.exists ? part.url : target, descriptor: part.descriptor)
    }

    /// The error for a system call on `url` that failed with `code`.
    package static func failure(_ url: URL, code: Int32) -> RostrumError {
        guard code != EPIPE else {
            return .writing(url, cause: "the program that read it has stopped", remedy: "see what that program says")
        }
        let isFull = [ENOSPC, EDQUOT, EFBIG].contains(code)
        return .writing(
            url, cause: String(cString: strerror(code)).lowercased(),
            remedy: isFull ? "free some space or choose another disk" : "choose a place that you can write to")
    }

    /// Gives the new file the owner, group, mode and access list of the one that it replaces.
    private func takePermissions() {
        var old = stat()
        guard stat(target.path, &old) == 0 else { return }
        let keepsGroup =
            fchown(part.descriptor, old.st_uid, old.st_gid) == 0 || fchown(part.descriptor, .max, old.st_gid) == 0
        Self.accessList.set(Self.accessList.value(of: target), on: part.descriptor)
        // Another group gets no more than everybody had.
        fchmod(part.descriptor, old.st_mode & (keepsGroup ? 0o777 : 0o707 | (old.st_mode & 0o7) << 3))
    }

    private static func checkReplacing(_ url: URL, overwrite: Bool, inputs: [FileStamp]) throws {
        guard access(url.path, F_OK) == 0 else {
            if [ENAMETOOLONG, ELOOP].contains(errno) { throw failure(url, code: errno) }
            return
        }
        guard let existing = FileStamp(url) else {
            throw RostrumError.writing(url, cause: "it is a folder or a device", remedy: "give the name of a file")
        }
        if inputs.contains(where: { $0.identity == existing.identity }) {
            throw RostrumError.writing(url, cause: "it is also an input", remedy: "choose another name")
        }
        guard overwrite else {
            throw RostrumError.writing(
                url, .outputExists, cause: "it exists already", remedy: "\(Remedy.overwrite)")
        }
    }
}

extension URL {
    /// Where writing to this name would put a file, whether or not one is there yet.
    package var followingLinks: URL {
        var place = absoluteURL
        for _ in 0..<40 {
            let folder = place.deletingLastPathComponent().resolvingSymlinksInPath()
            place = folder.appendingPathComponent(place.lastPathComponent, isDirectory: false)
            guard let next = try? FileManager.default.destinationOfSymbolicLink(atPath: place.path) else { break }
            place = URL(storedPath: next, in: folder)
        }
        return place
    }

    /// Makes this folder and those above it. Unlike `FileManager`, it gives the system's reason for a failure.
    package func makeFolder() throws(POSIXError) {
        guard !isFolder else { return }
        if pathComponents.count > 1, !deletingLastPathComponent().exists {
            try deletingLastPathComponent().makeFolder()
        }
        guard mkdir(path, 0o777) != 0, case let code = errno, !isFolder else { return }
        throw POSIXError(code == EEXIST ? .ENOTDIR : POSIXErrorCode(rawValue: code) ?? .EIO)
    }
}
