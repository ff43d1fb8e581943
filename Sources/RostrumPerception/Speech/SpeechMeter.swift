import Foundation

/// Tells when someone is speaking: sound in the voice's band that stands above the background and rises and falls
/// with syllables.
package enum SpeechMeter {
    private static let sampleRate: Double = 16000
    /// Loudness is measured this many times in each step of a `Talk`.
    private static let slices = 4

    /// The likelihood of speech at each step of `span`. It is empty when the video has no sound.
    package static func speech(in video: any FrameSource, span: Range<Double>, job: Job) throws -> [Float] {
        let sliceLength = Int(sampleRate * Talk.step) / slices
        var levels: [Double] = []
        var (slow, fast, energy, count): (Float, Float, Float, Int) = (0, 0, 0, 0)
        try video.readSound(span: span, job: job) { samples in
            for sample in samples where sample.isFinite {
                // The difference of two running means passes about 250 to 3000 Hz.
                slow += 0.1 * (sample - slow)
                fast += 0.7 * (sample - fast)
                energy += (fast - slow) * (fast - slow)
                count += 1
                guard count == sliceLength else { continue }
                levels.append(10 * log10(Double(energy) / Double(count) + 1e-10))
                (energy, count) = (0, 0)
            }
        }
        return speech(fromLevels: levels)
    }

    /// `levels` are in decibels below full scale.
    private static func speech(fromLevels levels: [Double]) -> [Float] {
        let faintest = max(levels.quantile(0.95) - 40, -72)
        return (0..<levels.count / slices).map { step in
            func around(_ reach: Int) -> ArraySlice<Double> {
                levels[max(0, (step - reach) * slices)..<min(levels.count, (step + reach + 1) * slices)]
            }
            // The background is judged nearby, since one speaker may be much quieter than another.
            let peak = around(1).max() ?? faintest
            let rise = peak - max(around(15).quantile(0.1), faintest)
            let swing = around(5).quantile(0.9) - around(5).quantile(0.1)
            return Float(rise.ramp(from: 2, to: 6) * swing.ramp(from: 1.5, to: 4))
        }
    }
}
