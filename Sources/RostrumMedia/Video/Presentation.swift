import CFFmpeg
import CMedia

/// How a video's stored pictures are meant to be shown.
struct Presentation: Sendable {
    let orientation: StoredOrientation
    /// The part of the stored picture that the container leaves uncut.
    let visible: FractionRect
    /// The size as a viewer sees it.
    let size: PixelSize

    init(stream: MediaStream, firstFrame frame: OwnedFrame, demuxer: Demuxer) {
        let matrix =
            frame.sideData(AV_FRAME_DATA_DISPLAYMATRIX, size: 36)
            ?? ff_stream_side_data(stream, AV_PKT_DATA_DISPLAYMATRIX, 36)
        orientation = matrix.map(StoredOrientation.init(displayMatrix:)) ?? .upright

        var edges = [UInt32](repeating: 0, count: 4)
        ff_stream_crop(stream, &edges)
        let whole = frame.size.bounds
        let cut = PixelRect(
            minX: Double(edges[2]), minY: Double(edges[0]), maxX: whole.width - Double(edges[3]),
            maxY: whole.height - Double(edges[1]))
        let kept = cut.area > 0 ? cut : whole
        visible = kept.inFractions(of: frame.size)

        let stated = av_guess_sample_aspect_ratio(demuxer.context, stream, frame.pointer).value
        let width = kept.width * ((0.1...10).contains(stated) ? stated : 1)
        size = orientation.turning(PixelSize(width: max(1, Int(width.rounded())), height: Int(kept.height)))
    }

    /// A decoded frame, marked with how to show it.
    func raster(of frame: OwnedFrame) throws -> Raster {
        var raster = try Raster(decoded: frame)
        let order = Int(ff_frame_field_order(frame.pointer))
        (raster.orientation, raster.visible, raster.field) = (orientation, visible, order == 0 ? nil : order - 1)
        return raster
    }
}
