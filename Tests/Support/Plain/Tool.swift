import Foundation

/// Runs other programs, to make test media and to check results independently of rostrum.
package enum Tool {
    package struct Result: Error {
        package let status: Int32
        package let data: Data
        package let errors: String
        package var text: String { String(decoding: data, as: UTF8.self) }
    }

    /// The root of the package.
    package static let root: URL = (0..<4).reduce(URL(fileURLWithPath: #filePath)) { url, _ in
        url.deletingLastPathComponent()
    }

    /// Runs a command to its end, whatever its status.
    package static func run(_ command: [String], in folder: URL? = nil, environment: [String: String] = [:]) throws
        -> Result
    {
        let scratch = try Scratch()
        defer { withExtendedLifetime(scratch) {} }
        func sink(_ name: String) throws -> FileHandle {
            try Data().write(to: scratch[name])
            return try FileHandle(forWritingTo: scratch[name])
        }
        let process = Process()
        process.executableURL = URL(fileURLWithPath: "/bin/sh")
        // On Linux, `currentDirectoryURL` would move every thread of this process into the folder for a moment.
        let start = ["-c", #"cd "$0" && exec env "$@""#, folder?.path ?? "."]
        process.arguments = start + environment.map { "\($0)=\($1)" } + command
        process.standardInput = FileHandle.nullDevice
        (process.standardOutput, process.standardError) = (try sink("out"), try sink("err"))
        let ended = DispatchSemaphore(value: 0)
        process.terminationHandler = { _ in ended.signal() }
        try process.run()
        ended.wait()
        return Result(
            status: process.terminationStatus, data: try Data(contentsOf: scratch["out"]),
            errors: String(decoding: try Data(contentsOf: scratch["err"]), as: UTF8.self))
    }

    /// Runs a command that must succeed, and returns what it printed.
    @discardableResult
    package static func output(of command: [String]) throws -> Data {
        let result = try run(command)
        guard result.status == 0 else { throw result }
        return result.data
    }
}
