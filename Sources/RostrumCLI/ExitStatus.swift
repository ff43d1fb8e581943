import Rostrum

/// How a run ended, as the shell sees it.
enum ExitStatus: Int32, CaseIterable {
    case done = 0
    case failed = 1
    case wrongUsage = 64
    case interrupted = 130

    init(_ error: any Error) {
        if error is CancellationError {
            self = .interrupted
        } else {
            self = (error as? RostrumError)?.kind == .invalidOption ? .wrongUsage : .failed
        }
    }

    var meaning: String {
        switch self {
        case .done: "Everything was done."
        case .failed: "An input or output failed. A batch does the rest first."
        case .wrongUsage: "The command or one of its flags is wrong."
        case .interrupted: "The run was interrupted, and left no partial file."
        }
    }
}

/// A failure about which there is nothing more to say: its causes have been told, or the reader has left.
struct AlreadyReported: Error {}

extension RostrumError {
    /// A mistake in the command line.
    static func usage(_ sentence: String) -> RostrumError { RostrumError(.invalidOption, sentence) }
}
