/// The framings among which the camera chooses.
struct Candidates {
    private let section: Section
    /// A crop at every place. These are offered at every moment.
    let crops: [Framing]

    /// The places of a crop, and of the main window beside a face cam.
    private static let cropPlaces: Int = 41
    private static let insetPlaces: Int = 13

    init(section: Section) {
        self.section = section
        let geometry = section.geometry
        crops = Framing.Pane(place: geometry.place, view: geometry.widest, bounds: geometry.bounds).places(
            Self.cropPlaces
        )
        .map { Framing(kind: .crop, panes: [$0]) }
    }

    private var geometry: SceneGeometry { section.geometry }
    private var weights: Weights { section.weights }

    /// The framings that the subjects of a moment suggest, as far as the layout allows them.
    func others(at moment: Moment) -> [Framing] {
        guard section.followed == nil, moment.named.count != 1, !geometry.cropsLittle || section.layout == .split else {
            return []
        }
        let stacks = Stacks(moment: moment, geometry: geometry, weights: weights)
        switch section.layout {
        case .auto: return tiles(at: moment) + stacks.all + insets(at: moment) + fits(at: moment)
        case .split: return stacks.all + insets(at: moment)
        default: return []
        }
    }

    /// A crop inside each panel, on whoever matters most there.
    private func tiles(at moment: Moment) -> [Framing] {
        moment.panels.prefix(Stacks.mostWindows).map {
            Framing(kind: .tile, panes: [pane(at: geometry.place, inside: $0.box, at: moment)])
        }
    }

    /// The largest window inside `panel`, on the most important figure there.
    private func pane(at place: PixelRect, inside panel: FractionRect, at moment: Moment) -> Framing.Pane {
        let pane = Framing.Pane(place: place, view: geometry.largestView(for: place, in: panel), bounds: panel)
        let figure = moment.figures.first { $0.core.share(inside: panel) > 0.8 }
        return figure.map { pane.centred(on: $0.aim(for: pane.view, isAlone: false, weights: weights)) } ?? pane
    }

    /// What must be read, with whoever is before it, and a group that no stack holds.
    private func fits(at moment: Moment) -> [Framing] {
        let group = moment.figures.filter {
            $0.standing > Stacks.leastStanding * (moment.figures.map(\.standing).max() ?? 0)
        }
        let people = group.map { $0.head?.scaled(by: 1.5) ?? $0.body }
        var regions: [(FractionRect, isReading: Bool)] = []
        if let text = reading(at: moment) {
            regions.append((text, true))
            if let all = people.bounds?.union(text), all != text { regions.append((all, true)) }
        }
        if people.count > Stacks.mostWindows, let all = people.bounds { regions.append((all, false)) }
        return regions.compactMap { region, isReading in
            let (wanted, crop) = (region.padded(by: weights[.margin]), geometry.widest)
            guard wanted.width > crop.width || wanted.height > crop.height else { return nil }
            // It is never smaller than a crop either way, and a group needs no bars for the sake of a little more.
            let least = isReading ? 1 : 1.4
            let grown = FractionRect(
                midX: wanted.midX, midY: wanted.midY, width: max(wanted.width, least * crop.width),
                height: max(wanted.height, least * crop.height)
            ).moved(inside: geometry.bounds)
            return Framing(
                kind: .fit(isReading: isReading),
                panes: [geometry.fitting(grown, in: geometry.place, bounds: geometry.bounds)])
        }
    }

    /// The bounds of the lines to be read and of any slide.
    private func reading(at moment: Moment) -> FractionRect? {
        let graphic = section.analysis.graphic
        let parts = moment.reading.map(\.box) + (graphic.likelihood > 0.2 ? [graphic.content] : [])
        return parts.bounds.map { $0.intersection(geometry.bounds) }.flatMap { $0.area > 0 ? $0 : nil }
    }

    /// The likeliest face cam above its main picture, which is taken from beside the cam so that nobody shows twice.
    private func insets(at moment: Moment) -> [Framing] {
        guard let cam = moment.panels.filter({ $0.camness > 0 }).max(by: { $0.camness < $1.camness })?.box else {
            return []
        }
        let (whole, bounds) = (geometry.place, geometry.bounds)
        let shape = cam.inPixels(of: geometry.sourceSize).aspect
        let height = min(whole.width / shape, weights[.camHeight] * whole.height).even
        guard height >= 2, whole.height - height >= 2 else { return [] }
        let width = min(whole.width, (height * max(shape, 2)).even)
        let top = PixelRect(x: whole.x + ((whole.width - width) / 2).even, y: whole.y, width: width, height: height)
            .moved(inside: whole)
        let rest = PixelRect(minX: whole.x, minY: top.maxY, maxX: whole.maxX, maxY: whole.maxY)
        let face = pane(at: top, inside: cam, at: moment)
        let sides = [
            FractionRect(minX: cam.maxX, minY: bounds.y, maxX: bounds.maxX, maxY: bounds.maxY),
            FractionRect(minX: bounds.x, minY: bounds.y, maxX: cam.x, maxY: bounds.maxY),
            FractionRect(minX: bounds.x, minY: cam.maxY, maxX: bounds.maxX, maxY: bounds.maxY),
            FractionRect(minX: bounds.x, minY: bounds.y, maxX: bounds.maxX, maxY: cam.y),
        ].filter { $0.area > 0.4 * bounds.area }
        let sliding = sides.flatMap { side in
            Framing.Pane(place: rest, view: geometry.largestView(for: rest, in: side), bounds: side)
                .places(Self.insetPlaces).map { Framing(kind: .inset(isFitted: false), panes: [$0, face]) }
        }
        guard let text = reading(at: moment)?.padded(by: weights[.margin]),
            let side = sides.max(by: { text.share(inside: $0) < text.share(inside: $1) }), text.share(inside: side) > 0
        else { return sliding }
        // The slide and the cam meet, and stand together in the middle.
        var (slide, presenter) = (geometry.fitting(text.intersection(side), in: rest, bounds: side), face)
        presenter.place.y += ((rest.height - slide.place.height) / 4).rounded(.down) * 2
        slide.place.y = presenter.place.maxY
        return sliding + [Framing(kind: .inset(isFitted: true), panes: [slide, presenter])]
    }
}
