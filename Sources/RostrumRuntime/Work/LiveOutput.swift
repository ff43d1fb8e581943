import Foundation

/// Where a stream is written as it is made: a pipe, or a file that has its name from its first frame on, so that
/// whatever stops the program leaves what was recorded.
package final class LiveOutput {
    package let url: URL
    private let sink: Sink
    private var hasName = false

    private enum Sink {
        case pipe(descriptor: Int32)
        case file(OutputFile)
    }

    /// Claims a file, or opens a pipe, for which it waits until something reads the other end.
    package init(_ url: URL, overwrite: Bool, inputs: [URL], job: Job) throws {
        self.url = url
        guard url.isPipe else {
            sink = .file(try OutputFile(url, overwrite: overwrite, inputs: inputs))
            return
        }
        var descriptor = url.openPipe(O_WRONLY)
        while descriptor < 0 {
            guard errno == ENXIO else { throw OutputFile.failure(url, code: errno) }
            try job.checkpoint()
            Thread.sleep(forTimeInterval: 0.05)
            descriptor = url.openPipe(O_WRONLY)
        }
        guard isatty(descriptor) == 0 else {
            close(descriptor)
            throw RostrumError.writing(
                url, .invalidOption, cause: "it is a terminal", remedy: "send it to a program or a file")
        }
        sink = .pipe(descriptor: descriptor)
    }

    deinit {
        if case .pipe(let descriptor) = sink { close(descriptor) }
    }

    /// What FFmpeg calls it, until ``publish()``.
    package var address: String {
        switch sink {
        case .pipe(let descriptor): "pipe:\(descriptor)"
        case .file(let file): "file:" + file.temporaryURL.path
        }
    }

    package func append(_ text: String) throws {
        switch sink {
        case .pipe(let descriptor): try OutputFile.append(Data(text.utf8), to: descriptor, named: url)
        case .file(let file): try file.append(text)
        }
    }

    /// Gives a file its name, once it holds a frame.
    package func publish() throws {
        guard !hasName, case .file(let file) = sink else { return }
        try file.commit()
        hasName = true
    }

    /// Puts a file that is complete on the disk.
    package func finish() throws {
        if case .file(let file) = sink { try file.seal(as: .result) }
    }
}

extension URL {
    /// Whether it is to be read or written as a pipe: from start to end, as the other side lets it.
    package var isPipe: Bool {
        var status = stat()
        guard isFileURL, stat(systemPath, &status) == 0 || standardDescriptor != nil else { return false }
        return standardDescriptor != nil || [S_IFIFO, S_IFCHR, S_IFSOCK].contains(status.st_mode & S_IFMT)
    }

    /// A descriptor for a pipe, or -1. A named one is opened without waiting for its other end.
    package func openPipe(_ access: Int32) -> Int32 {
        // A socket, which some programs give their children in place of a pipe, cannot be opened by name.
        if let standardDescriptor { return fcntl(standardDescriptor, F_DUPFD_CLOEXEC, 0) }
        let descriptor = open(systemPath, access | O_CLOEXEC | O_NONBLOCK | O_NOCTTY)
        if descriptor >= 0 { _ = fcntl(descriptor, F_SETFL, access) }
        return descriptor
    }

    private var standardDescriptor: Int32? { ["/dev/stdin": STDIN_FILENO, "/dev/stdout": STDOUT_FILENO][path] }
}
