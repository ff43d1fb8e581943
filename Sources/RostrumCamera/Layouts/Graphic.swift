/// A shot that is there to be read, which any crop through its lettering would ruin: a title card, a slide or a screen.
struct Graphic {
    /// The part of the picture that must be shown.
    let extent: FractionRect
    let reason: String
    /// The even colour that it is drawn on, if there is one.
    let ground: Colour?

    init?(_ shot: Shot, cast: Cast) {
        let seen = shot.sightings.filter { $0.surface.visibility > 0.5 }
        let cards = seen.filter { Self.isCard($0) && !cast.heads(at: $0.time).contains { $0.height > 0.3 } }
        guard !cards.isEmpty, 5 * cards.count >= 2 * seen.count else { return nil }
        let inks = cards.compactMap(\.surface.ink) + cards.flatMap(\.surface.text)
        extent = inks.bounds ?? .whole
        let grounds = cards.compactMap(\.surface.ground)
        ground = 2 * grounds.count > cards.count ? grounds[grounds.count / 2] : nil
        let isScreen = extent.width > 0.9 && cards.map { Double($0.surface.text.count) }.median >= 4
        reason = isScreen ? "a screen or slide, shown whole" : "lettering, shown whole"
    }

    static func isCard(_ sighting: Sighting) -> Bool {
        let surface = sighting.surface
        let lines = surface.text.filter { !Subtitles.couldBeOne($0) }
        guard !lines.isEmpty else { return false }
        let watched = sighting.attention.share(
            in: lines.map { FractionRect(midX: $0.midX, midY: $0.midY, width: $0.width, height: $0.height + 0.12) })
        let isPage = surface.flatness > 0.45 && lines.count >= 4
        let isTitle = surface.flatness > 0.6 && watched > 0.3
        return isPage || isTitle
    }
}
