/// The geometry of one shot: where its picture lies in the source, and where windows go in the output.
struct Stage {
    let sourceSize: PixelSize
    let output: PixelRect
    /// The whole picture, less any bars.
    let picture: PixelRect
    /// The part of it that a cropping window may show.
    private(set) var bounds: PixelRect
    /// Where the cropping window goes.
    private(set) var place: PixelRect
    /// The fixed window that shows the subtitles beneath it, when they are kept.
    private(set) var subtitles: Track.Window?

    init(sourceSize: PixelSize, picture: PixelRect, outputSize: PixelSize, subtitleBand: FractionRect?) {
        (self.sourceSize, self.picture, output) = (sourceSize, picture, outputSize.bounds)
        (bounds, place) = (picture, output)
        guard var band = subtitleBand?.inPixels(of: sourceSize),
            picture.largestRect(aspect: output.aspect).width < 0.98 * picture.width
        else { return }
        // A band narrower than the window would come out larger than the picture above it.
        let width = min(Double(sourceSize.width), max(band.width, picture.largestRect(aspect: output.aspect).width))
        let height = max(2, Self.even(min(band.height * output.width / width, output.height / 3)))
        band = PixelRect(midX: band.midX, midY: band.midY, width: width, height: height * width / output.width)
            .moved(inside: sourceSize.bounds)
        guard band.y - picture.y > picture.height / 2, output.height > 2 * height else { return }
        bounds.height = min(picture.height, band.y - picture.y)
        place.height -= height
        subtitles = Track.Window(
            place: PixelRect(x: 0, y: place.maxY, width: output.width, height: height),
            keyframes: [Track.Keyframe(time: 0, rect: band, interpolation: .hold)])
    }

    /// The cropping window at its largest, in pixels. When the output is all but that size it is exactly that size,
    /// so that nothing need be scaled.
    var widest: PixelRect {
        let largest = bounds.largestRect(aspect: place.aspect)
        let spare = min(bounds.width - place.width, bounds.height - place.height)
        guard spare >= 0, spare < 2 else { return largest }
        return PixelRect(midX: bounds.midX, midY: bounds.midY, width: place.width, height: place.height)
    }

    /// The two halves of a split: stacked in a tall output, and otherwise side by side, since half of a square is so
    /// wide that it would show both people.
    var halves: [PixelRect] {
        var (first, second) = (output, output)
        if output.aspect < 0.9 {
            first.height = max(1, Self.even(output.height / 2))
            (second.y, second.height) = (first.maxY, output.height - first.height)
        } else {
            first.width = max(1, Self.even(output.width / 2))
            (second.x, second.width) = (first.maxX, output.width - first.width)
        }
        return [first, second]
    }

    /// A still window on `region`, placed as large as it can be in the middle of the output.
    func fitting(_ region: PixelRect) -> Track.Window {
        let exact = output.largestRect(aspect: region.aspect)
        let (x, y) = (Self.even(exact.x), Self.even(exact.y))
        let snapped = PixelRect(minX: x, minY: y, maxX: output.width - x, maxY: output.height - y)
        let place = snapped.area > 0 ? snapped : exact
        let key = Track.Keyframe(time: 0, rect: region.largestRect(aspect: place.aspect), interpolation: .hold)
        return Track.Window(place: place, keyframes: [key])
    }

    private static func even(_ length: Double) -> Double { 2 * (length / 2).rounded() }
}
