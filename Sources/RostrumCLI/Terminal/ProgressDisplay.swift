import Foundation
import Rostrum
import Synchronization

/// Shows one piece of work's progress: a bar on a terminal, and an occasional line anywhere else.
final class ProgressDisplay: Sendable {
    private struct State {
        var stage: JobProgress.Stage?
        var lastUpdate = 0.0
        var lastShown = 0.0
        /// The seconds spent in each stage, in the order in which the stages began.
        var spent: [(stage: JobProgress.Stage, seconds: Double)] = []

        /// Gives the time since the last update to the stage that was then running.
        mutating func advance(to now: Double) {
            if let index = spent.firstIndex(where: { $0.stage == stage }) { spent[index].seconds += now - lastUpdate }
            lastUpdate = now
        }
    }

    private let subject: String
    private let isShown: Bool
    private let start = ContinuousClock.now
    private let state = Mutex(State())

    init(subject: String, isShown: Bool) {
        (self.subject, self.isShown) = (subject, isShown)
    }

    private var elapsed: Double { start.duration(to: .now) / .seconds(1) }

    func update(_ progress: JobProgress) {
        if isShown, let bytes = progress.bytes {
            Console.shared.tell("Fetching \(bytes.inMegabytes) of a model, which is kept for later runs.")
        }
        update(stage: progress.stage, fraction: progress.fraction)
    }

    func update(stage: JobProgress.Stage, fraction: Double?) {
        let console = Console.shared
        state.withLock { state in
            let now = elapsed
            state.advance(to: now)
            state.stage = stage
            let spent = state.spent.first { $0.stage == stage }?.seconds
            if spent == nil { state.spent.append((stage, 0)) }
            guard isShown, now - state.lastShown >= (console.isTerminal ? 0.1 : 10) else { return }
            state.lastShown = now
            let line = ProgressLine(subject: subject, stage: stage, fraction: fraction, seconds: spent ?? 0)
            if console.isTerminal {
                console.setStatus(line.bar(width: console.width))
            } else {
                console.tell(line.plain)
            }
        }
    }

    /// The time that each stage took.
    var timings: String {
        state.withLock { state in
            state.advance(to: elapsed)
            let parts = state.spent.map { ($0.stage.description, $0.seconds) } + [("total", state.lastUpdate)]
            return "Timings: " + parts.map { "\($0.0) \($0.1.fixed(places: 2)) s" }.joined(separator: ", ")
        }
    }
}
