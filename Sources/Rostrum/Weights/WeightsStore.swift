import Foundation
import RostrumMedia
import RostrumPerception
import Synchronization

/// Finds the backbone's weights, or fetches them. Its calls block.
package struct WeightsStore: Sendable {
    /// A file on the model hub.
    package struct Release: Sendable {
        package let repository: String
        package let bytes: Int
        package let sha256: String

        package init(repository: String, bytes: Int, sha256: String) {
            (self.repository, self.bytes, self.sha256) = (repository, bytes, sha256)
        }

        /// The weights that the heads were trained on.
        package static let dinov2Small: Release = Release(
            repository: "facebook/dinov2-small", bytes: 88_249_960,
            sha256: "ae1e99fcefd534ed978cdeb8326f08030c96e28b7a81ffcbc98a857c84d14be1")
    }

    /// Where the weights are, or will be.
    package let file: URL
    private let release: Release
    private let endpoint: String
    private let allowsDownloads: Bool
    /// Whether the user named the folder. A mistyped name should not start a download.
    private let isChosen: Bool

    private static let fileName = "model.safetensors"
    private static let engines = Mutex<[URL: LearnedEngine]>([:])

    /// - Parameter folder: Without one, `ROSTRUM_MODEL` is tried and then the user's cache.
    package init(
        folder: URL?, allowsDownloads: Bool, environment: [String: String] = ProcessInfo.processInfo.environment,
        release: Release = .dinov2Small
    ) {
        let settings = environment.filter { !$0.value.isEmpty }
        let chosen = folder ?? settings["ROSTRUM_MODEL"].map { URL(fileURLWithPath: $0) }
        let home = settings["HOME"] ?? NSHomeDirectory()
        let caches = URL(fileURLWithPath: settings["XDG_CACHE_HOME"] ?? home + "/.cache")
        let place = chosen ?? caches.appendingPathComponent("rostrum")
        file = place.lastPathComponent == Self.fileName ? place : place.appendingPathComponent(Self.fileName)
        endpoint = settings["HF_ENDPOINT"] ?? "https://huggingface.co"
        (self.release, self.allowsDownloads, isChosen) = (release, allowsDownloads, chosen != nil)
    }

    /// The engine on these weights, which every caller in the process shares.
    package func engine(job: Job) throws -> LearnedEngine {
        if let loaded = Self.engines.withLock({ $0[file] }) { return loaded }
        let weights = try locate(job: job)
        return try Self.engines.withLock { engines in
            let engine = try engines[weights] ?? LearnedEngine(weights: weights)
            engines[weights] = engine
            return engine
        }
    }

    /// The weights, fetched if the cache lacks them. Only their size is checked, as hashing would slow every start.
    package func locate(job: Job) throws -> URL {
        if size == release.bytes { return file }
        guard isChosen else { return try fetch(job: job) }
        throw unavailable(remedy: "run 'rostrum fetch --model' with that folder")
    }

    /// Checks the weights by their hash, and fetches them if they are missing or damaged.
    @discardableResult
    package func fetch(job: Job) throws -> URL {
        if isSound(file) { return file }
        guard allowsDownloads else { throw unavailable(remedy: "allow downloads or run 'rostrum fetch'") }
        // In a folder of the user's own, a file of this name may well be another model.
        guard !isChosen || size == nil else { throw unavailable(remedy: "remove it or choose another folder") }
        // Waiting for the network needs none of the job's threads.
        job.rest()
        let output = try OutputFile(file, overwrite: true, inputs: [])
        // The session may hold on to `output` until after the program has ended.
        defer { unlink(output.temporaryURL.path) }
        try FolderLock.holding(file.deletingLastPathComponent(), job: job) {
            if !isSound(file) { try download(to: output, job: job) }
        }
        try job.checkpoint()
        return file
    }

    private func download(to output: OutputFile, job: Job) throws {
        let base = endpoint.hasSuffix("/") ? String(endpoint.dropLast()) : endpoint
        guard let url = URL(string: "\(base)/\(release.repository)/resolve/main/\(Self.fileName)"), let host = url.host,
            ["http", "https"].contains(url.scheme?.lowercased())
        else {
            throw RostrumError(.invalidOption, "HF_ENDPOINT is not a web address; give one that starts with https://.")
        }
        do {
            try Download(to: output, bytes: release.bytes, job: job).run(from: url)
            guard isSound(output.temporaryURL) else { throw Download.Failure(cause: "what arrived is not the model") }
        } catch let failure as Download.Failure {
            throw RostrumError(
                .modelUnavailable, file: file,
                "The model's weights are not in '\(file.deletingLastPathComponent().displayPath)' and could not be "
                    + "fetched from \(host) (\(failure.cause)); run 'rostrum fetch' when it can be reached, "
                    + "or pass --engine classic.")
        }
        try output.commit()
    }

    private var size: Int? {
        var status = stat()
        return stat(file.path, &status) == 0 ? Int(status.st_size) : nil
    }

    private func isSound(_ candidate: URL) -> Bool {
        guard let data = try? Data(contentsOf: candidate, options: .alwaysMapped) else { return false }
        return data.count == release.bytes && data.sha256 == release.sha256
    }

    private func unavailable(remedy: String) -> RostrumError {
        .reading(
            file, .modelUnavailable,
            cause: size == nil ? "the model's weights are missing" : "it is damaged or not \(release.repository)",
            remedy: remedy + ", or pass --engine classic")
    }
}
