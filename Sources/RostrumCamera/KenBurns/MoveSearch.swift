import Foundation

/// Tries straight moves that begin or end on a well-composed window, and keeps the cheapest.
struct MoveSearch {
    fileprivate struct Candidate {
        let glide: Glide
        let cost: Double
    }

    /// Paces at the usual speed, for each second: in widths of the window, and as the logarithm of a push.
    private enum Pace {
        static let drift: Double = 0.025
        static let sidestep: Double = 0.025
        static let slowestPan: Double = 0.02
        static let fastest: Double = 0.155
        static let push: Double = 0.055
    }

    let costs: MoveCosts
    /// Whether the widest window is the whole photo.
    let isFitted: Bool
    let request: MoveRequest
    let style: KenBurnsStyle

    /// How close a push may come on any photo, and on one that has the detail.
    private static let pushes: ClosedRange<Double> = 1.15...1.5
    /// However long the photo lasts, a drift goes no further than this many windows, and a pan may go as little.
    private static let shortMove: Double = 0.2
    /// How many windows are tried as an end at each size, and by how much they may overlap.
    private static let anchors: (count: Int, overlap: Double) = (16, 0.94)
    /// How many lengths of pan are tried from each.
    private static let panLengths: Int = 12

    var framer: StopFramer { StopFramer(costs: costs, style: style) }
    private var scene: PhotoScene { costs.scene }
    private var weights: Weights { costs.weights }
    private var stop: MoveRequest.Stop? { request.stops.first }
    private var chosenZoom: Double? { stop?.zoom ?? style.zoom }
    /// The photo's seconds, lengthened or shortened by the speed setting.
    private var time: Double { request.duration * style.speed }

    /// The closest that a move may come, as a multiple of the widest window.
    private var closest: Double {
        chosenZoom ?? min((costs.widest.width / costs.place.width).clamped(to: Self.pushes), exp(Pace.push * time))
    }

    /// The best move of the kind that was asked for, or of any kind when the photo has no room for that.
    func best() -> Glide {
        let asked = candidates(for: request.move)
        let candidates = asked.isEmpty ? candidates(for: .auto) : asked
        let ranked = candidates.sorted { $0.cost < $1.cost }.map(\.glide)
        // No share of the attention makes up for having to fit the photo, or for cutting a head.
        let serving = style.layout == .auto && !isFitted ? ranked.first { costs.isBetterThanFitting($0) } : nil
        return serving ?? ranked.first { costs.isBetterThanFitting($0, onlyFor: .slicedAtEnd) } ?? ranked.first
            ?? Glide(from: stillest(), to: stillest())
    }

    /// The best window to hold.
    func stillest() -> PixelRect { holds().min { $0.cost < $1.cost }?.glide.from ?? costs.widest }

    private func candidates(for move: SlideMove) -> [Candidate] {
        switch move {
        case .hold: holds()
        case .pushIn: pushes()
        case .pullOut: pushes().map(\.reversed)
        case .drift: drifts()
        case .pan: pans()
        case .auto: suitable()
        default: pans().flatMap { stop == nil ? [$0, $0.reversed] : [$0] }.filter { $0.glide.kind == move }
        }
    }

    private func suitable() -> [Candidate] {
        if stop != nil { return closest > 1 ? pushes() : pans() }
        if isFitted { return scene.isGraphic ? holds() : pushes() }
        if !scene.hasSubject, !isPanorama, chosenZoom == nil { return drifts() }
        return pushes() + pans().map { $0.adding(weights[.pan]) } + drifts().map { $0.adding(weights[.drift]) }
    }

    private func candidate(from: PixelRect, to: PixelRect) -> Candidate {
        let glide = Glide(from: from, to: to)
        return Candidate(glide: glide, cost: costs.cost(of: glide))
    }

    private func holds() -> [Candidate] { anchors(zoom: stop?.zoom ?? 1).map { candidate(from: $0, to: $0) } }

    /// Closer is better, so a smaller push wins only where the full one would lose part of the subject.
    private func pushes() -> [Candidate] {
        guard closest > 1 else { return [] }
        let lesser = [pow(closest, 0.7), pow(min(closest, Self.pushes.lowerBound), 0.55)]
        // When the wide end shows nearly everything, the close end can afford to leave more out.
        let shown = anchors(zoom: 1).map { costs.end($0).attention }.max()?.ramp(from: 0.8, to: 0.95) ?? 0
        let worth = chosenZoom == nil ? weights.sum(of: [(.shortPush, 1 - shown), (.shortPushFromAll, shown)]) : 2
        return ([closest] + (stop?.box.area == 0 || stop?.zoom != nil ? [] : lesser)).flatMap { zoom in
            anchors(zoom: zoom).flatMap { pushes(to: $0, by: zoom) }.map { $0.adding(-worth * log(zoom)) }
        }
    }

