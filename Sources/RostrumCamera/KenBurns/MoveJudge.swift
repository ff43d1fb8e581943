import Foundation

/// Scores windows and moves on one photo. A point of score is the whole of the photo's interest.
struct MoveJudge {
    /// The share of a move for which a head must be whole to count as seen.
    private static let glimpse: Double = 0.15

    let scene: PhotoScene
    /// The largest window of the wanted shape.
    let widest: PixelRect
    /// Whether one window holds all of the main heads with room left to move.
    let holdsEveryHead: Bool
    /// The cost of a move that never shows some main head whole.
    private let costOfMissing: Double

    init(scene: PhotoScene, aspect: Double, layout: Layout) {
        self.scene = scene
        // In the automatic layout such a move would give way to a fitted photo, so more is worth doing to avoid it.
        costOfMissing = layout == .auto ? 0.4 : 0.06
        let widest = scene.size.bounds.largestRect(aspect: aspect)
        let heads = scene.mainHeads.map(\.rect)
        let group = heads.bounds
        self.widest = widest
        holdsEveryHead = group.map { $0.width <= 0.9 * widest.width && $0.height <= 0.9 * widest.height } ?? true
    }

    /// How good a picture `window` makes for a move to begin or end on.
    func score(resting window: PixelRect) -> Double {
        let held: Double = 0.5 * scene.interest(in: window) + 0.3 * scene.interest(in: window.scaled(by: 0.8))
        let central: Double = 0.2 * scene.interest(in: window.scaled(by: 0.5))
        return held + central - flaws(of: window) - imbalance(of: window)
    }

    /// How well a move shows the photo, given that one of its ends is `anchor`.
    func score(_ glide: Glide, anchor: PixelRect) -> Double {
        let other = glide.from == anchor ? glide.to : glide.from
        let (first, second) = (scene.interest(in: anchor), scene.interest(in: other))
        let ever: Double = first + second - scene.interest(in: anchor.intersection(other))
        // A pan between two subjects is at its worst halfway, where it may hold neither.
        let halfway: Double = scene.interest(in: anchor.mixed(with: other, by: 0.5))
        let shown: Double = 0.6 * min(first, halfway, second) + 0.21 * ever
        let ends: Double = 0.045 * score(resting: anchor) + 0.03 * score(resting: other)
        let unseen = unseenWeight(in: glide)
        let missing: Double = unseen > 0 ? costOfMissing + 0.03 * unseen : 0
        return shown + ends - missing - 0.15 * (flaws(of: anchor) + flaws(of: other))
    }

    /// Whether the main heads are whole throughout or, where no window holds them all, each for a while.
    func showsEveryHead(_ glide: Glide) -> Bool {
        let needed = holdsEveryHead ? 1 : Self.glimpse
        return scene.mainHeads.allSatisfy { glide.share(holding: $0.rect) >= needed }
    }

    private func unseenWeight(in glide: Glide) -> Double {
        var weight = 0.0
        for head in scene.mainHeads where glide.share(holding: head.rect) < Self.glimpse { weight += head.weight }
        return weight
    }

    /// What a viewer would call a mistake: heads that are cut or missing, and a subject without its top.
    private func flaws(of window: PixelRect) -> Double {
        var cost = 0.0
        for head in scene.mainHeads {
            let lost = 1 - head.rect.share(inside: window)
            if holdsEveryHead {
                // No gain in interest may pay for this.
                cost += lost > 1e-6 ? 4 * (1 + lost) : 0
            } else {
                cost += (0.02 + 0.06 * head.weight) * Self.cut(lost)
            }
            let crowding = 1 - head.rect.scaled(by: 1.3).intersection(scene.size.bounds).share(inside: window)
            if lost < 0.5 { cost += 0.45 * head.weight * min(crowding, 0.3) }
        }
        for head in scene.otherHeads { cost += 0.015 * head.weight * Self.cut(1 - head.rect.share(inside: window)) }
        if scene.mainHeads.isEmpty, let subject = scene.subject {
            // With no face to go by, the top of the subject is where a head would be.
            cost += 0.3 * (window.y - subject.y).ramp(from: -0.03 * window.height, to: 0.1 * window.height)
        }
        return cost
    }

    /// 0 for a head that is all in or all out, and 1 for one that the edge runs through.
    private static func cut(_ lost: Double) -> Double { min(1, 5 * lost, 4 * (1 - lost)) }

    /// How far the faces in the window are from where a photographer would put them: central, and above the middle.
    private func imbalance(of window: PixelRect) -> Double {
        var (x, y, weight) = (0.0, 0.0, 0.0)
        for head in scene.mainHeads where head.rect.share(inside: window) > 0.5 {
            x += head.weight * (head.rect.midX - window.x) / window.width
            y += head.weight * (head.rect.midY - window.y) / window.height
            weight += head.weight
        }
        guard weight > 0 else { return 0 }
        let (across, down) = (x / weight - 0.5, y / weight - 0.36)
        return 0.25 * across * across + 1.5 * down * down
    }
}
