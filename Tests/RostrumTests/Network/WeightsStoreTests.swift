import Foundation
import Rostrum
import Synchronization
import Testing

@Suite struct WeightsStoreTests {
    private static let weights = Data(repeating: 7, count: 200_000)
    private static let impostor = Data(repeating: 8, count: 200_000)
    private static let release = WeightsStore.Release(
        repository: "some/model", bytes: 200_000,
        sha256: "8cfcba83dcfc81a193bb4e52fd3161efb513906f52cbbe2328fac5f1a79c2b6e")

    private let scratch: Scratch

    init() throws { scratch = try Scratch() }

    private var cached: [String]? { try? FileManager.default.contentsOfDirectory(atPath: scratch["rostrum"].path) }

    private func store(_ hub: MockHub, folder: URL? = nil, allowsDownloads: Bool = true) -> WeightsStore {
        WeightsStore(
            folder: folder, allowsDownloads: allowsDownloads,
            environment: ["XDG_CACHE_HOME": scratch.url.path, "HF_ENDPOINT": hub.endpoint + "/"], release: Self.release)
    }

    @Test func placesAreTriedInOrder() {
        func place(_ folder: URL?, _ environment: [String: String]) -> String {
            WeightsStore(folder: folder, allowsDownloads: false, environment: environment).file.path
        }
        let all = ["ROSTRUM_MODEL": "/named", "XDG_CACHE_HOME": "/caches", "HOME": "/home/me"]
        #expect(place(URL(fileURLWithPath: "/given"), all) == "/given/model.safetensors")
        #expect(place(URL(fileURLWithPath: "/given/model.safetensors"), all) == "/given/model.safetensors")
        #expect(place(nil, all) == "/named/model.safetensors")
        #expect(place(nil, all.merging(["ROSTRUM_MODEL": ""]) { $1 }) == "/caches/rostrum/model.safetensors")
        #expect(place(nil, ["HOME": "/home/me"]) == "/home/me/.cache/rostrum/model.safetensors")
    }

    @Test func firstUseFollowsARedirectWithProgressAndLaterUsesAskNothing() throws {
        let hub = try MockHub(.redirect(to: "/storage/blob"), .file(Self.weights))
        let fractions = Mutex<[Double?]>([])
        let file = try store(hub).locate(job: Job { progress in fractions.withLock { $0.append(progress.fraction) } })
        #expect(try Data(contentsOf: file) == Self.weights)
        #expect(fractions.withLock { $0.first == 0 && $0.last == 1 })
        #expect(try store(hub).locate(job: Job()) == store(hub).fetch(job: Job()))
        #expect(
            hub.requests == ["GET /some/model/resolve/main/model.safetensors HTTP/1.1", "GET /storage/blob HTTP/1.1"])
        #expect(cached == ["model.safetensors"])
    }

    @Test(arguments: 0..<5)
    func aBrokenDownloadLeavesNothingAndOffersTheClassicEngine(fault: Int) throws {
        let faults: [MockHub.Reply] = [
            .half(Self.weights), .file(Self.impostor), .file(Self.weights + Self.weights), .status(404), .hangUp,
        ]
        let hub = try MockHub(faults[fault], .file(Self.weights))
        let error = try #require(#expect(throws: RostrumError.self) { try store(hub).locate(job: Job()) })
        #expect(error.kind == .modelUnavailable)
        #expect(error.description.contains("--engine classic") && !error.description.contains("\n"))
        #expect(fault != 3 || error.description.contains("answered 404"))
        #expect(cached == [])
        #expect(try Data(contentsOf: store(hub).locate(job: Job())) == Self.weights)
    }

    @Test func firstRunsAtOnceShareOneDownload() throws {
        let hub = try MockHub(.file(Self.weights))
        let store = store(hub)
        let files = try Job(threads: 4).map(0..<4) { _ in try Data(contentsOf: store.locate(job: Job())) }
        #expect(files.allSatisfy { $0 == Self.weights })
        #expect(hub.requests.count == 1)
        #expect(cached == ["model.safetensors"])
    }

    @Test func cancellingStopsAStalledDownload() throws {
        let hub = try MockHub(.stall(Self.weights))
        let running = Mutex<Job?>(nil)
        let job = Job { if ($0.fraction ?? 0) > 0 { running.withLock { $0?.cancel() } } }
        running.withLock { $0 = job }
        #expect(throws: CancellationError.self) { try store(hub).fetch(job: job) }
        #expect(cached == [])
    }

    @Test func nothingIsAskedForWhenDownloadsAreForbiddenOrAFolderIsMistyped() throws {
        let hub = try MockHub(.file(Self.weights))
        for store in [store(hub, allowsDownloads: false), store(hub, folder: scratch["typo"])] {
            let error = #expect(throws: RostrumError.self) { try store.engine(job: Job()) }
            #expect(error?.description.contains("missing") == true && error?.description.contains("classic") == true)
        }
        #expect(hub.requests.isEmpty && scratch.contents.isEmpty)
    }

    @Test func aDamagedCacheIsMendedButAUsersOwnFileIsKept() throws {
        let hub = try MockHub(.file(Self.weights), .file(Self.weights), .file(Self.weights))
        let file = try store(hub).locate(job: Job())
        try Self.weights.prefix(10).write(to: file)
        #expect(try Data(contentsOf: store(hub).locate(job: Job())) == Self.weights)
        try Self.impostor.write(to: file)
        #expect(throws: RostrumError.self) { try store(hub, folder: scratch["rostrum"]).fetch(job: Job()) }
        #expect(try Data(contentsOf: file) == Self.impostor)
        #expect(try Data(contentsOf: store(hub).fetch(job: Job())) == Self.weights)
    }

    @Test func theModelIsLoadedOnce() throws {
        #expect(try Model.engine() === Model.engine())
    }
}
