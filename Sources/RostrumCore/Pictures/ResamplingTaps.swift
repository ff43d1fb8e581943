/// Which source samples make each new sample along one axis: a triangle filter, widened when it shrinks.
struct ResamplingTaps {
    private var firsts: [Int] = []
    private var offsets: [Int] = [0]
    private var weights: [Float] = []

    /// `start` and `length` are the part of the source to keep, in fractions of it.
    init(from count: Int, start: Double = 0, length: Double = 1, to newCount: Int) {
        let step = length * Double(count) / Double(newCount)
        let radius = max(1, step)
        for index in 0..<newCount {
            let centre = (start * Double(count) + (Double(index) + 0.5) * step - 0.5).clamped(to: 0...Double(count - 1))
            let span = max(0, Int((centre - radius).rounded(.up)))...min(count - 1, Int(centre + radius))
            let raw = span.map { max(0, 1 - abs(Double($0) - centre) / radius) }
            let total = raw.sum
            firsts.append(span.lowerBound)
            weights += raw.map { Float($0 / total) }
            offsets.append(weights.count)
        }
    }

    /// The source samples that are read at all.
    var reach: Range<Int> {
        let last = firsts.count - 1
        return firsts[0]..<firsts[last] + offsets[last + 1] - offsets[last]
    }

    @inline(__always)
    func forEachTap(of index: Int, _ body: (_ source: Int, _ weight: Float) -> Void) {
        for tap in offsets[index]..<offsets[index + 1] { body(firsts[index] + tap - offsets[index], weights[tap]) }
    }
}
