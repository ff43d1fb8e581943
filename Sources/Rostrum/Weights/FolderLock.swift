import Foundation

/// Lets one thread of one process work in a folder at a time.
enum FolderLock {
    /// Waits for the lock and runs `body`. Where the file system has no locks, `body` runs at once.
    static func holding(_ folder: URL, job: Job, _ body: () throws -> Void) throws {
        let descriptor = open(folder.path, O_RDONLY | O_CLOEXEC)
        defer { close(descriptor) }
        while flock(descriptor, LOCK_EX | LOCK_NB) != 0, errno == EWOULDBLOCK {
            if job.isCancelled { throw CancellationError() }
            job.report(.downloading, nil)
            Thread.sleep(forTimeInterval: 0.05)
        }
        try body()
    }
}
