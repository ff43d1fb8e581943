import Foundation

/// Finds what is wrong with a framing at one moment, and charges each fault to its ``Weight``.
struct Judge {
    /// Whom a fault is done to. It counts by that one's importance.
    enum Party: Hashable {
        case figure(Int)
        case scenery
        case everyone
    }

    typealias Charge = (Party, Weight, Double) -> Void

    let moment: Moment
    let geometry: SceneGeometry
    let weights: Weights
    private let graphic: Graphic
    private let cropScale: Double
    private let tallestHead: Double
    /// From 0 to 1, how far there is one clear subject, to which the foreground then belongs.
    private let unity: Double

    init(moment: Moment, in section: Section) {
        (self.moment, geometry, weights, graphic) = (
            moment, section.geometry, section.weights, section.analysis.graphic
        )
        cropScale = geometry.cropScale
        tallestHead = moment.figures.compactMap(\.head?.height).max() ?? 1
        unity = moment.figures.map { $0.importance * $0.importance }.sum
    }

    func importance(of party: Party) -> Double {
        switch party {
        case .figure(let index): moment.figures[index].importance
        case .scenery: moment.scenery
        case .everyone: 1
        }
    }

    /// The cost of each framing, for a second.
    func costs(of framings: [Framing]) -> [Double] {
        let best = mostHeld(by: framings)
        return framings.map { cost(of: $0, best: best[$0.kind] ?? .zero) }
    }

    func cost(of framing: Framing, best: SIMD3<Double> = .zero) -> Double {
        var total: Double = 0
        charge(framing, best: best) { total += importance(of: $0) * weights[$1] * $2 }
        return total
    }

    /// For each kind, the most of each map that any of `framings` holds. Maps choose among places and not among
    /// layouts, or every wide view would be shown whole.
    func mostHeld(by framings: [Framing]) -> [Framing.Kind: SIMD3<Double>] {
        Dictionary(
            framings.filter(\.kind.slides).map { ($0.kind, held(by: $0.panes[0])) }, uniquingKeysWith: pointwiseMax)
    }

    /// - Parameter best: What ``mostHeld(by:)`` gives for the framing's kind.
    func charge(_ framing: Framing, best: SIMD3<Double>, to charge: Charge) {
        for index in moment.figures.indices { judge(figure: index, in: framing, charge) }
        judgeFaces(in: framing, charge)
        // Between them, these would outweigh what the user asked for.
        if !moment.isChosen {
            if framing.kind.slides { judgePlace(of: framing.panes[0], best: best, charge) }
            judgeText(in: framing, charge)
            judgePanels(in: framing, charge)
        }
        judgeLayout(of: framing, charge)
    }

    private func judge(figure index: Int, in framing: Framing, _ charge: Charge) {
        let (figure, party) = (moment.figures[index], Party.figure(index))
        let core = figure.core
        var (pane, loss) = (framing.panes[0], framing.panes[0].loss(of: core))
        for other in framing.panes.dropFirst() where other.loss(of: core) < loss {
            (pane, loss) = (other, other.loss(of: core))
        }
        let leftOut = loss.ramp(from: 0, to: weights[.worstCut])
        charge(party, .headLeftOut, leftOut)
        // Attention on what is sliced is not held, or a window on half of each of two would hold the most.
        let attention = moment.isChosen ? 0 : figure.measures?.attention ?? 0
        charge(.everyone, .attentionLeftOut, attention * (1 - loss) * Self.slicing(loss) / 2)
        // Half of each of two is worth less than the whole of one, and in a close-up the body hardly matters.
        let bodyLoss = pane.loss(of: figure.body) * (1 - figure.closeness(in: pane.view))
        charge(party, .bodyLeftOut, max(loss, bodyLoss * (2 - bodyLoss)))

        let best = pane.centred(on: figure.aim(for: pane.view, isAlone: framing.panes.count == 1, weights: weights))
            .view
        let stray = 2 * hypot((best.x - pane.view.x) / best.width, (best.y - pane.view.y) / best.height)
        let beyond = stray.ramp(from: weights[.slack], to: 1)
        charge(party, .offCentre, max(leftOut, (min(1, stray * stray) + beyond * (1 + beyond) / 2) / 2))

        // The logarithm of how far below a comfortable size it is, at a given scale.
        func smallness(at scale: Double) -> Double {
            max(0, log(weights[.smallHead] * geometry.output.area.squareRoot() / (core.height * scale + 1e-6)))
        }
        if pane.scale < 0.99 * cropScale {
            charge(party, .smallness, smallness(at: pane.scale) - smallness(at: cropScale))
        }
        guard let head = figure.head else { return charge(party, .sliced, Self.slicing(loss)) }
        let ceiling = max(pane.bounds.y, head.y - 0.2 * head.height)
        charge(party, .headroom, pane.view.y.ramp(from: ceiling, to: max(head.y, ceiling + 0.01)))
        if geometry.safeArea != geometry.output {
            charge(party, .covered, max(leftOut, 1 - pane.showing(head).share(inside: geometry.safeArea)))
        }
    }

