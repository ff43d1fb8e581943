/// Finds letterbox and pillarbox bars, so that windows can keep out of them.
package enum Bars {
    /// The width of the bars that two opposite black margins make, or 0 when they are too unlike, thin or wide for bars.
    package static func width(before: Double, after: Double) -> Double {
        let wider = max(before, after)
        return min(before, after) > 0.002 && abs(before - after) < 0.02 && wider < 0.37 ? wider : 0
    }

    /// The part of each shot's frame that holds picture, on even pixels.
    ///
    /// Black margins count as bars when they match on both sides and end in a straight edge. A shot that is too dark
    /// to show that edge takes the bars of the nearest shot that does, if they are black in it too.
    static func pictures(in footage: Footage) -> [PixelRect] {
        let size = footage.source.size
        let (across, down) = (margins(.across, footage.shots), margins(.down, footage.shots))
        // The edge is known only to the pixel at which it was measured, and is often soft.
        let doubt = max(1, (Double(size.area) / (640 * 360)).squareRoot())
        func inset(_ margin: Double, of length: Int) -> Double {
            margin > 0 ? 2 * ((margin * Double(length) + doubt) / 2).rounded(.up) : 0
        }
        return zip(across, down).map { across, down in
            let (x, y) = (inset(across, of: size.width), inset(down, of: size.height))
            let picture = PixelRect(minX: x, minY: y, maxX: Double(size.width) - x, maxY: Double(size.height) - y)
            return min(picture.width, picture.height) >= 16 ? picture : size.bounds
        }
    }

    private static func margins(_ axis: Axis, _ shots: [Shot]) -> [Double] {
        let black = shots.map { shot in
            let seen = shot.sightings.map(\.surface).filter {
                $0.visibility > 0.5 && $0.lit != .whole || $0.flatness < 0.9
            }
            let (before, after) = (
                seen.map { axis.start($0.lit) }.quantile(0.1), seen.map { 1 - axis.end($0.lit) }.quantile(0.1)
            )
            let sharp = seen.count { surface in
                (axis == .across ? surface.hasSideEdges : surface.hasTopAndBottomEdges)
                    && abs(axis.start(surface.lit) - before) < 0.006 && abs(1 - axis.end(surface.lit) - after) < 0.006
            }
            return (
                room: seen.isEmpty ? 1 : min(before, after),
                bar: 3 * sharp > seen.count ? width(before: before, after: after) : nil
            )
        }
        let known = black.indices.filter { black[$0].bar != nil }
        return black.indices.map { index in
            let next = known.firstSortedIndex { $0 >= index }
            let nearest = known[max(0, next - 1)..<min(known.count, next + 1)].min { abs($0 - index) < abs($1 - index) }
            let bar = nearest.flatMap { black[$0].bar } ?? 0
            return bar < black[index].room + 0.02 ? bar : 0
        }
    }
}
