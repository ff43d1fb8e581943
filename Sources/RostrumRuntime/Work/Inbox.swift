import Foundation

/// Passes values from a thread or a task to a job's thread, and holds the sender up while the job is behind.
package final class Inbox<Value: Sendable>: @unchecked Sendable {
    /// What a wait for the next value comes to.
    package enum Delivery {
        case value(Value)
        case nothingYet
        case end
    }

    private let capacity: Int
    private let condition = NSCondition()
    private var values: [Value] = []
    private var ending: Result<Void, any Error>?
    private var sender: CheckedContinuation<Void, Never>?

    package init(capacity: Int) { self.capacity = capacity }

    /// Adds a value, and then blocks until there is room for another.
    ///
    /// - Throws: `CancellationError` once the inbox is closed.
    package func put(_ value: Value) throws {
        try condition.withLock {
            add(value)
            while ending == nil, values.count >= capacity { condition.wait() }
            if ending != nil { throw CancellationError() }
        }
    }

    /// The same for a task, which is suspended rather than blocked.
    package func send(_ value: Value) async throws {
        await withCheckedContinuation { continuation in
            condition.withLock {
                add(value)
                if ending == nil, values.count >= capacity { sender = continuation } else { continuation.resume() }
            }
        }
        if condition.withLock({ ending != nil }) { throw CancellationError() }
    }

    /// Says that no more will come, or are wanted. What is waiting can still be taken, and then any failure is thrown.
    package func close(_ result: Result<Void, any Error> = .success(())) {
        condition.withLock {
            ending = ending ?? result
            wake()
        }
    }

    /// Waits for the next value until `deadline`, and never so long that a cancellation would go unnoticed.
    package func take(by deadline: ContinuousClock.Instant?) throws -> Delivery {
        let patience = min(0.05, deadline.map { ContinuousClock.now.duration(to: $0).seconds } ?? 1)
        return try condition.withLock {
            if values.isEmpty, ending == nil { _ = condition.wait(until: Date(timeIntervalSinceNow: patience)) }
            guard values.isEmpty else {
                wake()
                return .value(values.removeFirst())
            }
            try ending?.get()
            return ending == nil ? .nothingYet : .end
        }
    }

    private func add(_ value: Value) {
        if ending == nil { values.append(value) }
        condition.broadcast()
    }

    private func wake() {
        condition.broadcast()
        sender?.resume()
        sender = nil
    }
}

extension Duration {
    package var seconds: Double { self / .seconds(1) }
}
