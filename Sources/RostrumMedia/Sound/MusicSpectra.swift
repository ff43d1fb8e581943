import CFFmpeg
import Foundation

/// The spectra of a film's music, one after another, as it is played: file after file, and round again.
package final class MusicSpectra {
    private let music: MusicLoop
    private let hop: Int
    private let taper: [Float]
    /// The last window's samples. The silence that it starts with centres each window on its own time.
    private var samples: [Float]
    private var context: OpaquePointer?
    private let transform: av_tx_fn
    /// FFmpeg needs both to be aligned.
    private let input, output: UnsafeMutablePointer<AVComplexFloat>

    /// - Parameters:
    ///   - rate: The samples a second.
    ///   - window: The samples of each spectrum, a power of two.
    ///   - hop: The samples from one spectrum to the next.
    package init(_ files: [URL], rate: Int, window: Int, hop: Int, job: Job) throws {
        music = try MusicLoop(Track.Music(files: files), form: SoundForm(rate: rate, channels: 1), job: job)
        self.hop = hop
        taper = (0..<window).map { Float(1 - cos(2 * Double.pi * Double($0) / Double(window))) / 2 }
        samples = try [Float](repeating: 0, count: window / 2 + hop) + music.read(window / 2 - hop)
        var (function, scale): (av_tx_fn?, Float) = (nil, 1)
        try checked(av_tx_init(&context, &function, AV_TX_FLOAT_FFT, 0, Int32(window), &scale, 0))
        transform = try allocated(function)
        input = try allocated(av_calloc(2 * window, MemoryLayout<AVComplexFloat>.stride))
            .assumingMemoryBound(to: AVComplexFloat.self)
        output = input + window
    }

    deinit {
        av_tx_uninit(&context)
        av_free(input)
    }

    /// The next spectrum's amplitude in the bins from each of `edges` to the next.
    package func next(inBands edges: [Int]) throws -> [Float] {
        samples.removeFirst(hop)
        samples += try music.read(hop)
        for index in taper.indices { input[index].re = taper[index] * samples[index] }
        transform(context, output, input, MemoryLayout<AVComplexFloat>.stride)
        return zip(edges, edges.dropFirst()).map { low, high in
            var power: Float = 0
            for bin in low..<high { power += output[bin].re * output[bin].re + output[bin].im * output[bin].im }
            return power.isFinite ? power.squareRoot() : 0
        }
    }
}
