/// Chooses the window of a still picture.
package struct CropPlanner {
    private let look: Look
    private let size: PixelSize

    /// How much the foreground counts beside attention, so that a subject is kept whole where it can be.
    private static let foregroundWeight: Double = 0.1
    /// How much less the window's edges are worth than its middle, so that a subject is centred where it can be.
    private static let edgeDiscount: Double = 0.05

    package init(look: Look, size: PixelSize) { (self.look, self.size) = (look, size) }

    /// The largest window of a shape, where it holds the most that people look at and cuts through no head.
    package func widestWindow(aspect: Double) -> PixelRect {
        let centred = size.bounds.largestRect(aspect: aspect).inFractions(of: size)
        let axis: Axis = centred.width < centred.height ? .across : .down
        let interest = interest(along: axis)
        // Faces sit best a little above the middle, and a body without its head is worse than a person left out.
        let (sweetSpot, faceWeight) = axis == .down && !look.faces.isEmpty ? (0.4, 1.0) : (0.5, 0.05)
        let window = slide(centred, along: axis, within: .whole) {
            let held = Self.held(interest, in: axis.start($0)...axis.end($0), sweetSpot: sweetSpot)
            return held + faceWeight * facesShown(by: $0)
        }
        return inWholePixels(window)
    }

    /// The salient box with every head that it touches, padded, and then grown to `aspect` if there is one.
    ///
    /// - Parameter padding: The margin on each side, as a share of the box's mean side.
    package func closeWindow(kind: Saliency.Kind, padding: Double, aspect: Double?) -> PixelRect {
        let subject = subject(kind: kind).inPixels(of: size)
        let margins: Double = 2 * padding * subject.area.squareRoot()
        let padded = PixelRect(
            midX: subject.midX, midY: subject.midY, width: subject.width + margins, height: subject.height + margins
        ).intersection(size.bounds)
        guard let aspect else { return inWholePixels(padded.inFractions(of: size)) }
        let width: Double = max(padded.width, padded.height * aspect)
        guard width < size.bounds.largestRect(aspect: aspect).width else { return widestWindow(aspect: aspect) }
        let grown = PixelRect(midX: padded.midX, midY: padded.midY, width: width, height: width / aspect)
        let centred = grown.moved(inside: size.bounds).inFractions(of: size)
        let core = subject.inFractions(of: size)
        let leeway = FractionRect(
            minX: core.maxX - centred.width, minY: core.maxY - centred.height, maxX: core.x + centred.width,
            maxY: core.y + centred.height
        ).intersection(.whole)
        let window = [Axis.across, .down].reduce(centred) { slide($0, along: $1, within: leeway) { _ in 0 } }
        return inWholePixels(window)
    }

    private func subject(kind: Saliency.Kind) -> FractionRect {
        let found = [kind, .attention].lazy.compactMap { Saliency(look: look, kind: $0, revision: 0).union }.first
        let box = found ?? .whole
        return look.faces.filter { $0.box.share(inside: box) > 0 }.reduce(box) { $0.union($1.head) }.intersection(
            .whole)
    }

    /// How interest is spread over the columns or rows of the heat maps.
    private func interest(along axis: Axis) -> [Double] {
        func shares(_ map: HeatMap, leastTotal: Double) -> [Double] {
            var sums = [Double](repeating: 0, count: axis == .across ? map.width : map.height)
            for (index, value) in map.values.enumerated() {
                sums[axis == .across ? index % map.width : index / map.width] += Double(value)
            }
            let total = max(sums.sum, leastTotal)
            return sums.map { $0 / total }
        }
        // With no subject, the faint noise in objectness must stay faint.
        let foreground = shares(look.objectness, leastTotal: 0.02 * Double(HeatMap.size.area))
        return zip(shares(look.attention, leastTotal: 1e-6), foreground).map { $0 + Self.foregroundWeight * $1 }
    }

    private static func held(_ interest: [Double], in span: ClosedRange<Double>, sweetSpot: Double) -> Double {
        let cell: Double = 1 / Double(interest.count)
        var total: Double = 0
        for (index, share) in interest.enumerated() {
            let start: Double = max(span.lowerBound, Double(index) * cell)
            let end: Double = min(span.upperBound, Double(index + 1) * cell)
            guard end > start else { continue }
            let offset: Double = 2 * (((start + end) / 2).ramp(from: span.lowerBound, to: span.upperBound) - sweetSpot)
            let worth: Double = 1 - edgeDiscount * offset * offset
            total += share * worth * (end - start) / cell
        }
        return total
    }

    /// From 0 to 1: the share of the faces that a window shows, by their size. Tiny ones alone count for little.
    private func facesShown(by window: FractionRect) -> Double {
        let weights: [Double] = look.faces.map { $0.box.area * $0.confidence }
        let shown: [Double] = zip(look.faces, weights).map { (1 - Self.lost(of: $0.box, by: window)) * $1 }
        return shown.sum / max(weights.sum, 0.003)
    }

    /// Moves a window to its best place. Where nothing tells places apart, it stays where it is.
    private func slide(
        _ window: FractionRect, along axis: Axis, within bounds: FractionRect, worth: (FractionRect) -> Double
    )
        -> FractionRect
    {
        let travel: Double = max(0, axis.length(bounds) - axis.length(window))
        let steps = 400
        var (best, bestScore) = (window, worth(window) - slicing(by: window))
        for step in 0...steps {
            let start: Double = axis.start(bounds) + travel * Double(step) / Double(steps)
            let moved = axis.placing(window, at: start + axis.length(window) / 2)
            let score: Double = worth(moved) - slicing(by: moved) - 0.005 * abs(start - axis.start(window))
            if score > bestScore { (best, bestScore) = (moved, score) }
        }
        return best
    }

    /// The cost of the faces that a window cuts or leaves no headroom. Small and doubtful ones count for less.
    private func slicing(by window: FractionRect) -> Double {
        let tallest = look.faces.map(\.box.height).max() ?? 0
        return look.faces.reduce(0) { (cost: Double, face: Face) -> Double in
            let prominence: Double = face.box.height.ramp(from: 0.02, to: max(0.06, 0.5 * tallest))
            let weight: Double = prominence * face.confidence.ramp(from: 0.2, to: 0.5)
            let shown: Double = 1 - Self.lost(of: face.box, by: window)
            guard shown > 0 else { return cost }
            // The outermost twentieth of a face's box is hair or an ear.
            let faceCost: Double = 0.3 * min(shown, 1 - shown).ramp(from: 0.05, to: 0.2)
            let hairCost: Double = 0.05 * min(shown, Self.lost(of: face.head, by: window))
            let ceiling: Double = max(0, face.head.y - 0.1 * face.box.height)
            let crowding: Double = window.y.ramp(from: ceiling, to: max(face.box.y, ceiling + 0.01))
            return cost + weight * (faceCost + hairCost + 0.5 * shown * crowding)
        }
    }

    /// The share of `part` that a window leaves out, beyond what any window of its size must.
    private static func lost(of part: FractionRect, by window: FractionRect) -> Double {
        let seen = part.intersection(.whole)
        let most: Double = min(seen.width, window.width) * min(seen.height, window.height)
        return most > 0 ? 1 - seen.intersection(window).area / most : 0
    }

    /// Whole pixels can be copied as they are.
    private func inWholePixels(_ window: FractionRect) -> PixelRect {
        let rect = window.inPixels(of: size)
        return PixelRect(
            x: rect.x.rounded(), y: rect.y.rounded(), width: max(1, rect.width.rounded()),
            height: max(1, rect.height.rounded())
        ).moved(inside: size.bounds)
    }
}
