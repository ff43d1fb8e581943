import RostrumMedia

/// Draws a film's text as the frames come, and only when it changes.
final class FilmText {
    private let script: ASSScript
    private let painter: TextPainter
    private var showing: ShowingCards
    private var drawn: [DrawnText] = []

    /// Widths are planned without fonts, so text that turns out too wide is drawn again, at most this often.
    private static let mostFittings: Int = 4

    /// Gives `nil` when there are no cards.
    init?(_ cards: [Card], size: PixelSize, format: RasterFormat, job: Job) throws {
        guard !cards.isEmpty else { return nil }
        script = ASSScript(size: size, fonts: try FontChooser(for: cards, job: job))
        (painter, showing) = (try TextPainter(size: size, format: format), ShowingCards(cards))
    }

    /// What lies over a frame, from the bottom up. Frames must not fall.
    func text(on frame: Int) throws -> [DrawnText] {
        if showing.advance(to: frame) { drawn = try showing.cards.compactMap(draw) }
        return drawn
    }

    private func draw(_ card: Card) throws -> DrawnText? {
        // libass rounds the sides of what it draws up to whole tiles.
        let room = card.place.width + 32
        var (scale, text): (Double, DrawnText?) = (1, nil)
        for _ in 0..<Self.mostFittings {
            text = try painter.draw(script.opening + script.events(of: card, during: 0..<1, scale: scale))
            guard let bounds = text?.bounds else { break }
            let isCutOff = bounds.width == script.size.bounds.width
            guard bounds.width > room || isCutOff else { break }
            scale *= (isCutOff ? 0.85 : 1) * card.place.width / bounds.width
        }
        return text
    }
}
