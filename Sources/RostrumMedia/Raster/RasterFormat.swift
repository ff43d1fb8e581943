import CFFmpeg

/// How a picture lies in three planes, and what its samples mean.
package struct RasterFormat: Hashable, Sendable {
    var layout: AVPixelFormat
    var colour: ColourTags
    var siting: AVChromaLocation = AVCHROMA_LOC_LEFT

    /// In Swift 6.0, C's enums are not `Hashable`.
    package func hash(into hasher: inout Hasher) {
        hasher.combine(layout.rawValue)
        hasher.combine(colour)
    }

    /// 8-bit 4:2:0 BT.709, which everything plays.
    package static let standard: RasterFormat = RasterFormat(layout: AV_PIX_FMT_YUV420P, colour: .standard)
    /// The same with all of its chroma, for a picture of any size.
    package static let fullChroma: RasterFormat = RasterFormat(layout: AV_PIX_FMT_YUV444P, colour: .standard)

    /// Bits in a sample.
    var depth: Int { Int(layout.descriptor.comp.0.depth) }

    /// The pixels that each of a plane's samples covers, across and down.
    func cell(ofPlane plane: Int) -> SIMD2<Int> {
        guard plane > 0 else { return .one }
        let descriptor = layout.descriptor
        return SIMD2(1 << Int(descriptor.log2_chroma_w), 1 << Int(descriptor.log2_chroma_h))
    }

    /// How far, in pixels, each of a plane's samples lies from the middle of its cell.
    func displacement(ofPlane plane: Int) -> SIMD2<Double> {
        let side: SIMD2<Double> =
            switch siting {
            case AVCHROMA_LOC_CENTER: [0, 0]
            case AVCHROMA_LOC_TOPLEFT: [-1, -1]
            case AVCHROMA_LOC_TOP: [0, -1]
            case AVCHROMA_LOC_BOTTOMLEFT: [-1, 1]
            case AVCHROMA_LOC_BOTTOM: [0, 1]
            default: [-1, 0]
            }
        return side * SIMD2<Double>(cell(ofPlane: plane) &- 1) / 2
    }

    /// The sample in each plane that shows an sRGB colour.
    func samples(of plain: Colour) -> [Double] {
        let (signals, top) = (SIMD4(ToneMapping.signals(of: plain, in: colour), 1), Double((1 << depth) - 1))
        guard colour.matrix != AVCOL_SPC_RGB else { return [signals.y, signals.z, signals.x].map { $0 * top / 255 } }
        return colour.encoding(depth: depth).map { ($0 * signals).sum().clamped(to: 0...top) }
    }
}

extension AVPixelFormat {
    var descriptor: AVPixFmtDescriptor { av_pix_fmt_desc_get(self)?.pointee ?? AVPixFmtDescriptor() }

    var name: String { av_get_pix_fmt_name(self).map { String(cString: $0) } ?? "" }

    var hasAlpha: Bool { descriptor.flags & UInt64(AV_PIX_FMT_FLAG_ALPHA) != 0 }

    var holdsYUV: Bool { descriptor.nb_components >= 3 && descriptor.flags & UInt64(AV_PIX_FMT_FLAG_RGB) == 0 }
}
