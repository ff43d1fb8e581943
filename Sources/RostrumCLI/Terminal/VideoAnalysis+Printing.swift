import Rostrum

extension VideoAnalysis {
    /// Runs the analysis to its end, printing each frame's line, if it has one, as soon as it is known.
    func printEach(_ line: (Element) throws -> String?) async throws {
        let frames = makeAsyncIterator()
        while let frame = try await frames.next() {
            do {
                if let text = try line(frame) { try Console.shared.print(text) }
            } catch {
                // Merely leaving the loop would not wait for the work to remove its unfinished files.
                withUnsafeCurrentTask { $0?.cancel() }
                _ = try? await frames.next()
                throw error
            }
        }
    }
}
