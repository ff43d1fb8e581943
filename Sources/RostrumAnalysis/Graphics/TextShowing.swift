import Foundation

/// One wording in one place, from when it comes until it goes, or else text that moves or changes at every look.
struct TextShowing {
    /// The number of its shot.
    let shot: Int
    /// Its places in the shot's sightings.
    let looks: Range<Int>
    let span: Range<Double>
    /// One for each of `looks`.
    let points: [BoxPath.Point]
    /// The lines that it was found as, which are never none.
    let lines: [TextLine]
    /// Its usual box.
    let box: FractionRect
    /// From 0 to 1, how much it looks laid over the picture.
    let overlay: Double
    /// Whether it was seen twice or more on the very same pixels.
    let isFixed: Bool

    /// A subtitle may be gone by the next look, and so every line counts.
    private static let timing = LinkTiming(
        longestGap: 1.1, shortestLife: 0, medianReach: 0.4, edgeSpread: 0.2, confidenceSpread: 0.7)

    static func all(in shot: Shot, number: Int) -> [TextShowing] {
        let trails = Linker<TextLine>.trails(in: shot, timing: timing, likeness: likeness) { look in
            shot.sightings[look].surface.lines.map { Find(box: $0.box, confidence: $0.confidence, detail: $0) }
        }
        return trails.flatMap { trail in
            var runs: [[(place: Int, line: TextLine)]] = []
            for case (let place, let line?) in trail.details.enumerated() {
                if runs.last?.suffix(2).contains(where: { $0.line.isRepeated(by: line) }) == true {
                    runs[runs.count - 1].append((place, line))
                } else {
                    runs.append([(place, line)])
                }
            }
            let isFixed = 2 * runs.count { $0.count == 1 } <= runs.joined().count
            return (isFixed ? runs : [Array(runs.joined())]).map { run in
                TextShowing(
                    run.map(\.line), at: run[0].place..<run[run.count - 1].place + 1, of: trail,
                    isFixed: isFixed && run.count > 1, in: shot, number: number)
            }
        }
    }

    private init(
        _ lines: [TextLine], at places: Range<Int>, of trail: Trail<TextLine>, isFixed: Bool, in shot: Shot, number: Int
    ) {
        let boxes = lines.map(\.box)
        // A line is more often found too short than too long.
        let usual = FractionRect(
            minX: boxes.map(\.x).quantile(0.25), minY: boxes.map(\.y).median, maxX: boxes.map(\.maxX).quantile(0.75),
            maxY: boxes.map(\.maxY).median)
        (self.shot, self.lines, self.isFixed, box) = (number, lines, isFixed, usual)
        looks = trail.firstLook + places.lowerBound..<trail.firstLook + places.upperBound
        span = shot.span(ofLooks: looks)
        points = trail.points[places].map { BoxPath.Point(time: $0.time, box: isFixed ? usual : $0.box) }
        overlay = lines.map(\.overlay).mean
    }

    var seconds: Double { span.upperBound - span.lowerBound }

    /// Whether `other` is the same wording in the same place.
    func isRepeated(by other: TextShowing) -> Bool {
        lines[lines.count / 2].isRepeated(by: other.lines[other.lines.count / 2])
    }

    /// The seconds between the two, or less than 0 when they are there together.
    func gap(to other: TextShowing) -> Double {
        max(span.lowerBound, other.span.lowerBound) - min(span.upperBound, other.span.upperBound)
    }

    /// Lines are the same when they share a row and some of their length.
    @Sendable private static func likeness(_ first: FractionRect, _ second: FractionRect) -> Double {
        let both = first.intersection(second)
        let row = both.height / max(first.height, second.height)
        return row > 0.45 ? row * (both.width / max(first.width, second.width)).squareRoot() : 0
    }
}
