import Foundation

/// Passes values from a job's thread to one task, and holds the thread up while the task is behind.
final class Handover<Value: Sendable>: @unchecked Sendable {
    let job: Job

    private let condition = NSCondition()
    private var values: [Value] = []
    private var ending: Result<Void, any Error>?
    private var taker: CheckedContinuation<Value?, any Error>?

    /// Results come in bursts, at the end of a shot, which should not hold the work up.
    private static var capacity: Int { 64 }

    init(job: Job) {
        self.job = job
    }

    /// Runs `work` on the calling thread, to its end or until the job is cancelled.
    func produce(_ work: VideoAnalysis<Value>.Work) {
        let result = Result {
            try job.checkpoint()
            try work(job, put)
        }
        job.rest()
        condition.withLock {
            ending = result
            serveTaker()
        }
    }

    /// The next value, or `nil` after the last. The work's failure is thrown once, after the values before it.
    ///
    /// On cancellation it returns only when the work has stopped, so that no unfinished file outlives the call.
    func take() async throws -> Value? {
        try await withTaskCancellationHandler {
            try await withCheckedThrowingContinuation { continuation in
                condition.withLock {
                    taker = continuation
                    serveTaker()
                }
            }
        } onCancel: {
            job.cancel()
        }
    }

    private func put(_ value: Value) throws {
        while !job.isCancelled, condition.withLock({ values.count >= Self.capacity }) {
            // Resting on every round also gives back a turn that one of the job's other threads took meanwhile.
            job.rest()
            condition.withLock {
                if values.count >= Self.capacity { _ = condition.wait(until: Date(timeIntervalSinceNow: 0.1)) }
            }
        }
        try job.checkpoint()
        condition.withLock {
            values.append(value)
            serveTaker()
        }
    }

    private func serveTaker() {
        guard let waiting = taker else { return }
        if job.isCancelled {
            guard ending != nil else { return }
            waiting.resume(throwing: CancellationError())
        } else if !values.isEmpty {
            waiting.resume(returning: values.removeFirst())
            condition.signal()
        } else if let result = ending {
            ending = .success(())
            waiting.resume(with: result.map { nil })
        } else {
            return
        }
        taker = nil
    }
}
