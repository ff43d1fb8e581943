import Foundation

/// Runs tasks on a job's threads and hands back their results in the order given, with only a few in flight.
///
/// One thread submits and receives. It counts as one of the workers, and takes a task rather than wait.
package struct OrderedWorkers<Value: Sendable>: ~Copyable {
    private final class Shared: @unchecked Sendable {
        let condition = NSCondition()
        var waiting: [(number: Int, task: @Sendable () throws -> Value)] = []
        var results: [Int: Result<Value, any Error>] = [:]
        var isClosed = false
        var running = 0

        func serve() {
            condition.lock()
            while !isClosed { workOrWait() }
            running -= 1
            condition.broadcast()
            condition.unlock()
        }

        /// Runs the next task, or waits for a change if there is none. The lock is held before and after.
        func workOrWait() {
            guard !waiting.isEmpty else { return condition.wait() }
            let (number, task) = waiting.removeFirst()
            condition.unlock()
            let result = Result { try task() }
            condition.lock()
            results[number] = result
            condition.broadcast()
        }
    }

    private let shared = Shared()
    private let job: Job
    private let threads: Int
    private let depth: Int
    private var submitted = 0
    private var received = 0

    /// - Parameters:
    ///   - threads: The workers, the caller included; by default, all of the job's threads.
    ///   - depth: The most tasks that may be waiting or running; by default, three for each worker.
    package init(job: Job, threads: Int? = nil, depth: Int? = nil) {
        self.job = job
        self.threads = threads ?? job.threads
        self.depth = depth ?? 3 * self.threads
        shared.running = self.threads - 1
        for _ in 1..<self.threads { Thread.detach { [shared] in shared.serve() } }
    }

    /// Adds a task, and passes to `receive` whatever results are ready. It waits while too many are in flight.
    package mutating func submit(_ task: @escaping @Sendable () throws -> Value, receive: (Value) throws -> Void) throws
    {
        try job.checkpoint()
        guard threads > 1 else { return try receive(task()) }
        shared.condition.withLock {
            shared.waiting.append((submitted, task))
            shared.condition.broadcast()
        }
        submitted += 1
        try deliver(leaving: depth - 1, to: receive)
    }

    /// Waits for the oldest task, if there is one, and passes to `receive` whatever results are then ready.
    package mutating func wait(receive: (Value) throws -> Void) throws {
        try deliver(leaving: max(0, submitted - received - 1), to: receive)
    }

    /// Waits for every task, passing the results to `receive`.
    package mutating func finish(receive: (Value) throws -> Void) throws {
        try deliver(leaving: 0, to: receive)
    }

    /// Passes the results to `receive` as they come, until `deadline` at the latest. The caller takes no task itself.
    package mutating func collect(by deadline: ContinuousClock.Instant?, receive: (Value) throws -> Void) throws {
        while true {
            try deliver(leaving: .max, to: receive)
            let left = deadline.map { ContinuousClock.now.duration(to: $0).seconds } ?? 1
            guard received < submitted, left > 0 else { return }
            shared.condition.withLock { [shared, received] in
                if shared.results[received] == nil {
                    _ = shared.condition.wait(until: Date(timeIntervalSinceNow: left))
                }
            }
        }
    }

    private mutating func deliver(leaving allowed: Int, to receive: (Value) throws -> Void) throws {
        while true {
            shared.condition.lock()
            while submitted - received > allowed, shared.results[received] == nil { shared.workOrWait() }
            let result = shared.results.removeValue(forKey: received)
            shared.condition.unlock()
            guard let result else { return }
            received += 1
            try job.checkpoint()
            try receive(result.get())
        }
    }

    deinit {
        shared.condition.lock()
        shared.isClosed = true
        shared.condition.broadcast()
        while shared.running > 0 { shared.condition.wait() }
        shared.condition.unlock()
    }
}

extension Job {
    /// Transforms each element on the job's threads.
    package func map<Element: Sendable, Value: Sendable>(
        _ elements: some Sequence<Element>, _ transform: @escaping @Sendable (Element) throws -> Value
    ) throws -> [Value] {
        var workers = OrderedWorkers<Value>(job: self)
        var values: [Value] = []
        for element in elements { try workers.submit({ try transform(element) }, receive: { values.append($0) }) }
        try workers.finish { values.append($0) }
        return values
    }
}
