import Foundation
import RostrumPerception

extension Studio {
    /// Fetches a model's weights now, if they are missing, so that no later call has to.
    ///
    /// - Returns: The file that holds them.
    /// - Throws: ``RostrumError``, or `CancellationError`.
    @discardableResult
    public func fetchModel(_ model: Model = .saliency, progress: JobProgress.Handler? = nil) async throws -> URL {
        try await job(threads: 1, progress: progress).run { job in
            try model.files.map { try weights.fetch($0, job: job) }[0]
        }
    }

    /// The chosen engine, loaded and if need be fetched.
    func engine(job: Job) throws -> any SaliencyEngine {
        switch configuration.engine.choice {
        case .learned: try weights.engine(job: job)
        case .classic: ClassicEngine()
        case .custom(let engine): engine
        case .onnx(let model): try ModelEngine(model, configuration: configuration)
        }
    }

    /// The learned engine, for work that no other can do.
    ///
    /// - Parameter what: The work, as the subject of a sentence: "Lifting a subject".
    func learnedEngine(for what: String, job: Job) throws -> LearnedEngine {
        guard case .learned = configuration.engine.choice else {
            throw RostrumError(.invalidOption, "\(what) needs the learned engine; \(Remedy.useLearnedEngine).")
        }
        return try weights.engine(job: job)
    }

    /// Frees the network's memory before long work that has no use for it.
    func releaseEngine() { weights.releaseEngine() }

    var weights: WeightsStore {
        WeightsStore(folder: configuration.modelFolder, allowsDownloads: configuration.allowsDownloads)
    }
}
