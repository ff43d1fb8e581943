import Foundation

/// A film's text as a file of subtitles.
package enum SubtitleFile: String, CaseIterable, Sendable {
    case srt, vtt
    /// It alone keeps places, fonts, colours and marked words.
    case ass

    package func text(of track: Track, job: Job) throws -> String {
        let timeline = Timeline(track)
        let cards = timeline.cards(marksWords: self == .ass)
        func span(of card: Card) -> Range<Double> {
            let (first, last) = (card.frames.lowerBound, card.frames.upperBound - 1)
            return timeline[first].time..<timeline[last].time + timeline.length(ofFrame: last)
        }
        guard self != .ass else {
            let script = ASSScript(size: track.size, fonts: try FontChooser(for: cards, job: job))
            return script.opening + cards.map { script.events(of: $0, during: span(of: $0)) }.joined()
        }
        // A caption that only moves at a cut is one cue.
        var cues: [(span: Range<Double>, text: String)] = []
        for card in cards {
            let (own, text) = (span(of: card), card.text(in: track.size))
            if let last = cues.last, last.text == text, abs(last.span.upperBound - own.lowerBound) < 1e-6 {
                cues[cues.count - 1].span = last.span.lowerBound..<own.upperBound
            } else if !text.isEmpty {
                cues.append((own, text))
            }
        }
        return text(of: cues)
    }

    /// Plain cues as SRT or WebVTT.
    package func text(of cues: [(span: Range<Double>, text: String)]) -> String {
        let blocks = cues.enumerated().map { index, cue in
            "\(index + 1)\n\(time(cue.span.lowerBound)) --> \(time(cue.span.upperBound))\n\(escaped(cue.text))\n"
        }
        return ((self == .vtt ? ["WEBVTT\n"] : []) + blocks).joined(separator: "\n")
    }

    /// Rounded down, so that no player shows a cue a frame late.
    private func time(_ seconds: Double) -> String {
        let count = Int((seconds * 1000 + 1e-6).rounded(.down))
        return String(format: "%02d:%02d:%02d", count / 3_600_000, count / 60000 % 60, count / 1000 % 60)
            + (self == .srt ? "," : ".") + String(format: "%03d", count % 1000)
    }

    /// SubRip has no escapes, so a joiner, which is not drawn, breaks up whatever a player would take for markup.
    private func escaped(_ text: String) -> String {
        guard text.utf8.contains(where: "&<>{\\".utf8.contains) else { return text }
        guard self == .srt else {
            return text.replacing("&", with: "&amp;").replacing("<", with: "&lt;").replacing(">", with: "&gt;")
        }
        return text.replacing(/[<{\\](?=[A-Za-z\/\\])|--(?=>)/) { "\($0.output)\u{2060}" }
    }
}
