import Foundation

extension Tool {
    /// The `rostrum` command that was built with these tests.
    package static let rostrum: String = {
        let tests = Bundle(for: Scratch.self).bundleURL
        let folder = tests.pathExtension == "xctest" ? tests.deletingLastPathComponent() : tests
        return folder.appendingPathComponent("rostrum").path
    }()
}

extension Scratch {
    /// Runs a line of bash in this folder, with `rostrum` on the path.
    @discardableResult
    package func shell(_ line: String) throws -> Tool.Result {
        let folder = URL(fileURLWithPath: Tool.rostrum).deletingLastPathComponent().path
        return try Tool.run(["bash", "-c", "PATH=\"$0:$PATH\"; \(line)", folder], in: url)
    }
}
