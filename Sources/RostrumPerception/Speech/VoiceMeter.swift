import CNetwork
import Foundation

/// Tells speech from music and noise, a few seconds at a time. `voice.py` in `Sources/Training` is its twin.
package struct VoiceMeter {
    private static let network = Result { try Stages(named: "voice") }

    /// In samples at 16 kHz: the length of a spectrum's window, and the distance from one to the next.
    private static let window = 512
    private static let hop = 320
    /// Each of the low bins, of 31.25 Hz, is a band. The high ones, up to 4 kHz, are added in threes.
    private static let lowBins = 2..<34
    private static let highBins = 34..<130
    private static let bands = 64
    /// The bands from 500 Hz to 3 kHz, which an open mouth lets out and a hum does not.
    private static let vowelBands = 14..<53
    /// In spectra: one step of a ``Voice``, what one answer of the network covers, and what it is shown to either side
    /// of the part that it answers for.
    private static let step = 2
    private static let answer = 8
    private static let context = 40
    /// The power that stands for silence.
    private static let floor: Float = 1e-11

    /// For each sample of a window, the windowed cosine and sine of each bin.
    private static let waves: [Float] = {
        let cosines = (0..<window).map { Float(cos(2 * Double.pi * Double($0) / Double(window))) }
        return (0..<window * 2 * highBins.upperBound).map { index in
            let (sample, wave) = index.quotientAndRemainder(dividingBy: 2 * highBins.upperBound)
            let phase = (sample * (wave / 2) + wave % 2 * window / 4) % window
            return cosines[phase] * (1 - cosines[sample]) / Float(2 * window)
        }
    }()

    private let workspace = Workspace()
    /// The spectra that are answered for at once. More are less work, and fewer are sooner known.
    private let part: Int
    private var voice: Voice
    /// What has not yet been made into spectra. The lead-in centres each window on its hop.
    private var samples = [Float](repeating: 0, count: (Self.window - Self.hop) / 2)
    /// The powers of the spectra that have no answer yet, after those of the `answered` ones that are their context.
    private var powers: [Float] = []
    private var answered = 0

    package init(start: Double = 0, isLive: Bool = false) { (voice, part) = (Voice(start: start), isLive ? 32 : 240) }

    /// What is heard within `span` of a video. It is empty when there is no sound.
    static func voice(in video: any FrameSource, span: Range<Double>, job: Job) throws -> Voice {
        var meter = VoiceMeter(start: max(0, span.lowerBound))
        try video.readSound(span: span, job: job) { try meter.add($0) }
        return try meter.heard()
    }

    /// Takes the next samples of one channel at 16 kHz.
    package mutating func add(_ sound: [Float]) throws {
        samples += sound.map { $0.isFinite ? $0.clamped(to: -4...4) : 0 }
        guard samples.count >= Self.window else { return }
        let count = (samples.count - Self.window) / Self.hop + 1
        powers += try spectra(count: count)
        samples.removeFirst(count * Self.hop)
        while powers.count / Self.bands >= answered + part + Self.context { try listen(to: part) }
    }

    /// All that has been heard. More sound may yet change what it makes of the last second.
    package func heard() throws -> Voice {
        var ended = self
        let left = powers.count / Self.bands - answered
        if left >= Self.step { try ended.listen(to: left) }
        return ended.voice
    }

    package mutating func forget(before time: Double) { voice.forget(before: time) }

    private func spectra(count: Int) throws -> [Float] {
        let width = 2 * Self.highBins.upperBound
        var (windows, products) = ([Float](), [Float](repeating: 0, count: count * width))
        for index in 0..<count { windows += samples[index * Self.hop..<index * Self.hop + Self.window] }
        try require(rostrum_multiply(windows, Self.waves, count, Self.window, width, &products))
        return stride(from: 0, to: products.count, by: width).flatMap { start in
            func power(_ bin: Int) -> Float {
                let (real, imaginary) = (products[start + 2 * bin], products[start + 2 * bin + 1])
                return real * real + imaginary * imaginary
            }
            let threes = stride(from: Self.highBins.lowerBound, to: Self.highBins.upperBound, by: 3)
            return Self.lowBins.map(power) + threes.map { power($0) + power($0 + 1) + power($0 + 2) }
        }
    }

    /// Answers for the next `count` spectra.
    private mutating func listen(to count: Int) throws {
        let known = min(powers.count / Self.bands, answered + count + Self.context)
        let rows = (known + Self.answer - 1) / Self.answer * Self.answer
        // The last spectrum is repeated to fill an answer, since a sudden silence is a sign of speech.
        let levels = (0..<rows * Self.bands).map { cell in
            let power = powers[min(cell / Self.bands, known - 1) * Self.bands + cell % Self.bands]
            return (log10(power + Self.floor) + 7) / 2
        }
        let plane = Plane(size: PixelSize(width: Self.bands, height: rows), values: levels)
        let logits = try workspace.temporarily { try Self.network.get()(plane, in: workspace) }
        for first in stride(from: answered, through: answered + count - Self.step, by: Self.step) {
            let vowels = (first..<first + Self.step).flatMap {
                powers[($0 * Self.bands)...].prefix(Self.vowelBands.upperBound).suffix(Self.vowelBands.count)
            }
            voice.likelihood.append(1 / (1 + exp(-logits[first / Self.answer])))
            voice.loudness.append(10 * log10(vowels.reduce(Self.floor, +)))
        }
        let spent = max(0, answered + count - Self.context)
        powers.removeFirst(spent * Self.bands)
        answered += count - spent
    }
}
