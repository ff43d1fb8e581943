import Foundation

/// The signs of what a showing of text is for, each from 0 to 1, and the role that they add up to.
struct TextSigns {
    private let showing: TextShowing
    /// Whether it is laid over the picture, by its look and by what it does.
    private let overlay: Double
    /// Whether it is seen to come or go while the shot carries on, or to outlast a cut.
    private let timed: Double
    /// Whether it stays no longer than it takes to read.
    private let brief: Double
    /// Whether other wordings of its size take turns in its place, lined up as subtitles are.
    private let takesTurns: Double
    /// Whether it is on a slide or a card.
    private let graphic: Double
    /// Whether a person has the picture.
    private let person: Double
    /// The lines that are there with it and close above or below, and itself.
    private let block: [FractionRect]
    /// How many lines are there with it.
    private let company: Int
    /// Whether the shot is too short to show what the text does.
    private let isGlimpse: Bool

    /// A role needs this much confidence.
    private static let leastConfidence: Double = 0.45

    init(of showing: TextShowing, among others: [TextShowing], in footage: Footage, graphic: Double) {
        let (shot, box) = (footage.shots[showing.shot], showing.box)
        let sightings = shot.sightings[showing.looks]
        let inRow = others.filter { abs($0.box.midY - box.midY) < 0.6 * box.height }
        let repeats = inRow.filter(showing.isRepeated)
        let outlastsCut = repeats.contains { $0.shot != showing.shot && showing.gap(to: $0) < 0.1 }
        let own = ([showing] + repeats.filter { $0.shot == showing.shot }).map(\.looks.count).reduce(0, +)
        let drift = sightings.map { hypot($0.drift.x, $0.drift.y) }.median
        let holdsStill = showing.isFixed ? drift.ramp(from: 0.02, to: 0.06) : 0
        let together = others.filter { showing.gap(to: $0) < -0.4 * showing.seconds }

        (self.showing, self.graphic, company) = (showing, graphic, together.count)
        isGlimpse = shot.sightings.count < 3
        timed = outlastsCut ? 1 : Double(shot.sightings.count - own).ramp(from: 1, to: 3)
        brief = (showing.seconds + repeats.map(\.seconds).sum).ramp(from: 14, to: 8)
        takesTurns = Self.turns(of: showing, among: others.filter { !showing.isRepeated(by: $0) })
        let vouched = max(outlastsCut ? 1 : 0, holdsStill, takesTurns)
        let paragraph = together.filter {
            abs($0.box.midY - box.midY) < 1.2 * ($0.box.height + box.height) && $0.box.x < box.maxX
                && box.x < $0.box.maxX
        }
        let look = max(showing.overlay, ([showing] + paragraph).map(\.overlay).mean)
        overlay = look.ramp(from: 0.4 - 0.3 * vouched, to: 0.8 - 0.3 * vouched)
        person = sightings.map { $0.faces.map(\.box.height).max() ?? 0 }.median.ramp(from: 0.08, to: 0.16)
        block = [box] + paragraph.map(\.box)
    }

    /// The role and how sure it is, or `nil` for a flicker that may be no text at all.
    var verdict: (role: Subject.Role, confidence: Double)? {
        let roles: [(role: Subject.Role, confidence: Double)] = [
            (.subtitle, subtitle), (.title, title), (company > 2 ? .slide : .title, 0.99 * onGraphic),
        ]
        let best = roles.max { $0.confidence < $1.confidence } ?? roles[0]
        if best.confidence >= Self.leastConfidence { return best }
        guard showing.lines.count > 1 || isGlimpse else { return nil }
        return (overlay > 0.5 ? .decoration : .scene, showing.lines.map(\.confidence).mean * (1 - best.confidence))
    }

    /// Whether it stays put for long enough to be read.
    private var steady: Double { showing.isFixed ? 1 : isGlimpse ? 0.8 : 0 }

    private var subtitle: Double {
        let box = showing.box
        let size = box.height.ramp(from: 0.016, to: 0.024) * box.height.ramp(from: 0.14, to: 0.11)
        let (low, centred) = (box.midY.ramp(from: 0.66, to: 0.74), abs(box.midX - 0.5).ramp(from: 0.04, to: 0.02))
        let alone = low * centred * steady * (0.6 + 0.2 * timed) * box.width.ramp(from: 0.08, to: 0.16)
        let inTurn = takesTurns * max(low, 0.6 * centred) * max(steady, 0.7 * centred)
        return overlay * size * brief * max(alone * (1 - graphic), inTurn * (1 - 0.7 * graphic))
    }

    private var title: Double {
        guard let bounds = block.bounds, let tallest = block.map(\.height).max() else { return 0 }
        let size = tallest.ramp(from: 0.045, to: 0.075) * bounds.width.ramp(from: 0.2, to: 0.35)
        let place = bounds.midY.ramp(from: 0.78, to: 0.7) * abs(bounds.midX - 0.5).ramp(from: 0.3, to: 0.2)
        // Large writing that is there whenever a person is, is behind them.
        return overlay * size * place * steady * brief * max(timed, 0.7 * (1 - person))
    }

    private var onGraphic: Double { Graphic.isInMargin(showing.box) ? 0 : graphic * steady }

    private static func turns(of showing: TextShowing, among others: [TextShowing]) -> Double {
        let box = showing.box
        let isCentred = abs(box.midX - 0.5) < 0.03
        let turns = others.filter { other in
            let isAligned =
                isCentred ? abs(other.box.midX - 0.5) < 0.03 : box.x < 0.3 && abs(other.box.x - box.x) < 0.015
            // The lines of a subtitle shift up and down as their number changes, and name straps are far apart in time.
            return isAligned && other.isFixed && other.overlay > 0.3 && other.seconds < 8
                && abs(other.box.midY - box.midY) < (isCentred ? 1.8 : 0.4) * box.height
                && abs(log(other.box.height / box.height)) < 0.35
                && (-0.01..<(isCentred ? 20 : 2)).contains(showing.gap(to: other))
                && max(other.box.width, box.width) > 0.15
                // A clock or a score changes too, but keeps its length.
                && (isCentred || abs(other.box.width - box.width) > 0.02)
        }
        return min(1, Double(turns.count) * (isCentred ? 0.7 : 0.55))
    }
}
