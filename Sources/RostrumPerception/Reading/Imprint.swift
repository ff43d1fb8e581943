/// The strokes within a line's box, which tell whether another frame has the very same letters there.
struct Imprint {
    private var steps: [Float] = []
    private var width = 0

    /// The rows at which a line is compared. It is compared in squares, so that one changed letter shows.
    private static let side = 14
    /// Above this likeness, the letters are the same.
    static let same: Double = 0.8

    init(of box: FractionRect, on canvas: Canvas) throws {
        let line = box.inPixels(of: canvas.size)
        guard let luma = try canvas.part(line, density: Double(Self.side) / line.height)?.picture.luma else { return }
        (width, steps) = (luma.size.width, luma.values)
        for index in steps.indices { steps[index] -= luma.values[index % width == 0 ? index : index - 1] }
    }

    /// How alike the least alike square is, up to 1. Gaps between words are left out.
    func likeness(to other: Imprint) -> Double {
        guard width > 0, steps.count == other.steps.count else { return 0 }
        let count = max(1, width / Self.side)
        var (shared, total) = ([Float](repeating: 0, count: count), [Float](repeating: 0, count: count))
        for index in steps.indices {
            let (square, one, two) = (index % width * count / width, steps[index], other.steps[index])
            shared[square] += 2 * one * two
            total[square] += one * one + two * two
        }
        let least = 0.2 * total.reduce(0, +) / Float(count)
        return zip(shared, total).filter { $1 > least }.map { Double($0 / $1) }.min() ?? 1
    }
}