    /// The shares of attention, foreground and motion that a window holds, of those that it could reach.
    private func held(by pane: Framing.Pane) -> SIMD3<Double> {
        let reach = max(0.2, moment.attention.share(in: pane.bounds))
        // What is watched in the scenery should not be at the very edge. A subject has its own place.
        let centring = moment.scenery * moment.scenery / 2
        let inner = Axis(freeFor: pane.view, in: pane.bounds).narrowing(pane.view, to: 0.5)
        let watched =
            (1 - centring) * moment.attention.share(in: pane.view) + centring * moment.attention.share(in: inner)
        return SIMD3(watched / reach, moment.foreground.share(in: pane.view), moment.motion.share(in: pane.view))
    }

    private func judgePlace(of pane: Framing.Pane, best: SIMD3<Double>, _ charge: Charge) {
        let missed = best - held(by: pane)
        charge(.everyone, .attentionLeftOut, missed.x)
        charge(.everyone, .foregroundLeftOut, missed.y * unity)
        charge(.everyone, .motionLeftOut, missed.z)
        // While the source's camera pans, viewers look at what is coming into view.
        let lead = (-moment.drift.x * weights[.panLead]).clamped(to: -pane.view.width / 3...pane.view.width / 3)
        let middle = FractionPoint(x: geometry.bounds.midX + lead, y: geometry.bounds.midY)
        let rest = pane.centred(on: middle).view
        let stray = hypot((rest.x - pane.view.x) / rest.width, (rest.y - pane.view.y) / rest.height)
        // The middle is no place to rest when nothing is there, as between two subjects, or when one subject is clear.
        let heart = Axis(freeFor: rest, in: pane.bounds).narrowing(rest, to: 0.5)
        let interest = min(1, moment.attention.share(in: heart) / heart.area)
        charge(.scenery, .offMiddle, stray * interest * (1 - (moment.figures.first?.importance ?? 0)))
    }

    /// From 0 to 1, how plainly something is sliced when `share` of it is in or out. Its rim is hair or an ear.
    static func slicing(_ share: Double) -> Double { min(share, 1 - share).ramp(from: 0.05, to: 0.25) }

    /// From 0 to 1, how much a head stands out, by its size in the picture and beside the tallest.
    static func prominence(of head: FractionRect, beside tallest: Double) -> Double {
        head.height / tallest * head.height.ramp(from: 0.02, to: 0.15)
    }

