import Foundation

/// Bytes for a demuxer.
protocol ByteSource: AnyObject {
    var url: URL { get }
    /// Fills as much of `buffer` as one read gives. Returns the count, 0 at the end, or `-errno`.
    func read(into buffer: UnsafeMutableRawBufferPointer, at offset: Int) -> Int
}

extension InputFile: ByteSource {}

/// An open pipe, which is read once from start to end. It ends early when its job is cancelled.
final class InputPipe: ByteSource {
    let url: URL
    /// When its first bytes came, and how many have.
    private(set) var beginning: ContinuousClock.Instant?
    private(set) var count: Int = 0
    /// Set whenever the reader has had to wait for the writer, and so was not behind.
    var hasRunDry: Bool = false

    private let descriptor: Int32
    private let job: Job

    /// The milliseconds between looks at whether the job is cancelled.
    private static let patience: Int32 = 50

    init(_ url: URL, job: Job) throws {
        let descriptor = url.openPipe(O_RDONLY)
        guard descriptor >= 0 else { throw RostrumError.opening(url, code: errno) }
        guard isatty(descriptor) == 0 else {
            close(descriptor)
            throw RostrumError.reading(url, cause: "it is a terminal", remedy: "send a stream to it, or name a file")
        }
        (self.url, self.descriptor, self.job) = (url, descriptor, job)
    }

    deinit { close(descriptor) }

    func read(into buffer: UnsafeMutableRawBufferPointer, at offset: Int) -> Int {
        var wait: Int32 = 0
        while !job.isCancelled {
            var request = pollfd(fd: descriptor, events: Int16(POLLIN), revents: 0)
            guard poll(&request, 1, wait) > 0 else {
                (hasRunDry, wait) = (true, Self.patience)
                continue
            }
            let got = Foundation.read(descriptor, buffer.baseAddress, buffer.count)
            if got < 0, [EINTR, EAGAIN].contains(errno) { continue }
            guard got >= 0 else { return -Int(errno) }
            (beginning, count) = (beginning ?? .now, count + got)
            return got
        }
        return 0
    }
}
