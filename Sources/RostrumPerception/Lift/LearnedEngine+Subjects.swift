extension LearnedEngine {
    /// About how many patches the second look, at the subjects alone, sees.
    private static let zoomTokens = 320
    /// The room left round the subjects for the second look, as a share of their longer side.
    private static let zoomMargin = 0.2
    /// How much the first look still counts. It alone has seen the subjects' surroundings.
    private static let glanceWeight: Float = 0.35

    /// Outlines the subjects of a picture at its full size: it finds them, looks again at them alone, and then moves
    /// the mask's edges onto the photo's.
    package func subjects(in picture: Picture) throws -> SubjectMask {
        let glance = try foregroundLogits(of: picture.resized(toTokens: Self.glanceTokens))
        guard let bounds = SubjectMap(glance.sigmoid).bounds else { return SubjectMask(emptyAt: picture.size) }
        let region = Self.surroundings(of: bounds, in: picture.size)
        let window = region.inFractions(of: picture.size)
        let input = Self.inputSize(
            for: PixelSize(width: Int(region.width), height: Int(region.height)), tokens: Self.zoomTokens)
        let step = EdgeRefiner.step
        let guide = picture.resized(
            to: PixelSize(width: input.width / step * step, height: input.height / step * step), region: window)
        var coarse = try foregroundLogits(of: picture.resized(to: input, region: window))
        let context = glance.resized(to: coarse.size, region: window)
        coarse.values = zip(coarse.values, context.values).map { $0 + Self.glanceWeight * ($1 - $0) }
        let logits = try workspaces.lend { try edges.refine(coarse, on: guide, in: $0) }
        return try SubjectMask(of: picture, region: region, guide: guide, logits: logits)
    }

    private func foregroundLogits(of input: Picture) throws -> Plane {
        try workspaces.lend { try objectness(backbone.taps(of: input, count: objectness.taps, in: $0), in: $0)[0] }
    }

    /// `bounds` with room round it, in whole pixels.
    private static func surroundings(of bounds: FractionRect, in size: PixelSize) -> PixelRect {
        let box = bounds.inPixels(of: size)
        let margin: Double = zoomMargin * max(box.width, box.height) + 0.02 * Double(max(size.width, size.height))
        return PixelRect(
            minX: (box.x - margin).rounded(.down), minY: (box.y - margin).rounded(.down),
            maxX: (box.maxX + margin).rounded(.up), maxY: (box.maxY + margin).rounded(.up)
        ).intersection(size.bounds)
    }
}
