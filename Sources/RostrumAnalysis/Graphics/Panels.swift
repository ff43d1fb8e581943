import Foundation

/// Finds pictures in the picture: a webcam over a game or a screen, the tiles of a call, and boxed feeds.
///
/// A panel is an outline with life inside it. A poster has none, and a doorway's edges are broken by whoever stands in
/// it, move with the camera and end at a cut.
package enum Panels {
    /// A panel's edges often vanish for a while against what passes behind them.
    private static let timing = LinkTiming(
        longestGap: 4, shortestLife: 0.9, medianReach: 0, edgeSpread: 0.2, confidenceSpread: 1)
    /// An outline is there when this much of it shows.
    private static let leastCover: Double = 0.4
    private static let leastConfidence: Double = 0.4

    /// The panels of each shot. Their confidence is how sure it is that they are panels.
    ///
    /// - Parameter pictures: The part of each shot's frame that lies within any bars.
    package static func subjects(in footage: Footage, pictures: [PixelRect]) -> [[Subject]] {
        let (size, shots) = (footage.source.size, footage.shots)
        let outlines = zip(shots, pictures).map { Outline.all(in: $0, picture: $1.inFractions(of: size), size: size) }
        return shots.indices.map { index in
            let near = max(0, index - 2)..<min(shots.count, index + 3)
            let beyondCuts: [ArraySlice<Sighting>] = [
                index > 0 ? shots[index - 1].sightings.suffix(3) : [],
                index + 1 < shots.count ? shots[index + 1].sightings.prefix(3) : [],
            ]
            let candidates = Outline.distinct(near.flatMap { outlines[$0] }).flatMap {
                Candidate.all(of: $0, in: shots[index], beyondCuts: beyondCuts, isPhoto: footage.source.frameCount < 2)
            }
            return chosen(from: candidates).map { $0.subject(in: shots[index]) }
        }
    }

    /// The surest and clearest candidates that do not overlap. Of two that are about as good the smaller wins, as it is
    /// the inside of a border, or one tile and not a row of them.
    private static func chosen(from candidates: [Candidate]) -> [Candidate] {
        let judged = candidates.map { $0.judged(among: candidates) }.filter { $0.confidence >= leastConfidence }
        func rank(_ candidate: Candidate) -> Double {
            candidate.confidence * candidate.cover / pow(candidate.box.area, 0.1 + 0.3 * candidate.twin)
        }
        var kept: [Candidate] = []
        for candidate in judged.sorted(by: { rank($0) > rank($1) }) {
            let clashes = kept.contains {
                $0.looks.overlaps(candidate.looks)
                    && $0.box.intersection(candidate.box).area > 0.2 * min($0.box.area, candidate.box.area)
            }
            if !clashes { kept.append(candidate) }
        }
        return kept.sorted { ($0.box.y, $0.box.x) < ($1.box.y, $1.box.x) }
    }

    /// An outline during a run of looks, and the signs that it is a panel. Each sign lies between 0 and 1.
    private struct Candidate {
        let box: FractionRect
        let looks: Range<Int>
        /// How much of its sides shows.
        let cover: Double
        /// Whether something moves in it.
        let life: Double
        /// Whether it frames a face.
        let face: Double
        /// Whether it stays put while what is outside it moves or is cut, or lies on a slide.
        let independence: Double
        /// Whether it has a corner of its own, rather than being a strip of the picture.
        let hasCorner: Bool
        /// Whether a lively panel of its size, with a face, stands beside it.
        var twin: Double = 0
        var confidence: Double = 0

        static func all(of outline: Outline, in shot: Shot, beyondCuts: [ArraySlice<Sighting>], isPhoto: Bool)
            -> [Candidate]
        {
            let covers = shot.sightings.map(outline.cover)
            let outlastsCut = beyondCuts.map { $0.map(outline.cover).median.ramp(from: 0.4, to: 0.6) }.max() ?? 0
            let trails = Linker<Void>.trails(in: shot, timing: timing) {
                covers[$0] > leastCover ? [Find(box: outline.box, confidence: covers[$0], detail: ())] : []
            }
            return trails.compactMap { trail in
                let looks = trail.firstLook..<trail.firstLook + trail.points.count
                let (sightings, box) = (shot.sightings[looks], outline.box)
                guard covers[looks].mean > 0.5 else { return nil }
                let isApart = max(outlastsCut, holding(box, in: sightings))
                return Candidate(
                    box: box, looks: looks, cover: covers[looks].mean,
                    // A photo cannot show whether anything moves, and people in a small webcam may hardly do so.
                    life: isPhoto ? 0.7 : max(life(of: box, in: sightings), isApart),
                    face: framing(of: box, in: sightings),
                    independence: max(isApart, sightings.map(Graphic.likelihood).median),
                    hasCorner: Set(outline.sides.map(\.isUpright)).count == 2)
            }
        }

        private static func life(of box: FractionRect, in sightings: ArraySlice<Sighting>) -> Double {
            let inside = Grid.cells(in: box.scaled(by: 0.8))
            let stirs = sightings.map { look in Double(inside.map { look.motion.cells[$0] }.max() ?? 0) / 255 }
            return stirs.quantile(0.8).ramp(from: 0.02, to: 0.08)
        }

        /// Whether `box` lasts for some time while the camera moves, or most of what is outside it does.
        private static func holding(_ box: FractionRect, in sightings: ArraySlice<Sighting>) -> Double {
            let inside = Set(Grid.cells(in: box))
            let outside = (0..<Grid.side * Grid.side).filter { !inside.contains($0) }
            let churn = sightings.map { look in
                Double(outside.count { look.motion.cells[$0] > 25 }) / Double(max(1, outside.count))
            }
            let drift = sightings.map { hypot($0.drift.x, $0.drift.y) }
            return max(drift.quantile(0.75).ramp(from: 0.02, to: 0.06), churn.quantile(0.75).ramp(from: 0.3, to: 0.55))
                * Double(sightings.count).ramp(from: 3, to: 8)
        }

        /// How steadily `box` holds a whole face that is of a size with it, and no body that reaches out of it.
        private static func framing(of box: FractionRect, in sightings: ArraySlice<Sighting>) -> Double {
            func frames(_ sighting: Sighting) -> Bool {
                sighting.faces.contains { face in
                    face.box.share(inside: box) > 0.85 && face.box.height > 0.1 * box.height
                        && !sighting.objects.contains {
                            $0.kind == .person && $0.confidence > 0.5 && face.box.share(inside: $0.box) > 0.8
                                && $0.box.share(inside: box) < 0.6
                        }
                }
            }
            // Small faces may be found only at the close looks.
            let shares = [Array(sightings), sightings.filter(\.isCloseLook)].map {
                Double($0.count(where: frames)) / Double(max(1, $0.count))
            }
            return (shares.max() ?? 0).ramp(from: 0.1, to: 0.4)
        }

        /// Whether `other` is another tile of the same size, in the same row or column.
        private func isTwin(of other: Candidate) -> Bool {
            looks.overlaps(other.looks) && box.share(inside: other.box) < 0.1
                && abs(box.width - other.box.width) < 0.03 && abs(box.height - other.box.height) < 0.03
                && min(abs(box.x - other.box.x), abs(box.y - other.box.y)) < 0.02
        }

        func judged(among others: [Candidate]) -> Candidate {
            var judged = self
            judged.twin = others.filter(isTwin).map { $0.face * $0.life }.max() ?? 0
            // The less that vouches for an edge, the more unbroken it must be.
            let doubt = 0.65 - max(0.2 * independence, 0.1 * judged.twin) * face + 0.1 * (1 - face)
            let edges = cover.ramp(from: doubt, to: doubt + 0.25)
            let holdsPicture = max(face, 0.6 * judged.twin)
            let isSetApart = max(independence, judged.twin, hasCorner ? 0.8 : 0)
            judged.confidence = edges * max(life, 0.7 * judged.twin * face) * holdsPicture * isSetApart
            return judged
        }

        func subject(in shot: Shot) -> Subject {
            let points = shot.sightings[looks].map { BoxPath.Point(time: $0.time, box: box, confidence: confidence) }
            return Subject(kind: .panel, points: points, firstLook: looks.lowerBound, in: shot)
        }
    }
}
