/// One way to show a moment: what each window sees, and where it goes.
struct Framing {
    enum Kind: Hashable {
        /// One window, as large as it can be.
        case crop
        /// One window, inside a panel.
        case tile
        /// This many windows, each on one person or a few.
        case stack(Int)
        /// A window on the main picture, and one on its face cam. The main one slides, or shows a slide whole.
        case inset(isFitted: Bool)
        /// One window that does not fill the output: on what must be read, or on a group.
        case fit(isReading: Bool)

        /// Whether the first window is a part of a larger picture, which might as well be elsewhere in it.
        var slides: Bool { self == .crop || self == .tile || self == .inset(isFitted: false) }

        var isFitted: Bool {
            if case .fit = self { true } else { self == .inset(isFitted: true) }
        }
    }

    struct Pane {
        /// Where it is shown, in pixels of the output.
        var place: PixelRect
        /// What it sees.
        var view: FractionRect
        /// The part of the source within which it may move.
        var bounds: FractionRect

        /// The output's pixels for each height of the source.
        var scale: Double { place.height / view.height }

        /// The same window with its middle as near to `point` as its bounds allow.
        func centred(on point: FractionPoint) -> Pane {
            var pane = self
            pane.view = FractionRect(midX: point.x, midY: point.y, width: view.width, height: view.height)
                .moved(inside: bounds)
            return pane
        }

        /// The window at `count` even places along the axis on which it has the most room.
        func places(_ count: Int) -> [Pane] {
            Axis(freeFor: view, in: bounds).places(of: view, in: bounds, count: count).map {
                Pane(place: place, view: $0, bounds: bounds)
            }
        }

        /// The share of `part` that it leaves out, beyond what any window of its size must.
        func loss(of part: FractionRect) -> Double {
            let most: Double = min(part.width, view.width) * min(part.height, view.height)
            return most > 0 ? max(0, 1 - part.intersection(view).area / most) : 0
        }

        /// Where `part` of the source comes out in the output.
        func showing(_ part: FractionRect) -> PixelRect {
            PixelRect(
                x: place.x + (part.x - view.x) / view.width * place.width, y: place.y + (part.y - view.y) * scale,
                width: part.width / view.width * place.width, height: part.height * scale)
        }
    }

    let kind: Kind
    /// The main window comes first.
    var panes: [Pane]
    /// Whether its windows have the sizes and places of a take that is under way, which only a cut can change.
    var isHeld: Bool = false

    /// How far the furthest edge of any window is from the same one of `other`, in window lengths. It is infinite
    /// for another kind.
    func distance(to other: Framing) -> Double {
        guard kind == other.kind, isHeld == other.isHeld else { return .infinity }
        return zip(panes, other.panes).reduce(0) { most, pair in
            let (from, to) = (pair.0.view, pair.1.view)
            let across = max(abs(from.x - to.x), abs(from.maxX - to.maxX)) / from.width
            return max(most, across, max(abs(from.y - to.y), abs(from.maxY - to.maxY)) / from.height)
        }
    }
}
