import CFFmpeg
import CMedia

/// A picture in three planes, as codecs hold it. Its pixels never change once it has been handed on.
package struct Raster: Sendable {
    let frame: OwnedFrame
    let format: RasterFormat
    var orientation: StoredOrientation = .upright
    /// The only field to show when the picture is interlaced: 0 for the top one and 1 for the bottom.
    var field: Int?
    /// The part of the stored picture that is meant to be seen.
    var visible: FractionRect = .whole

    /// A picture whose pixels are not yet set.
    init(size: PixelSize, format: RasterFormat) throws {
        (frame, self.format) = (try OwnedFrame(size: size, format: format.layout), format)
    }

    init(frame: OwnedFrame, format: RasterFormat) { (self.frame, self.format) = (frame, format) }

    /// Takes a decoded frame as it is, or converts it when it is packed, paletted, grey or misaligned.
    init(decoded frame: OwnedFrame) throws {
        let (name, depth) = (frame.pixelFormat.name, frame.pixelFormat.descriptor.comp.0.depth)
        var format = RasterFormat(layout: frame.pixelFormat, colour: ColourTags(of: frame))
        if frame.chroma_location != AVCHROMA_LOC_UNSPECIFIED { format.siting = frame.chroma_location }
        if name.hasPrefix("yuvj") {
            (format.layout, format.colour.isFullRange) = (av_get_pix_fmt("yuv" + name.dropFirst(4)), true)
        }
        if !frame.pixelFormat.holdsYUV { (format.colour.matrix, format.colour.isFullRange) = (AVCOL_SPC_RGB, true) }

        guard name.hasPrefix("yuv"), !name.hasSuffix("be"), !name.contains("msb") else {
            let layouts =
                frame.pixelFormat.holdsYUV
                ? [AV_PIX_FMT_YUV444P, AV_PIX_FMT_YUV444P16LE] : [AV_PIX_FMT_GBRP, AV_PIX_FMT_GBRP16LE]
            format.layout = layouts[depth > 8 ? 1 : 0]
            try self.init(size: frame.size, format: format)
            (self.frame.colorspace, self.frame.color_range) = (frame.colorspace, format.colour.range)
            try frame.convert(into: self.frame)
            return
        }
        let isAligned = (0..<3).map(frame.plane).allSatisfy { (Int(bitPattern: $0.start) | $0.stride) % 32 == 0 }
        self.init(
            frame: isAligned ? frame : try OwnedFrame(size: frame.size, format: frame.pixelFormat), format: format)
        if !isAligned { try checked(av_frame_copy(self.frame.pointer, frame.pointer)) }
    }

    /// A view of a plane, which lasts as long as this raster is kept.
    func plane(_ index: Int) -> PixelPlane {
        let ((start, stride), size, cell) = (frame.plane(index), frame.size, format.cell(ofPlane: index))
        return PixelPlane(
            start: start, stride: stride, width: (size.width + cell.x - 1) / cell.x,
            height: (size.height + cell.y - 1) / cell.y, depth: format.depth)
    }

    /// A view of the part of a plane that lies under whole, even pixels.
    func plane(_ index: Int, under rect: PixelRect) -> PixelPlane {
        let (whole, cell) = (plane(index), format.cell(ofPlane: index))
        return whole.part(
            columns: Int(rect.x) / cell.x..<Int(rect.maxX) / cell.x,
            rows: Int(rect.y) / cell.y..<Int(rect.maxY) / cell.y)
    }
}
