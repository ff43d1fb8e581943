import Foundation
import Synchronization

/// What one call's blocking work needs from its caller: threads, limits, cancellation, and somewhere to report.
package final class Job: Sendable {
    /// The most threads that may be busy for this job at once, those of codecs included.
    package let threads: Int
    package let limits: Limits

    private let budget: ThreadBudget?
    private let progress: Mutex<JobProgress.Handler?>
    private let cancelled = Atomic<Bool>(false)
    private let gathered = Mutex<[String]>([])
    /// When this job's turn with the budget's threads began, or `nil` while it has none.
    private let turnStart = Mutex<ContinuousClock.Instant?>(nil)

    /// How long a job keeps its threads while others wait, so that a photo is not stuck behind an hour of video.
    private static let turn: Duration = .milliseconds(400)

    package init(
        threads: Int = 1, limits: Limits = Limits(), budget: ThreadBudget? = nil, progress: JobProgress.Handler? = nil
    ) {
        self.threads = max(1, min(threads, budget?.threads ?? threads))
        (self.limits, self.budget) = (limits, budget)
        self.progress = Mutex(progress)
    }

    /// How the threads are divided while a video is read.
    package var readers: ThreadShares { .reading(threads: threads) }

    package var isCancelled: Bool { cancelled.load(ordering: .relaxed) }

    package func cancel() { cancelled.store(true, ordering: .relaxed) }

    /// Throws `CancellationError` once the job is cancelled, and lets other jobs have their turn. Every loop over
    /// frames, photos or packets calls it, from any thread.
    package func checkpoint() throws {
        if let budget {
            turnStart.withLock { start in
                if let began = start {
                    guard began.duration(to: .now) > Self.turn, budget.hasWaiters else { return }
                    budget.release(threads)
                }
                start = budget.acquire(threads, isCancelled: { isCancelled }) ? .now : nil
            }
        }
        if isCancelled { throw CancellationError() }
    }

    /// Gives the threads back until the next checkpoint: at the job's end, or before it waits for its caller.
    package func rest() {
        turnStart.withLock { start in
            if start != nil { budget?.release(threads) }
            start = nil
        }
    }

    package func report(_ stage: JobProgress.Stage, _ fraction: Double?, bytes: Int? = nil) {
        let known = fraction.flatMap { $0.isFinite ? $0.clamped(to: 0...1) : nil }
        progress.withLock { $0?(JobProgress(stage: stage, fraction: known, bytes: bytes)) }
    }

    /// Tells the user something that is no failure, as a whole sentence. A repeated note is kept once.
    package func note(_ sentence: String) {
        gathered.withLock { if !$0.contains(sentence) { $0.append(sentence) } }
    }

    package var notes: [String] { gathered.withLock { $0 } }

    /// Runs blocking work on a thread of its own, off Swift's cooperative pool, and passes on the task's cancellation.
    package func run<Value: Sendable>(_ work: @escaping @Sendable (Job) throws -> Value) async throws -> Value {
        try await withTaskCancellationHandler {
            try await withCheckedThrowingContinuation { continuation in
                Thread.detach {
                    let result = Result {
                        try self.checkpoint()
                        return try work(self)
                    }
                    self.rest()
                    continuation.resume(with: result)
                }
            }
        } onCancel: {
            cancel()
        }
    }
}

extension Thread {
    /// Starts a thread with a stack that is deep enough for codecs.
    package static func detach(_ body: @escaping @Sendable () -> Void) {
        let thread = Thread(block: body)
        thread.stackSize = 8 << 20
        thread.start()
    }
}
