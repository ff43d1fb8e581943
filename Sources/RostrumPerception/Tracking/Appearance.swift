/// What tells an object from its surroundings: a linear classifier of patches, fitted to a few labelled views.
///
/// The first view is kept for good, so that the tracker does not drift, and the latest few let the object turn and
/// change.
struct Appearance: Sendable {
    /// Something in a view that may be the object.
    struct Match: Sendable {
        let box: FractionRect
        /// How alike it and the object are in the way that they differ from their surroundings, up to 1.
        let likeness: Double
        fileprivate let example: Example
    }

    fileprivate struct Example: Sendable {
        let features: PatchFeatures
        /// How much of each patch is the object.
        let labels: [Float]
        let contrast: [Float]

        init(features: PatchFeatures, labels: [Float]) throws {
            (self.features, self.labels, contrast) = (features, labels, try features.contrast(labels: labels))
        }
    }

    private static let recentViews = 3

    /// The rest of the first frame, which teaches it to pass over things that resemble the object.
    private let scenery: PatchFeatures
    private var examples: [Example]
    private var classifier: [Float] = []

    /// Learns what lies in `box`, from a close view and a view of the whole frame.
    init(box: FractionRect, in view: PatchDescriber.View, overview: PatchDescriber.View) throws {
        let cover = overview.cover(by: box.scaled(by: 1.2))
        scenery = overview.features.selecting(cover.indices.filter { cover[$0] == 0 })
        examples = [try Example(features: view.features, labels: Self.labels(for: box, in: view))]
        try fit()
    }

    mutating func learn(_ match: Match) throws {
        examples = [examples[0]] + (examples.dropFirst() + [match.example]).suffix(Self.recentViews)
        try fit()
    }

    /// The best candidate in a view, favouring the place where the object is `expected`, if there is one.
    func match(in view: PatchDescriber.View, expected: FractionRect?) throws -> Match? {
        let scores = try view.features.similarity(to: classifier)
        guard let box = Self.box(scores: scores, region: view.region, expected: expected) else { return nil }
        let labels = zip(scores.values, view.cover(by: box)).map { (score: Float, cover: Float) -> Float in
            cover > 0 ? (2 * score - 0.5).clamped(to: 0...1) : 0
        }
        let example = try Example(features: view.features, labels: labels)
        let likeness = examples.map { $0.contrast.dot(example.contrast) }.max() ?? 0
        return Match(box: box, likeness: Double(likeness), example: example)
    }

    /// The likeliest places in a view of the whole frame, where a small object shows only faintly.
    func candidates(in overview: PatchDescriber.View) throws -> [FractionRect] {
        let scores = try overview.features.similarity(to: classifier)
        let threshold: Float = max(0.25, 0.6 * (scores.values.max() ?? 0))
        return scores.blobs(above: threshold).prefix(2).map(\.box)
    }

    private mutating func fit() throws {
        let patches = PatchFeatures(joining: examples.map(\.features) + [scenery])
        let labels = examples.flatMap(\.labels) + [Float](repeating: 0, count: scenery.size.area)
        classifier = try patches.regression(labels: labels, ridge: 0.5)
    }

    /// A box holds background too. The object is those of its patches that resemble nothing outside it.
    private static func labels(for box: FractionRect, in view: PatchDescriber.View) throws -> [Float] {
        let cover = view.cover(by: box)
        let fullest = max(1e-6, cover.max() ?? 0)
        let inside = cover.map { $0 < 0.25 * fullest ? 0 : min(1, 2 * $0 / fullest) }
        let outside = inside.indices.filter { inside[$0] == 0 }
        guard outside.count >= 8 else { return inside }
        let surroundings = view.features.selecting(outside)
        let strangeness: [Double] = try cover.indices.map { index in
            let nearest = try surroundings.similarity(to: Array(view.features[index])).values.sorted().suffix(3)
            return 1 - nearest.map(Double.init).mean
        }
        let usual = outside.map { strangeness[$0] }.median
        let span = inside.indices.filter { inside[$0] == 1 }.map { strangeness[$0] }.quantile(0.85) - usual
        guard span > 1e-3 else { return inside }
        return zip(inside, strangeness).map { $0 * Float((($1 - usual) / span).ramp(from: 0.1, to: 0.6)) }
    }

    /// The bounds of the main blob, with the pieces that belong to it but not a look-alike beside it.
    private static func box(scores: Plane, region: FractionRect, expected: FractionRect?) -> FractionRect? {
        let pieces = scores.resized(to: scores.size.scaled(by: 2)).blobs(above: 0.5).map { blob in
            let box = blob.box.placed(in: region)
            let fit: Double = expected.map { box.share(inside: $0) } ?? 1
            return (box: box, weight: blob.mass * (0.15 + fit))
        }
        guard let main = pieces.max(by: { $0.weight < $1.weight }) else { return nil }
        let reach = main.box.union(expected ?? main.box).scaled(by: 1.2)
        let kept = pieces.filter { $0.weight >= 0.08 * main.weight && $0.box.share(inside: reach) > 0.6 }
        return kept.reduce(main.box) { $0.union($1.box) }
    }
}
