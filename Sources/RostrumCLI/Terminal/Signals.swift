import Foundation
import Rostrum

/// Turns Ctrl-C and its kin into cancellation, so that unfinished files are removed on the way out.
enum Signals {
    /// How long cancelled work is waited for. It can be stuck outside rostrum, as on a pipe that nobody reads.
    private static let patience: DispatchTimeInterval = .seconds(2)

    static func cancelling(_ work: @escaping @Sendable () async -> ExitStatus) async -> ExitStatus {
        // With these ignored, a closed pipe or a cap on file size is an error from `write` like any other.
        for number in [SIGPIPE, SIGXFSZ] { signal(number, SIG_IGN) }
        // A hang-up that is ignored already, as under nohup, stays ignored.
        let endsOnHangUp = signal(SIGHUP, SIG_IGN) == nil
        let (interruptions, interrupt) = AsyncStream<Void>.makeStream()
        var sources: [any DispatchSourceSignal] = []
        for number in [SIGINT, SIGTERM] + (endsOnHangUp ? [SIGHUP] : []) {
            signal(number, SIG_IGN)
            let source = DispatchSource.makeSignalSource(signal: number)
            source.setEventHandler { interrupt.yield() }
            // A source starts to listen on another thread, and until then its signal would be lost.
            await withCheckedContinuation { listening in
                source.setRegistrationHandler { listening.resume() }
                source.activate()
            }
            sources.append(source)
        }
        defer { withExtendedLifetime(sources) {} }
        let task = Task(operation: work)
        Task {
            for await _ in interruptions {
                task.cancel()
                DispatchQueue.global().asyncAfter(deadline: .now() + patience) {
                    OutputFile.removeUnfinished()
                    _exit(ExitStatus.interrupted.rawValue)
                }
            }
        }
        defer { OutputFile.removeUnfinished() }
        return await task.value
    }
}
