import Foundation
import Synchronization

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif

/// Fetches one file of a known length. `URLSession` follows redirects and honours the proxy variables.
final class Download: NSObject, URLSessionDataDelegate, Sendable {
    /// A fault of the network or the server.
    struct Failure: Error {
        let cause: String
    }

    private let output: OutputFile
    private let bytes: Int
    private let job: Job
    private let received = Atomic<Int>(0)
    private let firstError = Mutex<(any Error)?>(nil)
    private let ended = DispatchSemaphore(value: 0)

    /// Seconds of silence after which the server counts as gone.
    private static let patience: TimeInterval = 30

    init(to output: OutputFile, bytes: Int, job: Job) {
        (self.output, self.bytes, self.job) = (output, bytes, job)
    }

    func run(from url: URL) throws {
        let configuration = URLSessionConfiguration.ephemeral
        configuration.urlCache = nil
        let session = URLSession(configuration: configuration, delegate: self, delegateQueue: nil)
        defer { session.finishTasksAndInvalidate() }
        let task = session.dataTask(with: URLRequest(url: url, timeoutInterval: Self.patience))
        job.report(.downloading, 0)
        task.resume()
        while ended.wait(timeout: .now() + 0.1) == .timedOut {
            if job.isCancelled { fail(task, with: CancellationError()) }
            report()
        }
        if let error = firstError.withLock({ $0 }) { throw error }
        report()
    }

    func urlSession(_ session: URLSession, dataTask: URLSessionDataTask, didReceive data: Data) {
        do {
            try checkStatus(of: dataTask)
            guard received.add(data.count, ordering: .relaxed).newValue <= bytes else {
                throw Failure(cause: "what arrived is too long")
            }
            try output.append(data)
        } catch {
            fail(dataTask, with: error)
        }
    }

    func urlSession(_ session: URLSession, task: URLSessionTask, didCompleteWithError error: (any Error)?) {
        do {
            try checkStatus(of: task)
            if let error { throw Failure(cause: error.localizedDescription.trimmingCharacters(in: ["."])) }
        } catch {
            firstError.withLock { $0 = $0 ?? error }
        }
        ended.signal()
    }

    private func checkStatus(of task: URLSessionTask) throws {
        guard let status = (task.response as? HTTPURLResponse)?.statusCode, status != 200 else { return }
        throw Failure(cause: "the server answered \(status)")
    }

    private func fail(_ task: URLSessionTask, with error: any Error) {
        firstError.withLock { $0 = $0 ?? error }
        task.cancel()
    }

    private func report() { job.report(.downloading, Double(received.load(ordering: .relaxed)) / Double(bytes)) }
}
