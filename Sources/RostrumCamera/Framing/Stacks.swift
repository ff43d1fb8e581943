/// The ways to give the leading subjects of a moment a window each.
struct Stacks {
    let moment: Moment
    let geometry: SceneGeometry
    let weights: Weights

    static let mostWindows: Int = 4
    /// Someone takes part whose standing is at least this share of the highest.
    static let leastStanding: Double = 0.12
    /// The most of its window's shorter side that a head may take.
    private static let largestHead: Double = 0.62

    /// The leading two, three and four, and the three and four also as two groups.
    var all: [Framing] {
        let ranked = moment.figures.sorted { $0.standing > $1.standing }
        let leaders = ranked.reduce(into: [Figure]()) { kept, figure in
            let isPart = kept.contains {
                figure.head == nil && figure.body.intersection($0.body).area > 0.5 * min(figure.body.area, $0.body.area)
            }
            if !isPart, figure.standing >= Self.leastStanding * ranked[0].standing { kept.append(figure) }
        }.prefix(Self.mostWindows)
        return stride(from: 2, through: leaders.count, by: 1).flatMap { count -> [Framing] in
            let people = leaders.prefix(count).sorted(by: isBefore)
            let each = stack(of: people.map { [$0] })
            guard count > 2 else { return [each] }
            func gap(before index: Int) -> Double { people[index].core.midX - people[index - 1].core.midX }
            let middle = count == 4 ? 2 : gap(before: 1) > gap(before: 2) ? 1 : 2
            return [each, stack(of: [Array(people[..<middle]), Array(people[middle...])])]
        }
    }

    /// In reading order: from left to right, unless one's panel lies wholly above the other's.
    private func isBefore(_ one: Figure, _ other: Figure) -> Bool {
        let (first, second) = (bounds(of: one.core), bounds(of: other.core))
        return abs(first.midY - second.midY) > 0.8 * min(first.height, second.height)
            ? first.midY < second.midY : one.core.midX < other.core.midX
    }

    /// The panel that holds `part`, or else the picture.
    private func bounds(of part: FractionRect) -> FractionRect {
        moment.panels.filter { part.share(inside: $0.box) > 0.8 }.map(\.box).min { $0.area < $1.area }
            ?? geometry.bounds
    }

    /// One group in its window, and the scales, in output pixels for each height of the source, that suit it.
    private struct Seat {
        let place: PixelRect
        let bounds: FractionRect
        let group: [Figure]
        /// The height of a head, or of what is shown in place of one.
        let head: Double
        /// The scales at which the window fills its bounds, keeps a neighbour out, and is as close as it may be.
        let widest: Double
        let apart: Double
        let closest: Double
    }

    private func stack(of groups: [[Figure]]) -> Framing {
        let seats = zip(groups, geometry.cells(groups.count)).map(seat)
        let side = min(seats[0].place.width, seats[0].place.height)
        // Heads come out at one size: the usual one, or larger to keep neighbours out, as far as every window allows.
        let wanted = max(weights[.stackedHead] * side, seats.map { $0.head * max($0.widest, $0.apart) }.max() ?? 0)
        let head = min(wanted, Self.largestHead * side, seats.map { $0.head * $0.closest }.min() ?? .infinity)
        let panes = seats.map { seat in
            let scale = max(seat.widest, min(head / seat.head, seat.closest))
            let view = geometry.largestView(for: seat.place, in: seat.bounds).scaled(by: seat.widest / scale)
            let aims = seat.group.map { $0.aim(for: view, isAlone: false, weights: weights) }
            return Framing.Pane(place: seat.place, view: view, bounds: seat.bounds)
                .centred(on: FractionPoint(x: aims.map(\.x).mean, y: aims.map(\.y).min() ?? 0.5))
        }
        return Framing(kind: .stack(groups.count), panes: panes)
    }

    private func seat(_ group: [Figure], at place: PixelRect) -> Seat {
        let all = group.map { $0.head ?? $0.body }.bounds ?? geometry.bounds
        let bounds = bounds(of: all)
        let largest = geometry.largestView(for: place, in: bounds)
        let widest = place.height / largest.height
        func scale(forWidth width: Double) -> Double { widest * largest.width / max(width, 1e-6) }
        let others = moment.figures.compactMap(\.head).filter { head in
            head.share(inside: all) < 0.5 && head.share(inside: bounds) > 0.5 && head.height > all.height / 2
        }
        let elbow = others.map { max(all.width / 2, abs($0.midX - all.midX) / 2) }.min() ?? .infinity
        // Nobody is larger in a stack than alone, or a cut to the speaker would make them shrink.
        let alone = geometry.place.height / geometry.largestView(for: geometry.place, in: bounds).height
        let holding = min(scale(forWidth: 1.15 * all.width), place.height / (1.15 * all.height))
        return Seat(
            place: place, bounds: bounds, group: group,
            head: max(1e-6, group.map { $0.head?.height ?? $0.body.height / 2 }.mean), widest: widest,
            apart: scale(forWidth: 2 * elbow), closest: min(alone, holding))
    }
}
