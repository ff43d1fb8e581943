import CFFmpeg
import CMedia

extension Raster {
    /// A picture laid over `backdrop`, in the colours of `format` and with all of its chroma.
    package init(_ picture: Picture, over backdrop: Colour = .black, for format: RasterFormat) throws {
        let layout = ToneMapping.isNeeded(for: format.colour) ? AV_PIX_FMT_YUV444P10LE : AV_PIX_FMT_YUV444P
        try self.init(size: picture.size, format: RasterFormat(layout: layout, colour: format.colour))
        let (rows, planes) = (format.colour.encoding(depth: self.format.depth), (0..<3).map { plane($0) })
        ToneMapping.withMap(to: format.colour) { tone in
            pixels_from_rgba(
                picture.rgba, [backdrop.red, backdrop.green, backdrop.blue], tone,
                ColourMatrix(rows[0], rows[1], rows[2]), planes)
        }
    }

    /// `region` of the upright picture in sRGB.
    package func picture(_ region: FractionRect = .whole, size: PixelSize, filter: ResamplingFilter = .sharp) throws
        -> Picture
    {
        try resampled(region, size: size, format: deepFormat, filter: filter).converted(as: self)
    }

    /// The whole upright picture in sRGB, as the mean of a few rows in each pixel's cell.
    func glimpse(size: PixelSize) throws -> Picture {
        guard visible == .whole else { return try picture(size: size, filter: .quick) }
        let small = try turned(size: size, format: deepFormat) { index, output in
            let input = plane(index)
            pixels_average(input.height > 1 ? field.map(input.field) ?? input : input, output, index == 0 ? 6 : 2)
        }
        return small.converted(as: self)
    }

    private var deepFormat: RasterFormat { RasterFormat(layout: AV_PIX_FMT_YUV444P16LE, colour: format.colour) }

    private func converted(as original: Raster) -> Picture {
        defer { withExtendedLifetime(frame) {} }
        let (size, depth) = (frame.size, original.format.depth)
        let rgba = [UInt8](unsafeUninitializedCapacity: 4 * size.area) { bytes, count in
            guard let start = bytes.baseAddress else { return }
            ToneMapping.withMap(from: format.colour, peak: original.peak) { tone in
                pixels_to_rgba((0..<3).map { plane($0) }, format.colour.decoding(depth: depth), tone, start)
            }
            count = 4 * size.area
        }
        return Picture(size: size, rgba: rgba)
    }
}
