import Foundation

/// Drum patterns whose beats are known.
struct Drums {
    /// What is struck on each half of a beat: a bass drum, a snare, a closed hi-hat or a loud open one.
    enum Pattern: String, CaseIterable {
        case rock = "BH H SH H BH H SH H"
        case house = "B O BS O B O BS O"
        case waltz = "BH . SH . SH ."
        case march = "BH . SH . SH . SH ."
    }

    let pattern: Pattern
    let beatsAMinute: Double
    let seconds: Double
    /// The silence before the first beat.
    var lead: Double = 0.2

    private static let rate: Double = 16000

    var period: Double { 60 / beatsAMinute }
    var bar: Double { period * Double(pattern.rawValue.split(separator: " ").count / 2) }

    /// How far a time of the file is from a beat, or from one of every `step` seconds.
    func miss(_ time: Double, step: Double? = nil) -> Double {
        abs((time - lead).remainder(dividingBy: step ?? period))
    }

    func write(_ name: String, in scratch: Scratch) throws -> URL {
        var random = SeededRandom(seed: 1)
        let times = (0..<Int(Self.rate / 5)).map { Double($0) / Self.rate }
        let noise = (0...times.count).map { _ in Double.random(in: -1...1, using: &random) }
        let hiss: [Double] = zip(noise, noise.dropFirst()).map { $0 - $1 }
        let sounds: [Character: [Double]] = [
            "B": times.map { sin(2 * Double.pi * 60 * $0) * exp(-20 * $0) / 2 },
            "S": zip(times, noise).map { $1 * exp(-25 * $0) / 4 },
            "H": zip(times, hiss).map { $1 * exp(-70 * $0) / 16 },
            "O": zip(times, hiss).map { $1 * exp(-25 * $0) / 10 },
        ]
        var samples = [Float](repeating: 0, count: Int(seconds * Self.rate))
        let strokes = pattern.rawValue.split(separator: " ")
        for (index, time) in stride(from: lead, to: seconds, by: period / 2).enumerated() {
            for sound in strokes[index % strokes.count].compactMap({ sounds[$0] }) {
                for (place, value) in zip(Int(time * Self.rate)..<samples.count, sound) {
                    samples[place] += Float(value)
                }
            }
        }
        try samples.withUnsafeBytes { try Data($0).write(to: scratch["drums.raw"]) }
        return try scratch.make(name, ffmpeg: "-f f32le -ar \(Int(Self.rate)) -i \(scratch["drums.raw"].path)")
    }
}
