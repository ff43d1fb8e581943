import CONNXRuntime
import Foundation
import Synchronization

/// ONNX Runtime's library, loaded on first use with its telemetry off, and kept until the process ends.
final class ONNXRuntime: @unchecked Sendable {
    /// What the library says when a call fails.
    struct Failure: Error { let message: String }

    /// Only what is fatal is logged, since the library of rostrum never prints.
    static let logLevel: Int32 = 4

    let calls: ONNXCalls
    private(set) var environment: OpaquePointer?
    private(set) var allocator: OpaquePointer?

    private static let loaded = Mutex<[URL?: ONNXRuntime]>([:])
    private static let systemNames = [
        "libonnxruntime.so.1", "libonnxruntime.so", "/opt/homebrew/lib/libonnxruntime.dylib",
        "/usr/local/lib/libonnxruntime.dylib",
    ]

    /// - Parameter place: The library or a folder that holds it. By default, `ROSTRUM_ONNXRUNTIME` or the system's.
    static func shared(at place: URL?) throws -> ONNXRuntime {
        let variable = ProcessInfo.processInfo.environment["ROSTRUM_ONNXRUNTIME"] ?? ""
        let place = place ?? (variable.isEmpty ? nil : URL(filePath: variable))
        return try loaded.withLock { loaded in
            let runtime = try loaded[place] ?? ONNXRuntime(at: place)
            loaded[place] = runtime
            return runtime
        }
    }

    private init(at place: URL?) throws {
        // It reads this as it loads, before any call could tell it the same.
        setenv("ORT_DISABLE_TELEMETRY", "1", 1)
        let names = place.map(Self.libraries) ?? Self.systemNames
        guard let library = names.lazy.compactMap({ dlopen($0, RTLD_NOW | RTLD_LOCAL) }).first,
            let symbol = dlsym(library, "OrtGetApiBase"),
            let table = unsafeBitCast(symbol, to: ONNXGetEntrance.self)().pointee.calls(1)
        else {
            let cause = place.map { "cannot be loaded from '\($0.displayPath)'" } ?? "is not installed"
            throw RostrumError(
                .modelUnavailable, file: place,
                "An ONNX model needs ONNX Runtime, which \(cause); install Debian's libonnxruntime-dev or Homebrew's "
                    + "onnxruntime, or run 'pip install -t DIR onnxruntime' and set "
                    + "ROSTRUM_ONNXRUNTIME to DIR.")
        }
        calls = table.pointee
        environment = try object { calls.make_environment(Self.logLevel, "rostrum", $0) }
        try check(calls.disable_telemetry(environment))
        allocator = try object { calls.default_allocator($0) }
    }

    /// The file itself, or the libraries in a folder that is laid out as an installation or as the makers' wheel.
    private static func libraries(at place: URL) -> [String] {
        guard FileStamp(place) == nil else { return [place.path] }
        return ["", "/lib", "/capi", "/onnxruntime/capi"].flatMap { (inner: String) -> [String] in
            let names = (try? FileManager.default.contentsOfDirectory(atPath: place.path + inner)) ?? []
            return names.filter { $0.hasPrefix("libonnxruntime.") }.sorted().map { "\(place.path)\(inner)/\($0)" }
        }
    }

    func check(_ status: OpaquePointer?) throws {
        guard status != nil else { return }
        defer { calls.release_status(status) }
        throw Failure(message: String(cString: calls.message_of_status(status)))
    }

    /// What `call` writes through its last argument.
    func object(_ call: (UnsafeMutablePointer<OpaquePointer?>) -> OpaquePointer?) throws -> OpaquePointer? {
        var object: OpaquePointer?
        try check(call(&object))
        return object
    }
}
