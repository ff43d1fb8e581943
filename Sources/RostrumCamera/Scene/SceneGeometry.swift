/// The geometry of a stretch of a shot: where its picture lies in the source, and where windows go in the output.
struct SceneGeometry: Hashable, Sendable {
    let sourceSize: PixelSize
    let output: PixelRect
    /// The part of the output that no platform's buttons cover.
    let safeArea: PixelRect
    /// The picture, less any bars.
    private let whole: PixelRect
    /// The part of it that windows may show, which is clear of subtitles.
    private(set) var picture: PixelRect
    /// The part of the output that those windows share.
    private(set) var place: PixelRect
    /// The fixed window that shows the subtitles.
    private(set) var band: Track.Window?

    /// A band is at least this many times as wide as it is high.
    private static let bandShape: Double = 3.4
    /// Two measures of the bars that agree on this share of the picture are of the same bars.
    static let samePicture: Double = 0.96
    /// A band that holds this much of the subtitles need not change.
    static let sameBand: Double = 0.9

    init(sourceSize: PixelSize, picture: PixelRect, output: PixelRect, safeArea: FractionRect = .whole) {
        (self.sourceSize, self.picture, self.output, place) = (sourceSize, picture, output, output)
        whole = picture
        self.safeArea = PixelRect(
            x: safeArea.x * output.width, y: safeArea.y * output.height, width: safeArea.width * output.width,
            height: safeArea.height * output.height)
    }

    var bounds: FractionRect { picture.inFractions(of: sourceSize) }

    var bandView: FractionRect? { band?.keyframes[0].rect.inFractions(of: sourceSize) }

    /// Whether this geometry will do in place of one that was measured afresh, since every change of geometry is a cut.
    func serves(for other: SceneGeometry) -> Bool {
        guard whole.overlap(with: other.whole) >= Self.samePicture else { return false }
        guard let own = bandView, let wanted = other.bandView else { return band == other.band }
        return wanted.share(inside: own) >= Self.sameBand
    }

    /// The part of a panel that a window may show. One that lies beside the subtitles loses nothing to them.
    func usablePart(of panel: FractionRect) -> FractionRect {
        let isClear = bandView.map { $0.share(inside: panel) < 0.1 } ?? true
        return panel.intersection(isClear ? whole.inFractions(of: sourceSize) : bounds)
    }

    /// Whether a crop shows all but the whole picture, so that there is nothing to choose.
    var cropsLittle: Bool { widest.area > 0.9 * bounds.area }

    /// The cropping window at its largest. When its place is all but that size it is exactly that size, so that
    /// nothing need be scaled.
    var widest: FractionRect {
        let spare = min(picture.width - place.width, picture.height - place.height)
        guard spare >= 0, spare < 2 else { return largestView(for: place, in: bounds) }
        return PixelRect(midX: picture.midX, midY: picture.midY, width: place.width, height: place.height)
            .inFractions(of: sourceSize)
    }

    /// The output's pixels for each height of the source, in a crop.
    var cropScale: Double { place.height / widest.height }

    /// The largest window within `region` that has the shape of `place`.
    func largestView(for place: PixelRect, in region: FractionRect) -> FractionRect {
        region.inPixels(of: sourceSize).largestRect(aspect: place.aspect).inFractions(of: sourceSize)
    }

    /// The places of `count` windows: rows in a tall output, and otherwise columns, since half of a square is so wide
    /// that it would show both people. Four are two by two.
    func cells(_ count: Int) -> [PixelRect] {
        let (columns, rows) = count == 4 ? (2, 2) : place.aspect < 0.9 ? (1, count) : (count, 1)
        func edge(_ index: Int, of parts: Int, in length: Double) -> Double {
            let exact = length * Double(index) / Double(parts)
            return index == parts || length < 8 * Double(parts) ? exact : exact.even
        }
        return (0..<count).map { index in
            let (row, column) = index.quotientAndRemainder(dividingBy: columns)
            return PixelRect(
                minX: place.x + edge(column, of: columns, in: place.width),
                minY: place.y + edge(row, of: rows, in: place.height),
                maxX: place.x + edge(column + 1, of: columns, in: place.width),
                maxY: place.y + edge(row + 1, of: rows, in: place.height))
        }
    }

    /// A window on the whole of `region`, placed as large as it can be in the middle of `area`.
    func fitting(_ region: FractionRect, in area: PixelRect, bounds: FractionRect) -> Framing.Pane {
        let exact = area.largestRect(aspect: region.inPixels(of: sourceSize).aspect)
        let (x, y) = ((exact.x - area.x).even, (exact.y - area.y).even)
        let snapped = PixelRect(minX: area.x + x, minY: area.y + y, maxX: area.maxX - x, maxY: area.maxY - y)
        let place = snapped.area > 0 ? snapped : exact
        return Framing.Pane(place: place, view: largestView(for: place, in: region), bounds: bounds)
    }

    /// The same geometry with `subtitles` in a band of their own, at the end of the output at which they are in the source.
    func banded(_ subtitles: FractionRect) -> SceneGeometry {
        let text = subtitles.inPixels(of: sourceSize).intersection(sourceSize.bounds)
        guard text.area > 0, !cropsLittle || text.share(inside: picture) < 0.99 else { return self }
        let isLow = text.midY > picture.midY
        let rest = PixelRect(
            minX: picture.x, minY: isLow ? picture.y : max(picture.y, text.maxY.even), maxX: picture.maxX,
            maxY: isLow ? min(picture.maxY, text.y.even) : picture.maxY)
        // The band is never larger than the picture beside it.
        let scale = min(
            safeArea.width / text.width, min(output.height / 4, safeArea.width / Self.bandShape) / text.height,
            cropScale / Double(sourceSize.height))
        let (width, height) = (min(safeArea.width, scale * Double(sourceSize.width)).even, (scale * text.height).even)
        guard rest.height > picture.height / 2, min(width, height) >= 2 else { return self }

        var geometry = self
        let top = isLow ? (safeArea.maxY - height).even : safeArea.y.even
        let strip = PixelRect(x: (safeArea.midX - width / 2).even, y: top, width: width, height: height)
            .moved(inside: output)
        let shown = min(Double(sourceSize.width), width / scale)
        let view = PixelRect(midX: text.midX, midY: text.midY, width: shown, height: shown / strip.aspect)
        let key = Track.Keyframe(time: 0, rect: view.moved(inside: sourceSize.bounds), interpolation: .hold)
        (geometry.band, geometry.picture) = (Track.Window(place: strip, keyframes: [key]), rest)
        // Where a platform's bars keep the band from the edge, it lies over the picture.
        if strip.maxY == output.maxY || strip.y == 0 {
            (geometry.place.y, geometry.place.height) = (isLow ? 0 : height, output.height - height)
        }
        return geometry
    }
}

extension Double {
    /// The nearest even number. Colour is kept for pairs of pixels, so windows meet on even ones.
    var even: Double { 2 * (self / 2).rounded() }
}
