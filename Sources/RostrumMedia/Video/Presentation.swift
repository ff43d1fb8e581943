import CFFmpeg
import CMedia
import Foundation

/// How a video's stored pictures are meant to be shown.
struct Presentation: Sendable {
    let orientation: StoredOrientation
    /// The part of the stored picture that is shown: what the container leaves uncut, and of stereo 3D one eye.
    let visible: FractionRect
    /// The size as a viewer sees it.
    let size: PixelSize
    let isOneEye: Bool
    /// The first frame's stored size and the shape that it states for its pixels, against which changes are measured.
    private let firstSize: PixelSize
    private let firstPixelShape: Double

    /// - Throws: A `RostrumError` for a video that cannot be shown rightly.
    init(stream: MediaStream, firstFrame frame: OwnedFrame, packets: PacketReader) throws {
        let matrix =
            frame.sideData(AV_FRAME_DATA_DISPLAYMATRIX, size: 36)
            ?? ff_stream_side_data(stream, AV_PKT_DATA_DISPLAYMATRIX, 36)
        orientation = matrix.map(StoredOrientation.init(displayMatrix:)) ?? .upright
        (firstSize, firstPixelShape) = (frame.size, Self.usable(frame.sample_aspect_ratio))

        var edges = [UInt32](repeating: 0, count: 4)
        ff_stream_crop(stream, &edges)
        let whole = frame.size.bounds
        let cut = PixelRect(
            minX: Double(edges[2]), minY: Double(edges[0]), maxX: whole.width - Double(edges[3]),
            maxY: whole.height - Double(edges[1]))
        let (kept, eye) = (
            cut.area > 0 ? cut : whole, try Projection.leftEye(of: stream, firstFrame: frame, in: packets.url)
        )
        (visible, isOneEye) = ((eye ?? .whole).placed(in: kept.inFractions(of: frame.size)), eye != nil)

        let stated = Self.usable(av_guess_sample_aspect_ratio(packets.demuxer.context, stream, frame.pointer))
        var (width, height) = (kept.width * stated * (eye?.width ?? 1), kept.height * (eye?.height ?? 1))
        // Files seldom say that both eyes were squeezed into one ordinary frame, but an eye's shape tells.
        if let eye, eye.width < 1, width / height < 1.25 { width *= 2 }
        if let eye, eye.height < 1, width / height > 2.6 { height *= 2 }
        size = orientation.turning(PixelSize(width: max(1, Int(width.rounded())), height: max(1, Int(height))))
    }

    /// A decoded frame, marked with how to show it. One of another shape than the first lies whole between black bars.
    ///
    /// - Parameter ground: What shows through its transparency, or `nil` to pay that no heed.
    func raster(of frame: OwnedFrame, over ground: Colour?) throws -> Raster {
        var raster = try Raster(decoded: frame, over: ground)
        let order = Int(ff_frame_field_order(frame.pointer))
        (raster.orientation, raster.visible, raster.field) = (orientation, visible, order == 0 ? nil : order - 1)
        let pixelChange = Self.usable(frame.sample_aspect_ratio) / firstPixelShape
        let widening = frame.size.aspect / firstSize.aspect * pixelChange
        // Sizes that are rounded to whole blocks differ a little in shape.
        guard abs(log(widening)) > 0.015 else { return raster }
        return try fitting(raster, aspect: size.aspect * (orientation.transposes ? 1 / widening : widening))
    }

    private func fitting(_ raster: Raster, aspect: Double) throws -> Raster {
        func blocks(_ length: Double) -> Double { max(4, 4 * (length / 4).rounded()) }
        func pixels(of rect: PixelRect) -> PixelSize { PixelSize(width: Int(rect.width), height: Int(rect.height)) }
        // Room for the picture's own detail, within reason.
        let share = size.bounds.largestRect(aspect: aspect).area
        let scale = (Double(raster.frame.size.area) * visible.area / share).squareRoot().clamped(to: 1...2)
        let whole = size.scaled(by: scale).bounds
        let room = PixelRect(x: 0, y: 0, width: blocks(whole.width), height: blocks(whole.height))
        var place = room.largestRect(aspect: aspect * room.aspect / size.aspect)
        (place.width, place.height) = (blocks(place.width), blocks(place.height))
        place.x = 4 * ((room.width - place.width) / 8).rounded(.down)
        place.y = 4 * ((room.height - place.height) / 8).rounded(.down)
        var canvas = try Raster(.black, size: pixels(of: room), format: raster.format)
        canvas.paste(
            try raster.resampled(.whole, size: pixels(of: place), format: raster.format, filter: .sharp), onto: place)
        return canvas
    }

    private static func usable(_ pixelShape: AVRational) -> Double {
        (0.1...10).contains(pixelShape.value) ? pixelShape.value : 1
    }
}
