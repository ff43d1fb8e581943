import CFFmpeg
import CMedia

/// What a picture's samples mean.
struct ColourTags: Hashable, Sendable {
    var matrix: AVColorSpace = AVCOL_SPC_BT709
    var transfer: AVColorTransferCharacteristic = AVCOL_TRC_BT709
    var primaries: AVColorPrimaries = AVCOL_PRI_BT709
    var isFullRange: Bool = false

    /// Limited-range BT.709. Its levels are taken for sRGB's, as browsers take them.
    static let standard: ColourTags = ColourTags()

    /// In Swift 6.0, C's enums are not `Hashable`.
    func hash(into hasher: inout Hasher) { hasher.combine([matrix.rawValue, transfer.rawValue, primaries.rawValue]) }

    var isHDR: Bool { transfer == AVCOL_TRC_SMPTE2084 || transfer == AVCOL_TRC_ARIB_STD_B67 }

    var range: AVColorRange { isFullRange ? AVCOL_RANGE_JPEG : AVCOL_RANGE_MPEG }

    /// From 16-bit samples, shifted up from `depth` bits, to red, green and blue from 0 to 1.
    func decoding(depth: Int) -> ColourMatrix {
        let (black, lumaSpan, chromaSpan) = levels(depth: depth, shiftedTo: 16)
        guard matrix != AVCOL_SPC_RGB else {
            // The planes are green, blue and red.
            return ColourMatrix([0, 0, 1 / lumaSpan, 0], [1 / lumaSpan, 0, 0, 0], [0, 1 / lumaSpan, 0, 0])
        }
        func row(_ blue: Double, _ red: Double) -> SIMD4<Double> {
            let neutral: Double = 32768 * (blue + red) / chromaSpan
            return SIMD4(1 / lumaSpan, blue / chromaSpan, red / chromaSpan, -black / lumaSpan - neutral)
        }
        let luma = lumaWeights
        let (red, blue): (Double, Double) = (2 - 2 * luma.x, 2 - 2 * luma.z)
        return ColourMatrix(row(0, red), row(-blue * luma.z / luma.y, -red * luma.x / luma.y), row(blue, 0))
    }

    /// The rows that lead from red, green and blue, from 0 to 255, to luma and chroma samples of `depth` bits.
    func encoding(depth: Int) -> [SIMD4<Double>] {
        let (black, lumaSpan, chromaSpan) = levels(depth: depth, shiftedTo: depth)
        let (luma, neutral) = (lumaWeights, Double(1 << (depth - 1)))
        func difference(_ channel: Int) -> SIMD4<Double> {
            var weights = -luma
            weights[channel] += 1
            let scale: Double = chromaSpan / 510 / (1 - luma[channel])
            return SIMD4(weights * scale, neutral)
        }
        return [SIMD4(luma * (lumaSpan / 255), black), difference(2), difference(0)]
    }

    private var lumaWeights: SIMD3<Double> {
        switch matrix {
        case AVCOL_SPC_BT470BG, AVCOL_SPC_SMPTE170M, AVCOL_SPC_FCC: SIMD3(0.299, 0.587, 0.114)
        case AVCOL_SPC_BT2020_NCL, AVCOL_SPC_BT2020_CL: SIMD3(0.2627, 0.678, 0.0593)
        case AVCOL_SPC_SMPTE240M: SIMD3(0.212, 0.701, 0.087)
        default: SIMD3(0.2126, 0.7152, 0.0722)
        }
    }

    private func levels(depth: Int, shiftedTo bits: Int) -> (black: Double, lumaSpan: Double, chromaSpan: Double) {
        let top: Int = (1 << depth) - 1
        let (full, step) = (Double(top << (bits - depth)), Double(1 << (bits - 8)))
        return isFullRange ? (0, full, full) : (16 * step, 219 * step, 224 * step)
    }
}

extension ColourTags {
    /// A decoded frame's tags, with convention standing in for those that are missing.
    init(of frame: OwnedFrame) {
        self.init()
        if (4...18).contains(frame.color_trc.rawValue) { transfer = frame.color_trc }
        if isHDR { (matrix, primaries) = (AVCOL_SPC_BT2020_NCL, AVCOL_PRI_BT2020) }
        if frame.color_primaries == AVCOL_PRI_BT709 || (4...22).contains(frame.color_primaries.rawValue) {
            primaries = frame.color_primaries
        }
        if frame.colorspace == AVCOL_SPC_BT709 || (4...14).contains(frame.colorspace.rawValue) {
            matrix = frame.colorspace
        } else if !isHDR, frame.height < 720, frame.width < 1280 {
            matrix = AVCOL_SPC_SMPTE170M
        }
        isFullRange = frame.color_range == AVCOL_RANGE_JPEG
    }
}

extension ColourMatrix {
    init(_ first: SIMD4<Double>, _ second: SIMD4<Double>, _ third: SIMD4<Double>) {
        let (a, b, c) = (SIMD4<Float>(first), SIMD4<Float>(second), SIMD4<Float>(third))
        self.init(rows: (a.x, a.y, a.z, a.w, b.x, b.y, b.z, b.w, c.x, c.y, c.z, c.w))
    }
}
