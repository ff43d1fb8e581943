/// Describes regions of a video's frames patch by patch: with the network if the engine has one, or else by colour.
struct PatchDescriber: Sendable {
    /// The patches of one region of a frame.
    struct View: Sendable {
        let region: FractionRect
        let features: PatchFeatures

        /// The share of each patch that `box` covers.
        func cover(by box: FractionRect) -> [Float] {
            (0..<features.size.area).map { index in
                let (row, column) = index.quotientAndRemainder(dividingBy: features.size.width)
                let patch = PixelRect(x: Double(column), y: Double(row), width: 1, height: 1)
                return Float(patch.inFractions(of: features.size).placed(in: region).share(inside: box))
            }
        }
    }

    let engine: any SaliencyEngine
    let frameSize: PixelSize

    /// A box with enough of its surroundings to tell it from them, and to hold it after a quick move.
    func region(around box: FractionRect) -> FractionRect {
        let pixels = box.inPixels(of: frameSize)
        let least: Double = 0.06 * Double(min(frameSize.width, frameSize.height))
        let margins: Double = 2 * max(0.45 * pixels.area.squareRoot(), least)
        let wider = PixelRect(
            midX: pixels.midX, midY: pixels.midY, width: pixels.width + margins, height: pixels.height + margins)
        return wider.inFractions(of: frameSize).moved(inside: .whole)
    }

    /// The size of a region in pixels.
    func size(of region: FractionRect) -> PixelSize {
        let pixels = region.inPixels(of: frameSize)
        return PixelSize(width: max(1, Int(pixels.width)), height: max(1, Int(pixels.height)))
    }

    func view(of frame: any Frame, around box: FractionRect) throws -> View {
        try view(of: frame, region: region(around: box), patches: LearnedEngine.glanceTokens)
    }

    /// The whole frame, finely enough, within reason, that something the size of `box` fills a few patches.
    func overview(of frame: any Frame, for box: FractionRect) throws -> View {
        try view(of: frame, region: .whole, patches: Int((4 / max(box.area, 1e-6)).clamped(to: 192...576)))
    }

    private func view(of frame: any Frame, region: FractionRect, patches: Int) throws -> View {
        let input = LearnedEngine.inputSize(for: size(of: region), tokens: patches)
        if let network = engine as? any DescribingPatches {
            let picture = try frame.picture(size: input, region: region)
            return View(region: region, features: try network.patchFeatures(of: picture, tokens: patches, layers: 10))
        }
        let small = input.scaled(by: Double(PatchFeatures.colourPatch) / Double(Backbone.patch))
        return View(region: region, features: PatchFeatures(coloursOf: try frame.picture(size: small, region: region)))
    }
}
