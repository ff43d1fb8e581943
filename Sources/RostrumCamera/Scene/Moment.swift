import Foundation

/// All that a framing is judged against at one time.
struct Moment {
    /// A picture in the picture.
    struct Panel {
        let box: FractionRect
        let confidence: Double
        /// From 0 to 1, how surely it is a face cam: a small picture of someone, over or beside a main one.
        let camness: Double
    }

    let time: Double
    /// The most important first.
    private(set) var figures: [Figure]
    /// The chance that the shot is about none of them.
    private(set) var scenery: Double = 0
    let sceneryTraits: [(weight: Weight, amount: Double)]
    /// The lines that must be read and are in no band, and the overlays that need not be.
    let reading: [Subject.State]
    let overlays: [FractionRect]
    let panels: [Panel]
    let attention: SummedMap
    let foreground: SummedMap
    let motion: SummedMap
    /// How fast the background crosses the picture, in fractions of it a second.
    let drift: FractionPoint
    /// 0 for a blank frame, and 1 when there is a picture to see.
    let visibility: Double
    /// Whether something is there that the user pointed at or named.
    let isChosen: Bool

    /// More figures than this are a crowd, of which the rest do not count.
    private static let mostFigures: Int = 12

    init(at time: Double, in section: Section) {
        let (shot, weights, picture) = (section.analysis.shot, section.weights, section.geometry.bounds)
        let present = section.analysis.subjects(at: time)
        let blend = Blend(of: shot.sightings, at: time)
        let drift = shot.drift(at: time)
        (self.time, self.drift, visibility) = (time, drift, blend.visibility)
        let attention = SummedMap(blend.cells(\.attention.sharpened), side: Grid.side)
        self.attention = attention
        // With no subject, the faint noise in these maps must stay faint.
        foreground = SummedMap(blend.cells(\.objectness.values), side: Grid.side, leastMean: 0.02)
        motion = SummedMap(blend.cells(\.motion.values), side: Grid.side, leastMean: 0.01)

        let (band, states) = (section.geometry.bandView, present.map(\.state))
        let lines = states.filter { line in
            line.kind == .text && line.role != .scene && line.box.share(inside: band ?? picture.scaled(by: 0)) < 0.5
        }
        func mustBeRead(_ line: Subject.State) -> Bool {
            line.role == .subtitle ? band != nil : line.role?.mustBeRead == true
        }
        (reading, overlays) = (lines.filter(mustBeRead), lines.filter { !mustBeRead($0) }.map(\.box))
        panels = Self.panels(among: states, on: section.geometry)

        let seen = present.filter { ![.text, .panel].contains($0.state.kind) && $0.state.box.area > 0 }
        figures = seen.map { state, velocity in
            var figure = Figure(
                kind: state.kind, body: state.box, face: state.face, velocity: velocity, drift: drift,
                attention: attention)
            (figure.measures, figure.traits) = (state.measures, Figure.traits(of: state, among: states, in: picture))
            return figure
        }
        sceneryTraits = [(.scenery, 1), (.crowd, Self.crowd(of: figures))]
        isChosen = section.followed != nil || figures.contains { $0.match > 0 }
        if let path = section.followed {
            pin(path)
        } else {
            weigh(by: weights)
        }
    }

    /// The figures that the user asked for by name.
    var named: [Figure] { figures.filter { $0.match > 0 } }

    /// The moment as one window of several sees it: what is in `view` has all the importance, whoever speaks.
    func narrowed(to view: FractionRect, withScenery: Bool) -> Moment {
        var moment = self
        let inside = figures.map { view.contains(FractionPoint(x: $0.core.midX, y: $0.core.midY)) ? $0.standing : 0 }
        let rest = withScenery ? scenery : 0
        let total = inside.sum + rest + 1e-6
        for index in figures.indices { moment.figures[index].importance = inside[index] / total }
        moment.scenery = rest / total
        return moment
    }

    private mutating func weigh(by weights: Weights) {
        // While anything that the user named is there, nothing else has any importance.
        let ranked = figures.map { (figure: $0, odds: !isChosen || $0.match > 0 ? exp(weights.sum(of: $0.traits)) : 0) }
            .sorted { $0.odds > $1.odds }.prefix(Self.mostFigures)
        let silent = ranked.map { $0.odds / exp(weights[.speaking] * ($0.figure.measures?.speaking ?? 0)) }
        let rest = isChosen ? 0 : exp(weights.sum(of: sceneryTraits))
        let (total, silentTotal) = (ranked.map(\.odds).sum + rest, silent.sum + rest)
        figures = zip(ranked, silent).map { entry, silent in
            var figure = entry.figure
            (figure.importance, figure.standing) = (entry.odds / total, silent / silentTotal)
            return figure
        }
        scenery = rest / total
    }

    /// Gives all the importance to a thing that the user chose.
    private mutating func pin(_ path: BoxPath) {
        let box = path.box(at: time)
        let head = figures.compactMap(\.head).filter { box.contains(FractionPoint(x: $0.midX, y: $0.midY)) }
            .max { $0.area < $1.area }
        var chosen = Figure(
            kind: .thing, body: box, face: head.map { Face(box: $0, confidence: 1) }, velocity: path.velocity(at: time),
            drift: drift, attention: attention)
        (chosen.importance, chosen.standing) = (1, 1)
        figures = [chosen] + figures.prefix(Self.mostFigures)
    }

    /// The logarithm of the number who share the attention. Two or three are no crowd, nor are people who sit and talk.
    private static func crowd(of figures: [Figure]) -> Double {
        let shares = figures.map { $0.measures?.attention ?? 0 }
        let count = shares.sum * shares.sum / (shares.dot(shares) + 1e-9)
        return log(max(1, count - 1.5)) * (1 - shares.dot(figures.map(\.partnership)) / (shares.sum + 1e-9))
    }

    private static func panels(among states: [Subject.State], on geometry: SceneGeometry) -> [Panel] {
        let picture = geometry.bounds
        let found = states.filter { $0.kind == .panel && $0.box.intersection(picture).area > 0 }
        let peopled: [Double] = found.map { panel in
            let inside = states.filter { $0.kind == .person && ($0.face?.box ?? $0.box).share(inside: panel.box) > 0.8 }
            return inside.map(\.confidence).max() ?? 0
        }
        // Panels of people that fill the picture between them are the tiles of a call, and none is the main one.
        let filled = zip(found, peopled).map { $0.box.area * $1.ramp(from: 0, to: 0.5) }.sum / picture.area
        return zip(found, peopled).map { panel, person in
            let small = max(filled, panel.box.area / picture.area).ramp(from: 0.4, to: 0.25)
            return Panel(
                box: geometry.usablePart(of: panel.box), confidence: panel.confidence,
                camness: panel.confidence * small * (0.4 + 0.6 * person.ramp(from: 0, to: 0.5)))
        }
    }
}

/// The two looks on either side of a moment.
private struct Blend {
    private let parts: [(sighting: Sighting, share: Double)]

    init(of sightings: [Sighting], at time: Double) {
        guard !sightings.isEmpty else {
            parts = []
            return
        }
        let (from, to, part) = sightings.place(of: time, by: \.time)
        parts = [(sightings[from], 1 - part), (sightings[to], part)].filter { $0.share > 0 }
    }

    var visibility: Double { parts.map { $0.share * $0.sighting.surface.visibility }.sum }

    func cells(_ map: (Sighting) -> [Double]) -> [Double] {
        parts.reduce(into: [Double](repeating: 0, count: Grid.size.area)) { cells, part in
            for (cell, value) in map(part.sighting).enumerated() { cells[cell] += part.share * value }
        }
    }
}
