import Foundation
import Rostrum
import Synchronization

/// Standard output for results, and standard error for everything else, with a status line beneath it on a terminal.
final class Console: Sendable {
    static let shared = Console()

    /// Whether standard error is a terminal on which a line can be redrawn.
    let isTerminal: Bool = isatty(STDERR_FILENO) == 1 && ProcessInfo.processInfo.environment["TERM"] != "dumb"
    private let resultsShareTerminal: Bool = isatty(STDOUT_FILENO) == 1
    private let isStatusShowing = Mutex(false)

    /// The terminal's width in characters.
    var width: Int {
        var size = winsize()
        return ioctl(STDERR_FILENO, UInt(TIOCGWINSZ), &size) == 0 && size.ws_col > 0 ? Int(size.ws_col) : 80
    }

    /// Prints a result. It throws when nobody is reading, so that the work stops.
    func print(_ line: String) throws {
        if resultsShareTerminal { setStatus(nil) }
        do {
            try FileHandle.standardOutput.write(contentsOf: Data((line + "\n").utf8))
        } catch {
            let cause = (error as NSError).userInfo[NSUnderlyingErrorKey] as? NSError
            let code = Int32(cause?.code ?? Int(EIO))
            if code != EPIPE { complain(OutputFile.failure(URL(fileURLWithPath: "/dev/stdout"), code: code)) }
            throw AlreadyReported()
        }
    }

    func tell(_ line: String) { write(line.printable + "\n", isStatus: false) }

    func complain(_ error: any Error) { tell("rostrum: \(error)".withFlags) }

    /// Replaces or removes the status line.
    func setStatus(_ line: String?) { write(line?.printable ?? "", isStatus: line != nil) }

    private func write(_ text: String, isStatus: Bool) {
        isStatusShowing.withLock { isShowing in
            // A closed standard error is no reason to stop the work.
            try? FileHandle.standardError.write(contentsOf: Data(((isShowing ? "\r\u{1B}[K" : "") + text).utf8))
            isShowing = isStatus
        }
    }
}
