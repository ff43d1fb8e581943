import Foundation

/// How a job's threads are divided among a decoder, workers and an encoder.
///
/// Each count includes the calling thread, which waits for a codec whenever all of that codec's threads are busy. So
/// each keeps one thread fewer than its count busy beside the caller.
package struct ThreadShares: Sendable {
    package let decoding: Int
    package let working: Int
    package let encoding: Int
    /// The workers that load stills ahead of their time.
    package let loading: Int

    /// For decoding a video and looking at its frames.
    package static func reading(threads: Int, cores: Int = ProcessInfo.processInfo.activeProcessorCount) -> ThreadShares
    {
        // A codec's threads often wait on one another. Where the machine itself is the bound, spares fill the gaps.
        guard threads < cores || threads == 1 else {
            return ThreadShares(decoding: threads + 1, working: threads + 1, encoding: 1, loading: 1)
        }
        let decoders = (threads - 1) / 3
        return ThreadShares(decoding: 1 + decoders, working: threads - decoders, encoding: 1, loading: 1)
    }

    /// For decoding, drawing and encoding.
    package static func writing(threads: Int, cores: Int = ProcessInfo.processInfo.activeProcessorCount) -> ThreadShares
    {
        let decoders = min(3, (threads - 1) / 5)
        guard threads < cores || threads == 1 else {
            return ThreadShares(decoding: 1 + decoders, working: threads + 1, encoding: threads * 3 / 2 + 1, loading: 2)
        }
        let drawers = (threads - 1) / 6
        return ThreadShares(
            decoding: 1 + decoders, working: 1 + drawers, encoding: threads - decoders - drawers, loading: 1)
    }
}