    /// Moves to `anchor` from the widest windows, a little to any side of it.
    private func pushes(to anchor: PixelRect, by zoom: Double) -> [Candidate] {
        let start = anchor.scaled(by: zoom)
        let sidestep: Double = min(Self.shortMove, Pace.sidestep * time) * min(start.width, start.height)
        let across: Double = (start.width - anchor.width) / 2 + sidestep
        let down: Double = (start.height - anchor.height) / 2 + sidestep
        let starts = [0, -0.25, 0.25, -0.5, 0.5, -0.75, 0.75, -1, 1].map { shifted(start, $0 * across, $0 * down) }
        let fastest: Double = max(Pace.fastest * time, chosenZoom == nil ? 0 : 2 * log(closest))
        return starts.distinct.filter { Glide(from: $0, to: anchor).travel <= fastest }.map {
            candidate(from: $0, to: anchor)
        }
    }

    private func pans() -> [Candidate] {
        let shortest = min(Self.shortMove, Pace.slowestPan * time)
        let reach = min(Pace.fastest * time, max(slack, Self.shortMove))
        let distances = (0...Self.panLengths).map {
            shortest + (reach - shortest) * Double($0) / Double(Self.panLengths)
        }
        return straightMoves(distances: distances, shortest: shortest / 2).map {
            $0.adding(isPanorama ? -weights[.shortPan] * $0.glide.travel / reach : 0)
        }
    }

    private func drifts() -> [Candidate] {
        let distance = min(Self.shortMove, Pace.drift * time)
        return straightMoves(distances: [distance, 0.4 * distance], shortest: 0.3 * distance).map {
            $0.adding(-weights[.shortPan] * $0.glide.travel)
        }
    }

    /// Level and upright moves at one size: the widest, or a closer one that has more room.
    private func straightMoves(distances: [Double], shortest: Double) -> [Candidate] {
        (stop?.zoom == nil ? [1, closest] : [closest]).distinct.flatMap(anchors).flatMap { anchor in
            let starts = distances.flatMap { [$0, -$0] }.flatMap {
                [shifted(anchor, $0 * anchor.width, 0), shifted(anchor, 0, $0 * anchor.width)]
            }
            return starts.distinct.filter { Glide(from: $0, to: anchor).travel >= shortest }.map {
                candidate(from: $0, to: anchor)
            }
        }
    }

    /// The window on the stop that was asked for, or else the best few windows that are not much alike.
    private func anchors(zoom: Double) -> [PixelRect] {
        if let stop { return [framer.window(on: stop.box, zoom: zoom)] }
        let (window, bounds) = (costs.widest.scaled(by: 1 / zoom), scene.size.bounds)
        var tried: [(window: PixelRect, cost: Double)] = []
        for x in Self.starts(length: window.width, in: bounds.width) {
            for y in Self.starts(length: window.height, in: bounds.height) {
                let place = PixelRect(x: x, y: y, width: window.width, height: window.height)
                // The slight pull to the middle only settles ties.
                tried.append((place, costs.cost(resting: place) - 1e-3 * place.overlap(with: window)))
            }
        }
        var chosen: [PixelRect] = []
        for (place, _) in tried.sorted(by: { $0.cost < $1.cost }) where chosen.count < Self.anchors.count {
            if chosen.allSatisfy({ $0.overlap(with: place) < Self.anchors.overlap }) { chosen.append(place) }
        }
        return chosen
    }

    /// Where a window may start along one side: from edge to edge, about a thirtieth of its length apart.
    private static func starts(length: Double, in room: Double) -> [Double] {
        let free = max(0, room - length)
        guard free > 1e-6 else { return [0] }
        let count = 2 * Int((15 * free / length).rounded(.up).clamped(to: 1...30))
        return (0...count).map { free * Double($0) / Double(count) }
    }

    private func shifted(_ window: PixelRect, _ across: Double, _ down: Double) -> PixelRect {
        PixelRect(x: window.x + across, y: window.y + down, width: window.width, height: window.height)
            .moved(inside: scene.size.bounds)
    }

    /// How far the widest window can go, in its own widths.
    private var slack: Double {
        let (bounds, widest) = (scene.size.bounds, costs.widest)
        return max(bounds.width - widest.width, bounds.height - widest.height) / widest.width
    }

    private var isPanorama: Bool { slack > Self.shortMove && scene.isPanorama }
}

extension MoveSearch.Candidate {
    fileprivate var reversed: Self { Self(glide: glide.reversed, cost: cost) }

    fileprivate func adding(_ more: Double) -> Self { Self(glide: glide, cost: cost + more) }
}

extension Array where Element: Hashable {
    /// The first of each, in order.
    fileprivate var distinct: [Element] {
        var seen: Set<Element> = []
        return filter { seen.insert($0).inserted }
    }
}
