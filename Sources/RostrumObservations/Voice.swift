/// What is heard in a video, at even steps.
package struct Voice: Sendable, Codable {
    /// The seconds from one measurement to the next.
    package static let step: Double = 0.04

    /// When the first step begins, in seconds from the video's first frame.
    package var start: Double
    /// How likely it is that someone is speaking in each step, from 0 to 1. Music and noise are not speech.
    package var likelihood: [Float]
    /// The level of each step in the band of vowels, in decibels below full scale.
    package var loudness: [Float]

    package init(start: Double = 0, likelihood: [Float] = [], loudness: [Float] = []) {
        (self.start, self.likelihood, self.loudness) = (start, likelihood, loudness)
    }

    /// When the last step ends.
    package var end: Double { start + Double(likelihood.count) * Self.step }

    /// Drops the steps that end before `time`.
    package mutating func forget(before time: Double) {
        let count = steps(in: time..<time).lowerBound
        likelihood.removeFirst(count)
        loudness.removeFirst(count)
        start += Double(count) * Self.step
    }

    /// The steps that `span` touches.
    package func steps(in span: Range<Double>) -> Range<Int> {
        func place(_ time: Double) -> Double { ((time - start) / Self.step).clamped(to: 0...Double(likelihood.count)) }
        return Int(place(span.lowerBound))..<Int(place(span.upperBound).rounded(.up))
    }

    /// How likely speech is at its likeliest within `span`, and 0 where there is no sound.
    package func peakLikelihood(in span: Range<Double>) -> Double { Double(likelihood[steps(in: span)].max() ?? 0) }
}
