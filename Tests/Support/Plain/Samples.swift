import Foundation

/// The openly licensed photos and clip that `samples/get-media` fetches, for tests that need real pictures.
package enum Samples {
    private static let fetched = Result {
        try Tool.output(of: [Tool.root.appendingPathComponent("samples/get-media").path])
    }

    /// `cockatoo.mp4`, or in `photos/`: `astronaut.png`, `chelsea.png`, `coffee.png` and `rocket.jpg`.
    package static func url(_ name: String) throws -> URL {
        _ = try fetched.get()
        return Tool.root.appendingPathComponent("samples/media/\(name)")
    }
}
