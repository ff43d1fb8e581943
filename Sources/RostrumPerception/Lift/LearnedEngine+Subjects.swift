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
        guard let bounds = SubjectMap.blobs(in: glance.sigmoid).map(\.box).bounds else {
            return SubjectMask(emptyAt: picture.size)
        }
        let region = Self.surroundings(of: bounds, in: picture.size)
        let (input, guide) = Self.views(of: region, in: picture, tokens: Self.zoomTokens)
        let coarse = try foregroundLogits(of: input)
            .mixed(with: glance, region: region.inFractions(of: picture.size), by: Self.glanceWeight)
        let logits = try workspaces.lend { try edges.refine(coarse, on: guide, in: $0) }
        return try SubjectMask(of: picture, region: region, guide: guide, logits: logits) { SubjectMap($0) }
    }

    /// A region of a picture for the backbone, and at nearly the same size for the edge network.
    static func views(of region: PixelRect, in picture: Picture, tokens: Int) -> (input: Picture, guide: Picture) {
        let (window, step) = (region.inFractions(of: picture.size), EdgeRefiner.step)
        let size = inputSize(for: PixelSize(width: Int(region.width), height: Int(region.height)), tokens: tokens)
        let guideSize = PixelSize(width: size.width / step * step, height: size.height / step * step)
        return (picture.resized(to: size, region: window), picture.resized(to: guideSize, region: window))
    }

    private func foregroundLogits(of input: Picture) throws -> Plane {
        try workspaces.lend { try objectness(backbone.taps(of: input, count: objectness.taps, in: $0), in: $0)[0] }
    }

    /// `bounds` with room round it, in whole pixels.
    private static func surroundings(of bounds: FractionRect, in size: PixelSize) -> PixelRect {
        let box = bounds.inPixels(of: size)
        let margin: Double = zoomMargin * max(box.width, box.height) + 0.02 * Double(max(size.width, size.height))
        return box.padded(by: margin).wholePixels(in: size)
    }
}

extension PixelRect {
    /// Every pixel of a picture that this touches.
    func wholePixels(in size: PixelSize) -> PixelRect {
        PixelRect(minX: x.rounded(.down), minY: y.rounded(.down), maxX: maxX.rounded(.up), maxY: maxY.rounded(.up))
            .intersection(size.bounds)
    }
}

extension Plane {
    /// Moved `amount` of the way to `region` of another plane, which may be of any size.
    func mixed(with other: Plane, region: FractionRect = .whole, by amount: Float) -> Plane {
        Plane(
            size: size,
            values: zip(values, other.resized(to: size, region: region).values).map { $0 + amount * ($1 - $0) })
    }
}
