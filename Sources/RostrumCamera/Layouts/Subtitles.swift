/// Subtitles that are burnt into the picture: centred lines of text low in the frame that come, stay and go.
package struct Subtitles: Sendable {
    private var lines: [(span: Range<Double>, box: FractionRect)] = []

    static func couldBeOne(_ line: FractionRect) -> Bool {
        line.y > 0.72 && line.height < 0.1 && line.width > 0.06 && abs(line.midX - 0.5) < 0.05
    }

    package init(in footage: Footage) {
        var seen: [(span: Range<Double>, box: FractionRect)] = []
        for shot in footage.shots {
            let hasLines = shot.sightings.contains { $0.surface.text.contains(where: Self.couldBeOne) }
            guard hasLines, Graphic(shot, cast: Cast(shot)) == nil else { continue }
            let ends = shot.sightings.dropFirst().map(\.time) + [shot.span.upperBound]
            for (sighting, end) in zip(shot.sightings, ends) {
                seen += sighting.surface.text.filter(Self.couldBeOne).map {
                    (sighting.time..<max(sighting.time, end), $0)
                }
            }
        }
        // Detail that only looks like text does not stay on the very same pixels from one look to the next.
        for index in seen.indices {
            let near = max(0, index - 3)...min(seen.count - 1, index + 3)
            let stays = near.contains { other in
                seen[other].span != seen[index].span && seen[other].box.overlap(with: seen[index].box) > 0.7
            }
            if stays { lines.append(seen[index]) }
        }
    }

    /// The strip of the picture that holds them all, with a margin.
    var band: FractionRect? {
        guard !lines.isEmpty else { return nil }
        let boxes = lines.map(\.box)
        let (margin, reach) = (
            0.6 * boxes.map(\.height).median + 0.005, boxes.map { max(0.5 - $0.x, $0.maxX - 0.5) }.max() ?? 0.5
        )
        return FractionRect(
            minX: 0.47 - reach, minY: boxes.map(\.y).quantile(0.01) - margin, maxX: 0.53 + reach,
            maxY: boxes.map(\.maxY).quantile(0.99) + margin
        ).intersection(.whole)
    }

    /// The times, in seconds of the source, at which `track` shows only part of a subtitle.
    package func slicedTimes(in track: Track) -> [Range<Double>] {
        let placements = Timeline(track).placements
        var spans: [Range<Double>] = []
        for (span, box) in lines {
            guard let source = placements.first?.source else { break }
            let frame = source.frame(nearest: span.lowerBound)
            let index = placements.firstSortedIndex { $0.sourceFrames.upperBound > frame }
            guard index < placements.count else { continue }
            let time = span.lowerBound - source.time(ofFrame: placements[index].sourceFrames.lowerBound)
            let shown = placements[index].clip.windows.map {
                box.inPixels(of: source.size).share(inside: $0.rect(at: time, in: source.size))
            }
            guard let most = shown.max(), most > 0.02, most < 0.98 else { continue }
            let joins = spans.last.map { span.lowerBound - $0.upperBound < 1 } ?? false
            spans.append((joins ? spans.removeLast().lowerBound : span.lowerBound)..<span.upperBound)
        }
        return spans
    }
}
