import Foundation
import RostrumPerception
import Synchronization

/// The models on a folder's weights, which every caller in the process shares.
extension WeightsStore {
    private static let loaded = Mutex<[URL: any Sendable]>([:])

    package func engine(job: Job) throws -> LearnedEngine {
        try shared(.saliency, job: job) { try LearnedEngine(weights: $0[0]) }
    }

    package func classifier(job: Job) throws -> Classifier {
        try shared(.classification, job: job) { try Classifier(weights: $0[0]) }
    }

    package func phraseFinder(job: Job) throws -> PhraseFinder {
        try shared(.phrases, job: job) { files in
            guard let merges = try? String(contentsOf: files[1], encoding: .utf8) else {
                throw RostrumError.opening(files[1], code: EIO)
            }
            return try PhraseFinder(weights: files[0], merges: merges)
        }
    }

    private func shared<Value: Sendable>(_ model: Studio.Model, job: Job, load: ([URL]) throws -> Value) throws -> Value
    {
        let key = place(of: model.files[0])
        if let known = Self.loaded.withLock({ $0[key] }) as? Value { return known }
        let files = try model.files.map { try locate($0, job: job) }
        return try Self.loaded.withLock { loaded in
            let value = try loaded[key] as? Value ?? FileStamp.watching(files) { try load(files) }
            loaded[key] = value
            return value
        }
    }

    /// Lets go of the engine, until it is next asked for. Those who are using it keep it.
    func releaseEngine() {
        Self.loaded.withLock { $0[place(of: Studio.Model.saliency.files[0])] = nil }
        Heap.trim()
    }
}
