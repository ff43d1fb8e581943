import Foundation
import Rostrum
import Synchronization
import Testing

@Suite struct WeightsStoreTests {
    private static let weights = Data((0..<200_000).map { UInt8(truncatingIfNeeded: $0 / 1000) })
    private static let impostor = Data(repeating: 8, count: 200_000)
    private static let file = HubFile(
        repository: "some/model", path: "onnx/a.bin", commit: "c0ffee", bytes: 200_000,
        sha256: "3ef29cdb5acdc78dce3bd5c8af10bfc438aacc89a1202851f5a67db9c3f79c1b")

    private let scratch: Scratch

    init() throws { scratch = try Scratch() }

    private var cached: [String]? { try? FileManager.default.contentsOfDirectory(atPath: scratch["rostrum"].path) }

    private func store(_ hub: MockHub, folder: URL? = nil, allowsDownloads: Bool = true, _ more: [String: String] = [:])
        -> WeightsStore
    {
        WeightsStore(
            folder: folder, allowsDownloads: allowsDownloads,
            environment: ["XDG_CACHE_HOME": scratch.url.path, "HF_ENDPOINT": hub.endpoint + "/"].merging(more) { $1 })
    }

    private func bytes(from store: WeightsStore) throws -> Data {
        try Data(contentsOf: store.locate(Self.file, job: Job()))
    }

    private func complaint(of store: WeightsStore) -> String {
        let error = refusal { try bytes(from: store) }
        #expect(error?.kind == .modelUnavailable)
        return error?.description ?? ""
    }

    @Test func placesAreTriedInOrder() {
        func place(_ folder: URL?, _ environment: [String: String]) -> String {
            WeightsStore(folder: folder, allowsDownloads: false, environment: environment).place(of: .dinov2Small).path
        }
        let all = ["ROSTRUM_MODEL": "/named", "XDG_CACHE_HOME": "/caches", "HOME": "/home/me"]
        #expect(place(URL(fileURLWithPath: "/given"), all) == "/given/model.safetensors")
        #expect(place(URL(fileURLWithPath: "/given/model.safetensors"), all) == "/given/model.safetensors")
        #expect(place(nil, all) == "/named/model.safetensors")
        #expect(place(nil, all.merging(["ROSTRUM_MODEL": ""]) { $1 }) == "/caches/rostrum/model.safetensors")
        #expect(place(nil, ["HOME": "/home/me"]) == "/home/me/.cache/rostrum/model.safetensors")
    }

    @Test func theCommitComesBeforeMainAndLaterUsesAskNothing() throws {
        let hub = try MockHub(.status(404), .redirect(to: "/blob"), .file(Self.weights))
        let fractions = Mutex<[Double?]>([])
        let job = Job { progress in fractions.withLock { $0.append(progress.fraction) } }
        let url = try store(hub).locate(Self.file, job: job)
        #expect(fractions.withLock { $0.first == 0 && $0.last == 1 })
        #expect(try bytes(from: store(hub)) == Self.weights && store(hub).fetch(Self.file, job: Job()) == url)
        let paths = ["/some/model/resolve/c0ffee/onnx/a.bin", "/some/model/resolve/main/onnx/a.bin", "/blob"]
        #expect(hub.requests == paths.map { "GET \($0) HTTP/1.1" })
        #expect(url.lastPathComponent == "some--model--onnx--a.bin")
    }

    @Test func theSizeIsToldOnceBeforeAnythingIsAskedFor() throws {
        let hub = try MockHub(.file(Self.weights))
        let told = Mutex<[[Int]]>([])
        let job = Job { progress in
            if let bytes = progress.bytes { told.withLock { $0.append([bytes, hub.requests.count]) } }
        }
        for _ in 0..<2 { _ = try store(hub).locate(Self.file, job: job) }
        #expect(told.withLock { $0 } == [[200_000, 0]])
    }

    @Test func theTokenGoesToTheHubAlone() throws {
        let storage = try MockHub(.file(Self.weights))
        let hub = try MockHub(.redirect(to: "/moved"), .redirect(to: storage.endpoint + "/blob"))
        #expect(try bytes(from: store(hub, ["HF_TOKEN": "made-up\n"])) == Self.weights)
        #expect(hub.heads.map { $0.contains("Authorization: Bearer made-up\r\n") } == [true, true])
        #expect(storage.heads.map { $0.contains("made-up") } == [false])
    }

    @Test func passingFaultsAreRetriedAndABrokenTransferGoesOn() throws {
        let hub = try MockHub(.status(429, "Retry-After: 1"), .half(Self.weights), .status(503), .rest(Self.weights))
        #expect(try bytes(from: store(hub)) == Self.weights)
        #expect(hub.heads.map { $0.contains("Range: bytes=100000-") } == [false, false, true, true])
        #expect(hub.requests.allSatisfy { $0.contains("c0ffee") })
    }

