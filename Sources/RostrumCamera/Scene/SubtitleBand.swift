/// A stretch of a video through which its burnt-in subtitles have a band of their own.
struct SubtitleBand {
    var span: Range<Double>
    /// The strip of the source that holds them all, with a margin.
    var region: FractionRect

    private typealias Line = (span: Range<Double>, box: FractionRect)

    /// How far from the usual height, in picture heights, a line may lie and be in the same band.
    private static let reach: Double = 0.14

    /// The bands of a video, in order. One lasts through the pauses between lines, and begins and ends at cuts where
    /// any are near, so that it does not come and go.
    ///
    /// - Parameter isWanted: Whether a line at that place in that shot needs one.
    static func all(
        in video: FootageAnalysis, weights: Weights, isWanted: (FractionRect, ShotAnalysis) -> Bool
    ) -> [SubtitleBand] {
        let lines: [Line] = video.shots.flatMap { shot in
            shot.subjects.filter { $0.role == .subtitle && $0.path.points.map(\.confidence).mean >= 0.5 }
                .compactMap { line in line.path.points.map(\.box).bounds.map { (line.path.span, $0) } }
                .filter { isWanted($0.box, shot) && !beheads($0, in: shot) }
        }
        let gap = weights[.bandGap]
        let cuts = video.shots.map(\.shot.span.lowerBound) + video.shots.suffix(1).map(\.shot.span.upperBound)
        var runs: [(span: Range<Double>, lines: [Line])] = []
        for line in lines.sorted(by: { $0.span.lowerBound < $1.span.lowerBound }) {
            if let last = runs.last?.span, line.span.lowerBound - last.upperBound <= gap {
                runs[runs.count - 1].span = last.lowerBound..<max(last.upperBound, line.span.upperBound)
                runs[runs.count - 1].lines.append(line)
            } else {
                runs.append((line.span, [line]))
            }
        }
        return runs.compactMap { span, lines in
            let before = cuts[max(0, cuts.firstSortedIndex { $0 > span.lowerBound } - 1)]
            let after = cuts[min(cuts.count - 1, cuts.firstSortedIndex { $0 >= span.upperBound })]
            let start = span.lowerBound - before < gap / 2 ? before : span.lowerBound
            let end = after - span.upperBound < gap / 2 ? after : span.upperBound
            let usual = lines.map(\.box.midY).sorted()[lines.count / 2]
            return lines.map(\.box).filter { abs($0.midY - usual) < reach }.bounds.map {
                SubtitleBand(span: start..<end, region: $0.padded(by: weights[.margin] / 2).intersection(.whole))
            }
        }
    }

    /// A band at the top takes all that is above it out of the picture, which must not be the main face.
    private static func beheads(_ line: Line, in shot: ShotAnalysis) -> Bool {
        guard line.box.midY < 0.5 else { return false }
        let faces = shot.subjects(at: (line.span.lowerBound + line.span.upperBound) / 2).compactMap(\.state.face?.box)
        return faces.max { $0.area < $1.area }.map { $0.midY < line.box.maxY } ?? false
    }
}
