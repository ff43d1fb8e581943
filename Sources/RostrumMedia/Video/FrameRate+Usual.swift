import CFFmpeg

extension FrameRate {
    private static let common: [FrameRate] =
        [10, 12, 15, 20, 24, 25, 30, 48, 50, 60, 90, 100, 120, 240].map { FrameRate($0) }
        + [15, 24, 30, 48, 60, 120, 240].map { FrameRate($0 * 1000, 1001) }

    /// The rate at which most of a stream's frames come. A rate that it states is believed when the times agree.
    ///
    /// - Parameters:
    ///   - rates: What the file states, the most trusted first.
    ///   - times: When its first packets are shown, in any order.
    init(usualAmong rates: [AVRational], times: [Double], isInterlaced: Bool) {
        var stated: [FrameRate] = []
        for ratio in rates where ratio.value > 0 {
            let rate = FrameRate(Int(ratio.num), Int(ratio.den))
            if rate.isUsable { stated.append(rate) }
        }
        // An interlaced stream may count fields, in its packets and in the first of its rates.
        if isInterlaced { stated.sort { $0.framesPerSecond < $1.framesPerSecond } }
        var rate = stated.first ?? FrameRate(25)
        if !isInterlaced, let measured = Self.measure(times) {
            rate =
                stated.first { $0.distance(to: measured) < 0.02 } ?? Self.common(near: measured, within: 0.02)
                ?? FrameRate(Int((measured * 1000).rounded()), 1000)
        }
        // Some containers can only come close to an NTSC rate.
        self = Self.common(near: rate.framesPerSecond, within: 1e-5) ?? rate
    }

    private static func measure(_ times: [Double]) -> Double? {
        let ordered = times.sorted()
        let gaps = zip(ordered.dropFirst(), ordered).map(-).filter { $0 > 0 }.sorted()
        guard !gaps.isEmpty else { return nil }
        let middle = gaps[(gaps.count - 1) / 2]
        return (1 / gaps.filter { abs($0 - middle) <= 0.3 * middle }.mean).clamped(to: 0.001...1000)
    }

    private static func common(near rate: Double, within tolerance: Double) -> FrameRate? {
        common.filter { $0.distance(to: rate) < tolerance }.min { $0.distance(to: rate) < $1.distance(to: rate) }
    }

    private func distance(to rate: Double) -> Double { abs(framesPerSecond / rate - 1) }
}