    private func judgeFaces(in framing: Framing, _ charge: Charge) {
        var (cut, twice, count) = (0.0, 0.0, 0.0)
        for figure in moment.figures {
            guard let head = figure.head else { continue }
            let prominence = Self.prominence(of: head, beside: tallestHead)
            var (most, next) = (0.0, 0.0)
            for pane in framing.panes {
                let shown = 1 - pane.loss(of: figure.front ?? head)
                (most, next) = (max(most, shown), max(next, min(most, shown)))
            }
            cut += prominence * Self.slicing(most)
            twice = max(twice, prominence.squareRoot() * next.ramp(from: 0.05, to: 0.25))
            count += prominence
        }
        // In a crowd some face is always cut.
        charge(.everyone, .sliced, cut / max(1, count / 3))
        for (first, second) in zip(framing.panes, framing.panes.dropFirst()) {
            twice += 0.5 * first.view.overlap(with: second.view)
        }
        charge(.everyone, .shownTwice, twice)
    }

    private func judgeText(in framing: Framing, _ charge: Charge) {
        func shown(_ box: FractionRect) -> Double {
            let seen = box.intersection(geometry.bounds)
            return seen.area > 0 ? framing.panes.reduce(0) { max($0, seen.share(inside: $1.view)) } : 1
        }
        /// A little missing spoils it, and more is somewhat worse.
        func spoilt(_ box: FractionRect) -> Double {
            let loss = 1 - shown(box)
            return 0.75 * loss.ramp(from: 0, to: 0.12) + 0.25 * loss
        }
        if let surest = moment.reading.map(\.confidence).max(), surest > 0 {
            let all = moment.reading.reduce(1e-9) { $0 + $1.confidence * $1.box.width }
            let lost = moment.reading.reduce(0) { $0 + $1.confidence * $1.box.width * spoilt($1.box) }
            charge(.everyone, .unread, surest * lost / all)
        }
        if graphic.likelihood > 0 { charge(.everyone, .unread, graphic.likelihood * spoilt(graphic.content)) }
        let sliced = moment.overlays.reduce(0) { max($0, min(shown($1), 1 - shown($1)).ramp(from: 0, to: 0.2)) }
        charge(.everyone, .overlayCut, sliced)
    }

    private func judgePanels(in framing: Framing, _ charge: Charge) {
        var (cut, apart) = (0.0, 0.0)
        for panel in moment.panels {
            var (hasCam, hasMain) = (0.0, false)
            for pane in framing.panes {
                let (within, holds) = (pane.view.share(inside: panel.box), panel.box.share(inside: pane.view))
                let most = max(within, holds)
                cut = max(cut, panel.confidence * min(most, 1 - most).ramp(from: 0, to: 0.15))
                // A crop through a cam shows a strip of the main picture above it, which is of no use.
                (hasCam, hasMain) = (
                    max(hasCam, most), hasMain || most < 0.3 || pane.view.area > 0.6 * geometry.bounds.area
                )
            }
            apart = max(apart, panel.camness * (hasMain ? hasCam.ramp(from: 0.9, to: 0.5) : 1))
        }
        charge(.everyone, .panelCut, cut)
        charge(.everyone, .camApart, apart)
    }

    private func judgeLayout(of framing: Framing, _ charge: Charge) {
        charge(.everyone, .enlargement, max(0, log(framing.panes[0].scale / cropScale)))
        switch framing.kind {
        case .crop, .tile: break
        case .fit(isReading: true): charge(.everyone, .fit, 1)
        case .fit(isReading: false):
            // For people who take part in a talk, it is much like a stack of them all.
            charge(.everyone, .split, Double(Stacks.mostWindows).squareRoot())
            charge(.scenery, .fit, 1)
            for (index, figure) in moment.figures.enumerated() { charge(.figure(index), .fit, 1 - figure.partnership) }
        case .inset: charge(.everyone, .split, 1)
        case .stack(let count):
            charge(.everyone, .split, (Double(count) / 2).squareRoot())
            for pane in framing.panes {
                let partner = moment.figures.reduce(0) { max($0, $1.partnership * (1 - pane.loss(of: $1.core))) }
                charge(.everyone, .stranger, 1 - partner)
            }
        }
    }
}
