/// How far a shot is there to be read, as a slide, a diagram or a title card is, and what of it must be shown.
package struct Graphic: Sendable {
    /// From 0 to 1, how likely the shot is to be one.
    package let likelihood: Double
    /// The part of the frame that holds its lettering and drawings, without logos in the corners.
    package let content: FractionRect
    /// The even colour that it is drawn on, if there is one.
    package let ground: Colour?

    package init(_ shot: Shot) {
        let seen = shot.sightings.filter { $0.surface.visibility > 0.5 }
        let likelihoods = seen.map(Self.likelihood)
        likelihood = likelihoods.quantile(0.6)
        let cards = zip(seen, likelihoods).filter { $1 >= 0.8 * likelihoods.quantile(0.6) }.map(\.0)
        let boxes = cards.compactMap { Self.content(of: $0).bounds }
        // What shows for only a moment is a pointer, or the end of a dissolve.
        content =
            boxes.isEmpty
            ? .whole
            : FractionRect(
                minX: boxes.map(\.x).quantile(0.1), minY: boxes.map(\.y).quantile(0.1),
                maxX: boxes.map(\.maxX).quantile(0.9), maxY: boxes.map(\.maxY).quantile(0.9))
        let grounds = cards.compactMap(\.surface.ground)
        ground = 2 * grounds.count > cards.count ? grounds[grounds.count / 2] : nil
    }

    /// From 0 to 1, how much one look is like a page of text, or a drawing on a plain ground, with nobody before it.
    static func likelihood(of sighting: Sighting) -> Double {
        likelihood(of: sighting, lines: sighting.surface.lines.filter { !isInMargin($0.box) && $0.box.midY < 0.8 })
    }

    /// The same for a photo, which has no logos or subtitles laid over it, so that all of its lines count.
    package static func isGraphic(photo: Sighting) -> Bool { likelihood(of: photo, lines: photo.surface.lines) > 0.5 }

    private static func likelihood(of sighting: Sighting, lines: [TextLine]) -> Double {
        let surface = sighting.surface
        let writing = lines.map { $0.box.width * $0.overlay }.sum
        let page = writing.ramp(from: 0.4, to: 1.2) * surface.flatness.ramp(from: 0.25, to: 0.45)
        let card = writing.ramp(from: 0.05, to: 0.2) * surface.flatness.ramp(from: 0.6, to: 0.8)
        let drawing = surface.crispness.ramp(from: 0.3, to: 0.5) * surface.flatness.ramp(from: 0.7, to: 0.85)
        let face = sighting.faces.map(\.box.height).max() ?? 0
        let body = sighting.objects.filter { $0.kind == .person && $0.confidence > 0.5 }.map(\.box.height).max() ?? 0
        let person = max(face.ramp(from: 0.08, to: 0.16), body.ramp(from: 0.3, to: 0.5))
        return max(page * face.ramp(from: 0.35, to: 0.25), max(card, drawing) * (1 - person))
    }

    /// Whether `box` is small and tucked into a corner, as logos and page numbers are.
    static func isInMargin(_ box: FractionRect) -> Bool {
        (box.maxY < 0.17 || box.y > 0.8) && (box.maxX < 0.3 || box.x > 0.62)
    }

    /// The lines and drawings of a look. A small picture of the presenter is not among them.
    private static func content(of sighting: Sighting) -> [FractionRect] {
        let marks = sighting.surface.marks.filter { mark in
            mark.area > 0.002 && !(mark.area < 0.15 && sighting.faces.contains { $0.box.share(inside: mark) > 0.5 })
        }
        return (sighting.surface.lines.map(\.box) + marks).filter { !isInMargin($0) }
    }
}
