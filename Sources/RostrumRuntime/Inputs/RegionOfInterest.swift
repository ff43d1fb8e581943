/// The part of a picture that a request looks at, on whole pixels.
///
/// A request analyses this part as if it were the whole picture, and then places its results in ``box``.
package struct RegionOfInterest: Sendable {
    /// Where it lies in the whole picture.
    package let box: FractionRect
    package let size: PixelSize
    package let wholeSize: PixelSize

    /// A side shorter than this is rounding error.
    private static let leastSide: Double = 1e-6

    /// - Throws: ``RostrumError`` when `wanted` holds none of the picture.
    package init(_ wanted: FractionRect, of wholeSize: PixelSize) throws {
        let inside = wanted.intersection(.whole)
        let isFinite = [wanted.x, wanted.y, wanted.width, wanted.height].allSatisfy(\.isFinite)
        guard isFinite, min(inside.width, inside.height) > Self.leastSide else {
            throw RostrumError(
                .invalidOption, "The region holds none of the picture; give it in fractions from 0 to 1.")
        }
        let exact = inside.inPixels(of: wholeSize)
        let (left, top) = (exact.x.rounded(), exact.y.rounded())
        let pixels = PixelRect(
            x: left, y: top, width: max(1, exact.maxX.rounded() - left), height: max(1, exact.maxY.rounded() - top)
        ).moved(inside: wholeSize.bounds)
        box = pixels.inFractions(of: wholeSize)
        size = PixelSize(width: Int(pixels.width), height: Int(pixels.height))
        self.wholeSize = wholeSize
    }

    /// A rectangle of the whole picture, in fractions of the region.
    package func own(_ rect: FractionRect) -> FractionRect {
        FractionRect(
            x: (rect.x - box.x) / box.width, y: (rect.y - box.y) / box.height, width: rect.width / box.width,
            height: rect.height / box.height)
    }

    /// The frame as if the region were all of it.
    package func part(of frame: any Frame) -> any Frame { box == .whole ? frame : FrameRegion(whole: frame, box: box) }
}

/// A video of which only a region is seen.
package struct VideoRegion: FrameSource {
    fileprivate let whole: any FrameSource
    package let interest: RegionOfInterest

    /// Where it lies in the whole picture.
    package var region: FractionRect { interest.box }

    package var source: Track.Source {
        var source = whole.source
        source.size = interest.size
        return source
    }

    package func read(span: Range<Double>, job: Job, each: (any Frame) throws -> Void) throws {
        try whole.read(span: span, job: job) { try each(interest.part(of: $0)) }
    }

    package func frameTimes(job: Job) throws -> [Double] { try whole.frameTimes(job: job) }

    package func readSound(span: Range<Double>, job: Job, each: ([Float]) throws -> Void) throws {
        try whole.readSound(span: span, job: job, each: each)
    }
}

extension FrameSource {
    /// The video as if `region` were all of its picture.
    package func showing(_ region: FractionRect) throws -> VideoRegion {
        VideoRegion(whole: self, interest: try RegionOfInterest(region, of: source.size))
    }
}

private struct FrameRegion: Frame {
    let whole: any Frame
    let box: FractionRect

    var time: Double { whole.time }
    var duration: Double { whole.duration }

    func picture(size: PixelSize, region: FractionRect) throws -> Picture {
        try whole.picture(size: size, region: region.placed(in: box))
    }

    func glimpse(size: PixelSize) throws -> Picture { try picture(size: size, region: .whole) }
}
