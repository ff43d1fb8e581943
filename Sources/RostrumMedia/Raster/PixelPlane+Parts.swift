import CFFmpeg
import CMedia

extension PixelPlane {
    private var sampleBytes: Int { depth > 8 ? 2 : 1 }

    func isAligned(to bytes: Int) -> Bool { (Int(bitPattern: start) | stride) % bytes == 0 }

    func part(columns: Range<Int>, rows: Range<Int>) -> PixelPlane {
        PixelPlane(
            start: start + rows.lowerBound * stride + columns.lowerBound * sampleBytes, stride: stride,
            width: columns.count, height: rows.count, depth: depth)
    }

    /// The even rows for field 0, and the odd rows for field 1.
    func field(_ parity: Int) -> PixelPlane {
        PixelPlane(
            start: start + parity * stride, stride: 2 * stride, width: width, height: (height + 1 - parity) / 2,
            depth: depth)
    }

    /// Fills this plane from another of its size and depth.
    func copy(from source: PixelPlane) {
        av_image_copy_plane(
            start, Int32(stride), source.start, Int32(source.stride), Int32(width * sampleBytes), Int32(height))
    }
}