    @Test(arguments: 0..<3)
    func aLaterRunGoesOnFromACancelledOne(way: Int) throws {
        let hub =
            switch way {
            case 0: try MockHub(.stall(Self.weights), .rest(Self.weights))
            case 1: try MockHub(.stall(Self.weights), .file(Self.weights))
            default: try MockHub(.stall(Self.impostor), .rest(Self.weights), .file(Self.weights))
            }
        let running = Mutex<Job?>(nil)
        let job = Job { if $0.fraction == 0.5 { running.withLock { $0?.cancel() } } }
        running.withLock { $0 = job }
        #expect(throws: CancellationError.self) { try store(hub).fetch(Self.file, job: job) }
        #expect(try bytes(from: store(hub)) == Self.weights)
        #expect(hub.heads[1].contains("Range: bytes=100000-") && cached == [Self.file.localName])
    }

    @Test(arguments: 0..<6)
    func aLastingFaultIsNamedAndLeavesNothing(index: Int) throws {
        let faults: [(MockHub.Reply, String)] = [
            (.file(Self.impostor), "not the model"), (.file(Self.weights + Self.weights), "too long"),
            (.status(404), "answered 404"), (.status(401, "WWW-Authenticate: Basic realm=\"a\""), "set HF_TOKEN"),
            (.silence, "sent nothing for 3 seconds"), (.status(429, "Retry-After: 9000"), "answered 429"),
        ]
        let hub = try MockHub(faults[index].0)
        let text = complaint(of: store(hub, ["HF_HUB_DOWNLOAD_TIMEOUT": index == 4 ? "3" : ""]))
        #expect(!hub.requests.isEmpty)
        #expect(
            text.contains(faults[index].1) && text.contains("engine to .classic") && !text.contains("\n"), "\(text)")
        #expect(cached == [])
    }

    @Test func firstRunsAtOnceShareOneDownload() throws {
        let hub = try MockHub(.file(Self.weights))
        let files = try Job(threads: 4).map(0..<4) { _ in try bytes(from: store(hub)) }
        #expect(files.allSatisfy { $0 == Self.weights } && hub.requests.count == 1)
    }

    @Test func nothingIsAskedForWhenOfflineOrAFolderIsMistyped() throws {
        let hub = try MockHub(.file(Self.weights))
        #expect(complaint(of: store(hub, allowsDownloads: false)).contains("missing"))
        #expect(complaint(of: store(hub, folder: scratch["typo"])).contains("missing"))
        #expect(complaint(of: store(hub, ["HF_HUB_OFFLINE": "True"])).contains("HF_HUB_OFFLINE"))
        #expect(hub.requests.isEmpty && scratch.contents.isEmpty)
    }

    @Test func aCacheThatCannotBeMadeIsNamed() throws {
        try Data().write(to: scratch["file"])
        let text = complaint(of: store(try MockHub(), ["XDG_CACHE_HOME": scratch["file/cache"].path]))
        #expect(text.contains("not a directory") && text.contains("XDG_CACHE_HOME"), "\(text)")
    }

    @Test func aSoundCopyInTheHubsCacheIsUsed() throws {
        let hub = try MockHub()
        for (snapshot, data) in [("a", Self.impostor), ("b", Self.weights)] {
            let folder = scratch["huggingface/hub/models--some--model/snapshots/\(snapshot)/onnx"]
            try folder.makeFolder()
            try data.write(to: folder.appendingPathComponent("a.bin"))
        }
        #expect(try bytes(from: store(hub, allowsDownloads: false)) == Self.weights)
        let copy = try store(hub, folder: scratch["mine"]).fetch(Self.file, job: Job())
        #expect(try copy.path.contains("/mine/") && Data(contentsOf: copy) == Self.weights && hub.requests.isEmpty)
    }

    @Test func aDamagedCacheIsMendedButAUsersOwnFileIsKept() throws {
        let hub = try MockHub(.file(Self.weights), .file(Self.weights))
        let url = try store(hub).locate(Self.file, job: Job())
        // Only a file that has lain still for a while is remembered as checked.
        Thread.sleep(forTimeInterval: 2.1)
        #expect(try bytes(from: store(hub)) == Self.weights && cached?.contains(".checked") == true)
        try FileHandle(forWritingTo: url).write(contentsOf: Data([99]))
        let damaged = try Data(contentsOf: url)
        #expect(complaint(of: store(hub, folder: scratch["rostrum"])).contains("damaged"))
        #expect(throws: RostrumError.self) { try store(hub, folder: scratch["rostrum"]).fetch(Self.file, job: Job()) }
        #expect(try Data(contentsOf: url) == damaged)
        #expect(try bytes(from: store(hub)) == Self.weights)
    }

    @Test func theModelIsLoadedOnce() throws {
        #expect(try Model.engine() === Model.engine())
    }
}
