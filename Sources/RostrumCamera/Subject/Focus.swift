/// What a window should hold at one moment.
struct Focus {
    var time: Double
    /// The seconds that this moment stands for, less when there is little to see.
    var weight: Double
    /// Where the interest is.
    var centre: FractionPoint
    /// The thing to keep whole.
    var subject: FractionRect?
    /// How sure it is that `subject` is what matters, from 0 to 1.
    var certainty: Double = 1
    /// Heads that must be whole.
    var heads: [FractionRect] = []
    /// People who should be wholly out of the window, since they cannot be wholly in it.
    var bystanders: [FractionRect] = []
    /// The line that the window's top should stay beneath, so that it slices no overlay.
    var ceiling: Double?
    /// How fast the subject moves through the scene, in fractions of the picture a second.
    var velocity: FractionPoint = FractionPoint(x: 0, y: 0)

    /// Which way the heads look, or the others of a conversation are: from -1 for left to 1 for right.
    var facing: Double = 0

    /// From 0 to 1, how much a head that takes `share` of the window's length has a say in the framing.
    static func prominence(of share: Double) -> Double { share.ramp(from: 0.08, to: 0.38) }

    /// Where the middle of a window of `length` would best be.
    func aim(along axis: Axis, length: Double) -> Double {
        var aim = axis.position(centre)
        if let subject {
            let spare = length - axis.length(subject)
            let lead = (axis.position(velocity) * 0.3).clamped(to: -0.17 * length...0.17 * length)
            // A subject has room ahead of it. One that is too large is framed by where the interest is.
            let framed = spare > 0 ? axis.middle(subject) + lead.clamped(to: -0.3 * spare...0.3 * spare) : aim + lead
            aim += (framed - aim) * certainty
        }
        guard let first = heads.first, let group = heads.bounds else { return aim }
        let fits = subject.map { axis.length($0) < length } ?? false
        guard axis == .down else {
            let lookingRoom = facing * min(0.2 * length, 0.45 * max(0, length - group.width))
            let prominence = Self.prominence(of: group.width / length)
            let say = 0.65 * max(prominence, certainty)
            return aim + prominence * (say * (group.midX - aim) + lookingRoom)
        }
        // Eyes a third of the way down, but never less than a little room above the hair.
        let byEyes = first.y + 0.5 * first.height + length / 6
        let byHair = max(group.y + 0.44 * length, min(group.midY, first.maxY - 0.45 * length))
        return fits ? min(aim, byHair) : min(byEyes, byHair)
    }

    /// Following a box that someone chose, at every step of `span`.
    static func following(_ path: BoxPath, over span: Range<Double>, faces: (Double) -> [FractionRect]) -> [Focus] {
        moments(in: span).map { time, weight in
            let box = path.box(at: time)
            let heads = faces(time).filter { box.contains(FractionPoint(x: $0.midX, y: $0.midY)) }
            return Focus(
                time: time, weight: 2 * weight, centre: FractionPoint(x: box.midX, y: box.midY), subject: box,
                heads: Array(heads.prefix(1)))
        }
    }

    /// Even steps through `span`, each with the seconds that it stands for.
    static func moments(in span: Range<Double>) -> [(time: Double, weight: Double)] {
        let duration = span.upperBound - span.lowerBound
        let count = max(1, Int(duration / 0.2))
        let step = duration / Double(count)
        return (0..<count).map { (span.lowerBound + (Double($0) + 0.5) * step, step) }
    }
}
