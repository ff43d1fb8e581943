import Foundation

/// Tries moves that begin or end on a well-composed window, and keeps the best.
struct MoveSearch {
    struct Candidate {
        let glide: Glide
        let score: Double
    }

    /// Paces, in windows a second at the usual speed.
    private enum Pace {
        static let drift: Double = 0.025
        static let sidestep: Double = 0.025
        static let slowestPan: Double = 0.02
        static let fastest: Double = 0.15
    }

    private let judge: MoveJudge
    private let request: MoveRequest
    /// The photo's seconds, lengthened or shortened by the speed setting.
    private let time: Double
    /// The closest that a move may come, as a multiple of the widest window.
    private let closest: Double
    private let isZoomChosen: Bool

    /// - Parameter place: Where the window is shown in the output.
    init(judge: MoveJudge, request: MoveRequest, place: PixelRect, style: KenBurnsStyle) {
        (self.judge, self.request, isZoomChosen) = (judge, request, style.zoom != nil)
        time = request.duration * style.speed
        let detail = (judge.widest.width / place.width).clamped(to: 1.15...1.5)
        closest = style.zoom ?? min(detail, exp(0.055 * time))
    }

    /// The best move of the kind that was asked for, or of any kind when the photo has no room for that.
    func best() -> Glide {
        let asked = candidates(for: request.move)
        let candidates = asked.isEmpty ? candidates(for: .auto) : asked
        return (candidates.isEmpty ? holds() : candidates).max { $0.score < $1.score }?.glide
            ?? Glide(from: judge.widest, to: judge.widest)
    }

    private func candidates(for move: SlideMove) -> [Candidate] {
        switch move {
        case .hold: holds()
        case .pushIn: pushes()
        case .pullOut: request.end == nil ? pushes().map(\.reversed) : pullsToEnd()
        case .drift: drifts()
        case .pan: pans()
        case .auto: suitable()
        default: pans().flatMap { request.end == nil ? [$0, $0.reversed] : [$0] }.filter { $0.glide.kind == move }
        }
    }

    private func suitable() -> [Candidate] {
        if request.end != nil { return closest > 1 ? pushes() : pans() }
        if !judge.scene.hasSubject, !isPanorama, !isZoomChosen { return drifts() }
        // A pan must show more than a push would, and a drift is for heads that leave no room for either.
        return pushes() + pans().map { $0.adding(-0.0015) } + drifts().map { $0.adding(-0.15) }
    }

    private func holds() -> [Candidate] {
        anchors(zoom: 1).map { Candidate(glide: Glide(from: $0, to: $0), score: judge.score(resting: $0)) }
    }

    /// Closer is better, so a smaller push wins only where the full one would lose part of the subject.
    private func pushes() -> [Candidate] {
        guard closest > 1 else { return [] }
        let zooms = request.end == nil ? [closest, pow(closest, 0.7), pow(min(closest, 1.15), 0.55)] : [closest]
        // When the wide end shows nearly everything, the close end can afford to leave more out.
        let shown = anchors(zoom: 1).map(judge.scene.interest).max() ?? 0
        let worth: Double = isZoomChosen ? 2 : 0.1 + 0.5 * shown.ramp(from: 0.8, to: 0.95)
        return zooms.flatMap { zoom in
            anchors(zoom: zoom).flatMap { zoomMoves(to: $0, from: zoom) }.map { $0.adding(worth * log(zoom)) }
        }
    }

    private func pullsToEnd() -> [Candidate] {
        closest > 1 ? anchors(zoom: 1).flatMap { zoomMoves(to: $0, from: 1 / closest) } : []
    }

    /// Moves to `anchor` from windows `scale` times its size, a little to any side of it.
    private func zoomMoves(to anchor: PixelRect, from scale: Double) -> [Candidate] {
        let start = anchor.scaled(by: scale)
        let sidestep: Double = min(0.15, Pace.sidestep * time) * min(start.width, start.height)
        let across: Double = abs(start.width - anchor.width) / 2 + sidestep
        let down: Double = abs(start.height - anchor.height) / 2 + sidestep
        let steps = [0, -0.33, 0.33, -0.67, 0.67, -1, 1]
        let starts = steps.flatMap { x in steps.map { y in shifted(start, x * across, y * down) } }
        let fastest: Double = max(Pace.fastest * time, isZoomChosen ? 2 * log(closest) : 0)
        return starts.distinct.map { Glide(from: $0, to: anchor) }.filter { $0.travel <= fastest }.map {
            Candidate(glide: $0, score: judge.score($0, anchor: anchor))
        }
    }

