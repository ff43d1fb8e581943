/// Follows one object from frame to frame in one direction of time, losing it and finding it again.
struct OneWayTracker: Sendable {
    /// What one look found.
    struct Fix: Sendable {
        let time: Double
        let box: FractionRect
        /// It has none while the object is hidden.
        let confidence: Double?
    }

    /// The likeness needed to stay with the object, and the greater one to take it up again or to learn from it.
    private static let likenessToKeep: Double = 0.6
    private static let likenessToTrust: Double = 0.72

    private let describer: PatchDescriber
    private var appearance: Appearance
    /// The box that was asked for, in fractions of the one that the classifier draws round the same thing.
    private let correction: FractionRect
    /// The classifier's latest box, and how far that had moved since the look before.
    private var box: FractionRect
    private var step = FractionPoint(x: 0, y: 0)
    private var looksMissed = 0

    /// Learns what lies in `box`, or fails when nothing there can be told from its surroundings.
    init?(box asked: FractionRect, in frame: any Frame, describer: PatchDescriber) throws {
        let view = try describer.view(of: frame, around: asked)
        appearance = try Appearance(box: asked, in: view, overview: describer.overview(of: frame, for: asked))
        guard let found = try appearance.match(in: view, expected: asked)?.box, found.area > 0 else { return nil }
        func margin(_ distance: Double, _ side: Double) -> Double { 0.8 * (distance / side).clamped(to: -0.3...0.3) }
        correction = FractionRect(
            minX: margin(asked.x - found.x, found.width), minY: margin(asked.y - found.y, found.height),
            maxX: 1 + margin(asked.maxX - found.maxX, found.width),
            maxY: 1 + margin(asked.maxY - found.maxY, found.height))
        (self.describer, box) = (describer, found)
    }

    mutating func look(at frame: any Frame) throws -> Fix {
        let nearby = try matchNearby(in: frame)
        // A search costs several looks, so a long absence gets one only now and then.
        let searches = looksMissed < 8 || looksMissed.isMultiple(of: 3)
        guard let match = try nearby ?? (searches ? search(frame) : nil) else {
            (looksMissed, step) = (looksMissed + 1, FractionPoint(x: 0, y: 0))
            return Fix(time: frame.time, box: corrected, confidence: nil)
        }
        if match.likeness >= Self.likenessToTrust { try appearance.learn(match) }
        let isContinuous = nearby != nil && looksMissed == 0
        step = FractionPoint(
            x: isContinuous ? match.box.midX - box.midX : 0, y: isContinuous ? match.box.midY - box.midY : 0)
        (box, looksMissed) = (match.box, 0)
        return Fix(time: frame.time, box: corrected, confidence: match.likeness.ramp(from: 0.4, to: 1))
    }

    private var corrected: FractionRect { correction.placed(in: box).intersection(.whole) }

    private func matchNearby(in frame: any Frame) throws -> Appearance.Match? {
        var expected = box
        expected.x += 0.6 * step.x
        expected.y += 0.6 * step.y
        let match = try match(in: frame, around: expected.moved(inside: .whole))
        let needed = looksMissed == 0 ? Self.likenessToKeep : Self.likenessToTrust
        return match.flatMap { $0.likeness >= needed ? $0 : nil }
    }

    private func search(_ frame: any Frame) throws -> Appearance.Match? {
        let places = try appearance.candidates(in: describer.overview(of: frame, for: box))
        let matches = try places.compactMap { try match(in: frame, around: $0) }
        return matches.filter { $0.likeness >= Self.likenessToTrust }.max { $0.likeness < $1.likeness }
    }

    /// Looks a second time, from a better place, when what it finds runs out of the view.
    private func match(in frame: any Frame, around expected: FractionRect) throws -> Appearance.Match? {
        let view = try describer.view(of: frame, around: expected)
        guard let match = try appearance.match(in: view, expected: expected) else { return nil }
        guard match.box.isCutOff(by: view.region) else { return match }
        return try appearance.match(in: describer.view(of: frame, around: match.box), expected: match.box)
    }
}

extension FractionRect {
    /// Whether it reaches a side of `region` beyond which the picture goes on.
    func isCutOff(by region: FractionRect) -> Bool {
        scaled(by: 1.01).intersection(.whole).share(inside: region) < 0.999
    }
}
