import Foundation

/// What moves over one photo cost: each end as the ``Judge`` of a video's framings finds it, and what is never seen.
final class MoveCosts {
    /// A window for a move to begin or end on.
    struct End {
        /// The share of the attention that it holds.
        let attention: Double
        /// The share that lies to its left and right, in a photo that is too wide for any window.
        let aside: Double
        /// The prominence of the heads that it slices.
        let sliced: Double
        /// How much of what must be read it spoils.
        let unread: Double
        /// What it would cost in a video.
        let framing: Double
    }

    let scene: PhotoScene
    /// Where the window is shown in the output.
    let place: PixelRect
    /// The largest window of that shape.
    let widest: PixelRect
    private let judge: Judge
    /// The heads that must be seen, and those that an end must not slice.
    private let heads: [(rect: PixelRect, prominence: Double)]
    private let outlines: [(box: FractionRect, prominence: Double)]
    /// The subjects, each with what a share of the whole foreground counts for within it.
    private let bodies: [(box: FractionRect, weight: Double)]
    private var ends: [PixelRect: End] = [:]

    /// The share of a move for which a head must be whole to be well seen, and what being seen at all is worth.
    private static let glimpse: (share: Double, worth: Double) = (0.15, 0.6)
    /// Below the first share, what is missing of a subject is the blur of its outline; from the second it is plain.
    private static let missing: (from: Double, to: Double) = (0.02, 0.12)

    init(scene: PhotoScene, place: PixelRect) {
        (self.scene, self.place, judge) = (scene, place, Judge(photo: scene, place: place))
        widest = scene.size.bounds.largestRect(aspect: place.aspect)
        heads = scene.heads.map { ($0.face.box.intersection(.whole).inPixels(of: scene.size), $0.prominence) }
        outlines = scene.heads.map { ($0.rimmed, $0.prominence) } + scene.likelyHeads
        let (figures, foreground) = (judge.moment.figures, judge.moment.foreground)
        // Foreground above or below a subject goes with it, as legs that were not found do, or a cake.
        let columns = figures.map { (box: Self.column(of: $0.body), importance: $0.importance) }
        let total = columns.map { $0.importance * foreground.share(in: $0.box) }.sum
        bodies =
            total > 0 ? columns.map { ($0.box, $0.importance * foreground.share(in: .whole) / total) } : [(.whole, 1)]
    }

    var weights: Weights { judge.weights }

    func end(_ window: PixelRect) -> End {
        if let end = ends[window] { return end }
        let view = window.inFractions(of: scene.size)
        var (framing, unread) = (0.0, 0.0)
        judge.charge(view: view) { weight, amount in
            if weight == .unread { unread += amount } else { framing += weights[weight] * amount }
        }
        let sliced = outlines.reduce(0) { $0 + $1.prominence * Judge.slicing($1.box.share(inside: view)) }
        let end = End(
            attention: scene.attention.share(in: view), aside: aside(view), sliced: sliced, unread: unread,
            framing: framing)
        ends[window] = end
        return end
    }

    /// How poor a picture one window makes.
    func cost(resting window: PixelRect) -> Double {
        let end = end(window)
        return weights[.slicedAtEnd] * end.sliced + weights[.unread] * end.unread
            + weights[.attentionAway] * (1 - end.attention) + weights[.attentionAside] * end.aside + weights[.betterEnd]
            * end.framing
    }

    func cost(of glide: Glide) -> Double {
        let (from, to) = (end(glide.from), end(glide.to))
        // A pan between two subjects is at its worst halfway, where it may hold neither.
        let halfway = glide.from.mixed(with: glide.to, by: 0.5).inFractions(of: scene.size)
        return weights.sum(of: faults(of: glide))
            + weights.sum(of: [
                (.attentionAway, 1 - min(from.attention, scene.attention.share(in: halfway), to.attention)),
                // A push leaves things out on purpose, so its close end counts for less.
                (
                    .attentionAside,
                    glide.isZoom ? (from.aside + to.aside) / 2 : max(from.aside, aside(halfway), to.aside)
                ),
                (.attentionUnseen, 1 - share(of: scene.attention, seenIn: glide)),
                (.betterEnd, min(from.framing, to.framing)), (.worseEnd, max(from.framing, to.framing)),
            ])
    }

    /// What a viewer would call mistakes. These decide whether a photo is fitted, and whether its clip is flagged.
    func faults(of glide: Glide) -> [(weight: Weight, amount: Double)] {
        let (from, to) = (end(glide.from), end(glide.to))
        let unseen = heads.reduce(0) { sum, head in
            let share = glide.share(holding: head.rect)
            let hurry = (1 - Self.glimpse.worth) * share.ramp(from: Self.glimpse.share, to: 0)
            return sum + head.prominence * (share > 0 ? hurry : 1)
        }
        let missing = subjectUnseen(in: glide)
        return [
            (.slicedAtEnd, from.sliced + to.sliced), (.unread, (from.unread + to.unread) / 2), (.headUnseen, unseen),
            (.subjectUnseen, missing), (.subjectPartial, missing.ramp(from: Self.missing.from, to: Self.missing.to)),
        ]
    }

    /// Whether a move's faults cost less than fitting the photo would.
    func isBetterThanFitting(_ glide: Glide, onlyFor kind: Weight? = nil) -> Bool {
        weights.sum(of: faults(of: glide).filter { $0.weight == kind ?? $0.weight }) < weights[.fit]
    }

    /// The move turned towards the subject, if one end is on it and the other only on the way, as on a tall one's feet.
    func reveal(along glide: Glide) -> Glide? {
        // A view with nobody in it is worth seeing all along.
        if scene.isPanorama || !scene.hasSubject, scene.mainHeads.isEmpty { return nil }
        let (from, to) = (end(glide.from), end(glide.to))
        let gain = from.framing - to.framing + weights[.stillAttention] * (to.attention - from.attention)
        return abs(gain) <= weights[.headLeftOut] ? nil : gain > 0 ? glide : glide.reversed
    }

    /// Going up or down, the camera stays with a subject. Going sideways, it leaves it for something else.
    private func aside(_ view: FractionRect) -> Double {
        guard widest.width < scene.size.bounds.width - 1, !scene.isPanorama else { return 0 }
        return 1 - scene.attention.share(in: Self.column(of: view))
    }

    private static func column(of box: FractionRect) -> FractionRect {
        FractionRect(x: box.x, y: 0, width: box.width, height: 1)
    }

    /// The share of each subject's foreground that is never seen, by its importance.
    private func subjectUnseen(in glide: Glide) -> Double {
        let foreground = judge.moment.foreground
        return bodies.reduce(0) { sum, body in
            sum + body.weight
                * max(0, foreground.share(in: body.box) - share(of: foreground, within: body.box, seenIn: glide))
        }
    }

    private func share(of map: SummedMap, within box: FractionRect = .whole, seenIn glide: Glide) -> Double {
        func share(_ window: PixelRect) -> Double {
            map.share(in: window.inFractions(of: scene.size).intersection(box))
        }
        guard glide.isZoom else { return share(glide.from.union(glide.to)) }
        return share(glide.from) + share(glide.to) - share(glide.from.intersection(glide.to))
    }
}
