/// The lines that were read in a video, with each wording joined up over time.
package struct Readings: Sendable {
    /// In order of their starts.
    package let lines: [TimedText]

    /// A line may go unread for this many seconds, as when something bright passes behind it.
    private static let longestGap: Double = 0.55
    /// Subtitles lie below this.
    package static let highestSubtitle: Double = 0.6
    /// The seconds for which a subtitle stays.
    private static let subtitleSeconds: ClosedRange<Double> = 0.3...10
    /// Lines that come or go within this many seconds of each other do so together.
    private static let moment: Double = 0.25

    /// Joins readings of one wording in one place, and gives each run its best.
    package init(_ pieces: [TimedText]) {
        var (done, open): ([TimedText], [TimedText]) = ([], [])
        for piece in pieces.sorted(by: { $0.span.lowerBound < $1.span.lowerBound }) {
            let start = piece.span.lowerBound
            done += open.filter { $0.span.upperBound + Self.longestGap < start }
            open.removeAll { $0.span.upperBound + Self.longestGap < start }
            guard let index = open.lastIndex(where: { $0.isReadAgain(as: piece) }) else {
                open.append(piece)
                continue
            }
            var run = open.remove(at: index)
            // Whatever was read there in the gap was a misreading.
            open.removeAll {
                $0.span.lowerBound >= run.span.upperBound && $0.span.upperBound <= start
                    && $0.line.confidence < RecognisedText.sure && $0.line.box.share(inside: run.line.box) > 0.5
            }
            run.span = run.span.lowerBound..<max(run.span.upperBound, piece.span.upperBound)
            run.overlay = max(run.overlay, piece.overlay)
            if piece.line.merit > run.line.merit { run.line = piece.line }
            open.append(run)
        }
        lines = (done + open).sorted { $0.span.lowerBound < $1.span.lowerBound }
    }

    /// Hands over the lines that are there at each of `times`, which must rise, in reading order.
    package func forEach(of times: [Double], _ body: (_ index: Int, _ lines: [RecognisedText]) throws -> Void) rethrows
    {
        try Self.sweep(lines, over: times) { try body($0, Array($1.joined())) }
    }

    /// The burnt-in subtitles as cues.
    ///
    /// - Parameter areAll: Whether every line that stays long enough to be read is one, wherever it is.
    package func subtitles(areAll: Bool) -> [Track.Text] {
        let steady = lines.filter { $0.span.duration >= Self.subtitleSeconds.lowerBound }
        let chosen = areAll ? steady : steady.indices.filter { Self.isSubtitle($0, of: steady) }.map { steady[$0] }
        var moments: [[Double]] = []
        for edge in chosen.flatMap({ [$0.span.lowerBound, $0.span.upperBound] }).sorted() {
            if let first = moments.last?.first, edge - first < Self.moment {
                moments[moments.count - 1].append(edge)
            } else {
                moments.append([edge])
            }
        }
        let ends = Set(chosen.map(\.span.upperBound))
        var cues: [Track.Text] = []
        Self.sweep(chosen, over: moments.dropLast().map { $0[$0.count - 1] }) { index, rows in
            let text = rows.map { $0.map(\.text).joined(separator: " ") }.joined(separator: "\n")
            let (own, next) = (moments[index], moments[index + 1])
            let start = max(cues.last?.span.upperBound ?? 0, own.first { !ends.contains($0) } ?? own[own.count - 1])
            let end = next.first(where: ends.contains) ?? next[0]
            if let last = cues.last, last.text == text, start - last.span.upperBound < Self.moment {
                cues[cues.count - 1].span = last.span.lowerBound..<end
            } else if !text.isEmpty {
                cues.append(Track.Text(text, span: start..<end))
            }
        }
        return cues
    }

    /// A subtitle is a brief overlay, low in the frame, that is centred or takes turns with others at one margin.
    private static func isSubtitle(_ index: Int, of lines: [TimedText]) -> Bool {
        let (own, box) = (lines[index], lines[index].line.box)
        guard box.midY > highestSubtitle, own.overlay > 0.3, subtitleSeconds ~= own.span.duration else { return false }
        let near = lines[max(0, index - 30)..<min(lines.count, index + 30)].filter {
            $0.line.box.midY > highestSubtitle
        }
        // More lines than a subtitle has, all at once, are a page.
        let company = near.count {
            abs($0.span.lowerBound - own.span.lowerBound) < 1 && abs($0.span.upperBound - own.span.upperBound) < 1
                && $0.span.overlaps(own.span) && abs($0.line.box.midX - box.midX) < 0.3
        }
        guard company <= 4 else { return false }
        if abs(box.midX - 0.5) < 0.04 { return true }
        // A clock or a score changes too, but keeps its length, and name straps are far apart in time.
        return box.x < 0.3
            && near.contains {
                let other = $0.line.box
                let gap = max($0.span.lowerBound, own.span.lowerBound) - min($0.span.upperBound, own.span.upperBound)
                return (0..<2).contains(gap) && abs(other.x - box.x) < 0.015
                    && abs(other.midY - box.midY) < 2 * box.height
                    && abs(other.width - box.width) > 0.02 && max(other.width, box.width) > 0.15
            }
    }

    private static func sweep(
        _ lines: [TimedText], over times: [Double], _ body: (Int, [[RecognisedText]]) throws -> Void
    )
        rethrows
    {
        var (waiting, shown): (ArraySlice<TimedText>, [TimedText]) = (lines[...], [])
        for (index, time) in times.enumerated() {
            while let next = waiting.first, next.span.lowerBound <= time { shown.append(waiting.removeFirst()) }
            shown.removeAll { $0.span.upperBound <= time }
            try body(index, shown.map(\.line).rows)
        }
    }
}

extension TimedText {
    /// Whether `next` is the same wording in the same place. Two sure readings that differ are two wordings, unless
    /// both are of one frame.
    fileprivate func isReadAgain(as next: TimedText) -> Bool {
        guard line.box.overlap(with: next.line.box) > 0.55 else { return false }
        let (own, others) = (line.letters, next.line.letters)
        let isDoubtful = min(line.confidence, next.line.confidence) < RecognisedText.sure || span.overlaps(next.span)
        return isDoubtful ? 4 * others.difference(from: own).count <= own.count + others.count : own == others
    }
}
