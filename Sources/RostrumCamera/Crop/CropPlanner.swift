/// Chooses the window of a still picture, by the costs that frame a video.
package struct CropPlanner {
    private let look: Look
    private let size: PixelSize
    private let scene: PhotoScene
    private let chosen: FractionRect?

    /// The places that are tried for a window.
    private static let places: Int = 401

    /// `sighting` is the look with what else was measured, if anything was. `chosen` is the box of what the user asked
    /// for, which then stands for the salient box and has all the importance.
    package init(look: Look, sighting: Sighting? = nil, size: PixelSize, chosen: FractionRect? = nil) {
        (self.look, self.size, self.chosen) = (look, size, chosen)
        scene = PhotoScene(look: look, sighting: sighting, size: size)
    }

    /// The largest window of a shape, in its cheapest place.
    package func widestWindow(aspect: Double) -> PixelRect {
        let centred = size.bounds.largestRect(aspect: aspect).inFractions(of: size)
        return inWholePixels(cheapest(centred, within: .whole, aspect: aspect))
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
        return inWholePixels(
            cheapest(centred, within: leeway.union(centred), aspect: aspect, onlyFor: [.sliced, .headroom]))
    }

    private func subject(kind: Saliency.Kind) -> FractionRect {
        if let chosen { return chosen }
        let found = [kind, .attention].lazy.compactMap { Saliency(look: look, kind: $0, revision: 0).union }.first
        let box = found ?? .whole
        return look.faces.filter { $0.box.share(inside: box) > 0 }.reduce(box) { $0.union($1.head) }.intersection(
            .whole)
    }

    /// Slides a window to its best place, one way and then the other. Where nothing tells places apart, it stays.
    ///
    /// - Parameter faults: The costs that count, when the window's subject is settled already.
    private func cheapest(
        _ window: FractionRect, within bounds: FractionRect, aspect: Double, onlyFor faults: Set<Weight>? = nil
    )
        -> FractionRect
    {
        let judge = Judge(
            photo: scene, place: PixelRect(x: 0, y: 0, width: 1000 * aspect, height: 1000), chosen: chosen)
        var weights = judge.weights
        // Slicing must stay as dear beside attention as it is in a video.
        weights[.sliced] *= 1 + weights[.stillAttention] / weights[.attentionLeftOut]
        func cost(_ view: FractionRect, along axis: Axis) -> Double {
            var total = 1e-3 * (abs(view.x - window.x) + abs(view.y - window.y))
            // Up and down, heads decide.
            if faults == nil, chosen == nil, axis == .across {
                total += weights[.stillAttention] * (1 - scene.attention.share(in: view))
            }
            judge.charge(view: view) { if faults?.contains($0) ?? true { total += weights[$0] * $1 } }
            return total
        }
        return [Axis.across, .down].reduce(window) { window, axis in
            let views = [window] + axis.places(of: window, in: bounds, count: Self.places)
            return zip(views, views.map { cost($0, along: axis) }).min { $0.1 < $1.1 }?.0 ?? window
        }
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