    private func pans() -> [Candidate] {
        let (shortest, longest) = (min(0.2, Pace.slowestPan * time), Pace.fastest * time)
        let reach = min(longest, max(slack, 0.2))
        let distances = (0...7).map { shortest + (reach - shortest) * Double($0) / 7 }
        let reward: Double = isPanorama ? 0.4 : isTall ? 0.08 : 0
        return straightMoves(distances: distances, shortest: min(0.1, 0.5 * shortest)).map {
            $0.adding(reward * $0.glide.travel / reach)
        }
    }

    private func drifts() -> [Candidate] {
        let distance = min(0.2, Pace.drift * time)
        return straightMoves(distances: [distance, 0.4 * distance], shortest: 0.3 * distance).map {
            $0.adding(0.05 * $0.glide.travel / distance)
        }
    }

    /// Level and upright moves at one size: the widest, or a closer one that has more room.
    private func straightMoves(distances: [Double], shortest: Double) -> [Candidate] {
        var candidates: [Candidate] = []
        for anchor in [1, closest].distinct.flatMap(anchors) {
            let (across, down) = (anchor.width, min(anchor.width, anchor.height))
            let starts = distances.flatMap { [$0, -$0] }.flatMap {
                [shifted(anchor, $0 * across, 0), shifted(anchor, 0, $0 * down)]
            }
            for glide in starts.distinct.map({ Glide(from: $0, to: anchor) }) where glide.travel >= shortest {
                candidates.append(Candidate(glide: glide, score: judge.score(glide, anchor: anchor)))
            }
        }
        return candidates
    }

    /// The window on the point that was asked for, or else the best few windows that are not much alike.
    private func anchors(zoom: Double) -> [PixelRect] {
        let (window, bounds) = (judge.widest.scaled(by: 1 / zoom), judge.scene.size.bounds)
        if let end = request.end {
            return [shifted(window, end.x * bounds.width - window.midX, end.y * bounds.height - window.midY)]
        }
        var scored: [(window: PixelRect, score: Double)] = []
        for x in Self.stops(length: window.width, in: bounds.width) {
            for y in Self.stops(length: window.height, in: bounds.height) {
                let place = PixelRect(x: x, y: y, width: window.width, height: window.height)
                // The slight pull to the middle only settles ties.
                scored.append((place, judge.score(resting: place) + 1e-3 * place.overlap(with: window)))
            }
        }
        var chosen: [PixelRect] = []
        for (place, _) in scored.sorted(by: { $0.score > $1.score }) where chosen.count < 20 {
            if chosen.allSatisfy({ $0.overlap(with: place) < 0.94 }) { chosen.append(place) }
        }
        return chosen
    }

    /// Where a window may start along one side: from edge to edge, about a fortieth of its length apart.
    private static func stops(length: Double, in room: Double) -> [Double] {
        let free = max(0, room - length)
        guard free > 1e-6 else { return [0] }
        let count = 2 * Int((20 * free / length).rounded(.up).clamped(to: 1...40))
        return (0...count).map { free * Double($0) / Double(count) }
    }

    private func shifted(_ window: PixelRect, _ across: Double, _ down: Double) -> PixelRect {
        PixelRect(x: window.x + across, y: window.y + down, width: window.width, height: window.height)
            .moved(inside: judge.scene.size.bounds)
    }

    /// How far the widest window can go, in windows.
    private var slack: Double { judge.scene.size.bounds.area / judge.widest.area - 1 }

    private var isPanorama: Bool { slack > 0.25 && !(0.45...2.2).contains(judge.scene.size.aspect) }

    private var isTall: Bool { slack > 0.8 && judge.scene.size.aspect < judge.widest.aspect }
}

extension MoveSearch.Candidate {
    fileprivate var reversed: Self { Self(glide: glide.reversed, score: score) }

    fileprivate func adding(_ points: Double) -> Self { Self(glide: glide, score: score + points) }
}

extension Array where Element: Hashable {
    /// The first of each, in order.
    fileprivate var distinct: [Element] {
        var seen: Set<Element> = []
        return filter { seen.insert($0).inserted }
    }
}
