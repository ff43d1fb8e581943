import Foundation

/// Finds any model's weights, checked against their hash, or fetches them. Its calls block.
package struct WeightsStore: Sendable {
    /// Where weights are kept.
    package let folder: URL
    private let hub: Hub
    private let allowsDownloads: Bool
    /// Whether the user named the folder. A mistyped name should not start a download.
    private let isChosen: Bool
    /// Holds a note of each file that has been hashed, so that a start does not have to hash it again.
    private let receipts: URL

    /// - Parameter folder: Without one, `ROSTRUM_MODEL` is tried and then the user's cache.
    package init(
        folder: URL?, allowsDownloads: Bool, environment: [String: String] = ProcessInfo.processInfo.environment
    ) {
        let settings = environment.filter { !$0.value.isEmpty }
        let chosen = folder ?? settings["ROSTRUM_MODEL"].map { URL(fileURLWithPath: $0) }
        let home = settings["HOME"] ?? NSHomeDirectory()
        let caches = URL(fileURLWithPath: settings["XDG_CACHE_HOME"] ?? home + "/.cache")
        let place = chosen ?? caches.appendingPathComponent("rostrum")
        let namesFile = place.lastPathComponent == HubFile.dinov2Small.localName
        self.folder = namesFile ? place.deletingLastPathComponent() : place
        (hub, receipts) = (Hub(settings: settings, caches: caches), caches.appending(path: "rostrum/.checked"))
        (self.allowsDownloads, isChosen) = (allowsDownloads, chosen != nil)
    }

    /// Where a file is in ``folder``, or will be.
    package func place(of file: HubFile) -> URL { folder.appendingPathComponent(file.localName) }

    /// A sound copy of a file: from the folder or else, unless the user chose that, from the hub's cache or the hub.
    package func locate(_ file: HubFile, job: Job) throws -> URL {
        if isSound(place(of: file), as: file) { return place(of: file) }
        guard !isChosen else { throw unavailable(file, remedy: "\(Remedy.fetchModelIntoFolder)") }
        return try cachedCopy(of: file) ?? fetch(file, job: job)
    }

    /// Hashes a file in the folder afresh, and puts it there if it is missing or damaged.
    @discardableResult
    package func fetch(_ file: HubFile, job: Job) throws -> URL {
        let place = place(of: file)
        if file.matches(place) { return place }
        // In a folder of the user's own, a file of this name may well be another model.
        guard !isChosen || !place.exists else { throw unavailable(file, remedy: "remove it or choose another folder") }
        let copy = cachedCopy(of: file)
        if copy == nil {
            guard allowsDownloads else { throw unavailable(file, remedy: "\(Remedy.allowDownloads)") }
            guard !hub.isOffline else { throw unavailable(file, remedy: "unset HF_HUB_OFFLINE to fetch them") }
        }
        try prepareFolder()
        // Waiting for the network needs none of the job's threads.
        job.rest()
        try FolderLock.holding(folder, job: job) {
            guard !file.matches(place) else { return }
            guard let copy else { return try download(file, job: job) }
            let output = try OutputFile(place, overwrite: true, inputs: [copy])
            try output.append((try? Data(contentsOf: copy, options: .alwaysMapped)) ?? Data())
            guard file.matches(output.temporaryURL) else { throw RostrumError.opening(copy, code: EIO) }
            try output.commit()
        }
        try job.checkpoint()
        return place
    }

    private func cachedCopy(of file: HubFile) -> URL? { hub.cachedCopies(of: file).first { isSound($0, as: file) } }

    private func isSound(_ url: URL, as file: HubFile) -> Bool {
        guard let stamp = FileStamp(url), stamp.size == file.bytes else { return false }
        let receipt = receipts.appendingPathComponent("\(file.sha256)-\(stamp.identity)")
        let state = Data("\(stamp.written) \(stamp.touched)".utf8)
        if (try? Data(contentsOf: receipt)) == state { return true }
        // A file system's clock is coarse, so a file that has only just changed could change again unseen.
        let isSettled = Date().timeIntervalSince1970 - Double(stamp.touched) / 1e9 > 2
        guard file.matches(url) else { return false }
        if isSettled, (try? receipts.makeFolder()) != nil { try? state.write(to: receipt, options: .atomic) }
        return true
    }

    private func prepareFolder() throws {
        do throws(POSIXError) {
            try folder.makeFolder()
            guard access(folder.path, W_OK) == 0 else { throw POSIXError(POSIXErrorCode(rawValue: errno) ?? .EACCES) }
        } catch {
            let reason = String(cString: strerror(error.code.rawValue)).lowercased()
            throw RostrumError.writing(
                folder, .modelUnavailable, cause: "the model's weights are to be kept there (\(reason))",
                remedy: isChosen
                    ? "choose a folder that you can write to"
                    : "set XDG_CACHE_HOME to a folder that you can write to, or \(Remedy.nameModelFolder)")
        }
    }

    private func download(_ file: HubFile, job: Job) throws {
        let host = try hub.addresses(of: file)[0].host ?? ""
        job.report(.downloading, 0, bytes: file.bytes)
        do {
            try Download(file: file, hub: hub, job: job).run(to: place(of: file))
        } catch let failure as Transfer.Failure {
            let isRefusal = [401, 403].contains(failure.status)
            let signIn = hub.token == nil ? "set HF_TOKEN to a token that it accepts" : "check HF_TOKEN"
            throw RostrumError(
                .modelUnavailable, file: place(of: file),
                "The weights of \(file.repository) are not in '\(folder.displayPath)' and could not be fetched from "
                    + "\(host) (\(failure.cause)); \(isRefusal ? signIn : "\(Remedy.fetchModel) when it can be reached")"
                    + "\(Self.remedyEnding(for: file)).")
        }
    }

    private func unavailable(_ file: HubFile, remedy: String) -> RostrumError {
        .reading(
            place(of: file), .modelUnavailable,
            cause: place(of: file).exists
                ? "it is damaged or not \(file.repository)" : "the model's weights are missing",
            remedy: remedy + Self.remedyEnding(for: file))
    }

    /// The classic engine stands in for the usual model alone, and any other is fetched by its name.
    private static func remedyEnding(for file: HubFile) -> String {
        let model = Studio.Model.allCases.first { $0.files.contains(file) } ?? .saliency
        return model == .saliency ? ", \(Remedy.useClassicEngine)" : ", for the model '\(model)'"
    }
}
