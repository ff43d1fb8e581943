import CFFmpeg
import CMedia

extension Raster {
    /// `region` of the upright picture, at an even `size` and in another format.
    ///
    /// A window that lies on even pixels and needs no change shares this picture's memory.
    package func drawn(
        _ region: FractionRect = .whole, size: PixelSize, format target: RasterFormat,
        filter: ResamplingFilter = .sharp
    ) throws -> Raster {
        guard format.colour == target.colour else {
            let converted = try Raster(picture(region, size: size, filter: filter), for: target)
            return try converted.resampled(.whole, size: size, format: target, filter: filter)
        }
        return try shared(region, size: size, format: target)
            ?? resampled(region, size: size, format: target, filter: filter)
    }

    /// Resamples each plane as it is stored, and turns only the result. Colours are not converted.
    func resampled(_ region: FractionRect, size: PixelSize, format target: RasterFormat, filter: ResamplingFilter)
        throws -> Raster
    {
        let window = orientation.stored(region).placed(in: visible).inPixels(of: frame.size)
        let stored = orientation.turning(size)
        let scale = SIMD2(window.width / Double(stored.width), window.height / Double(stored.height))
        return try turned(size: size, format: target) { index, output in
            let shift = scale * orientation.stored(target.displacement(ofPlane: index))
            let cell = SIMD2<Double>(format.cell(ofPlane: index))
            let corner = (SIMD2(window.x, window.y) + shift - format.displacement(ofPlane: index)) / cell
            var part = PixelRect(x: corner.x, y: corner.y, width: window.width / cell.x, height: window.height / cell.y)
            var input = plane(index)
            if let field, input.height > 1 {
                input = input.field(field)
                (part.y, part.height) = ((part.y - Double(field) + 0.5) / 2, part.height / 2)
            }
            try PlaneResampler.draw(part, of: input, into: output, filter: filter)
        }
    }

    /// An upright picture, each of whose planes `fill` draws the way that this one is stored.
    func turned(size: PixelSize, format: RasterFormat, fill: (_ index: Int, PixelPlane) throws -> Void) throws -> Raster
    {
        defer { withExtendedLifetime(frame) {} }
        let result = try Raster(size: size, format: format)
        for index in 0..<3 {
            let output = result.plane(index)
            guard orientation != .upright else {
                try fill(index, output)
                continue
            }
            let stored = orientation.turning(PixelSize(width: output.width, height: output.height))
            let scratch = try OwnedFrame(
                size: stored, format: output.depth > 8 ? AV_PIX_FMT_GRAY16LE : AV_PIX_FMT_GRAY8)
            defer { withExtendedLifetime(scratch) {} }
            let (start, stride) = scratch.plane(0)
            let unturned = PixelPlane(
                start: start, stride: stride, width: stored.width, height: stored.height, depth: output.depth)
            try fill(index, unturned)
            pixels_turn(unturned, output, orientation.reversesX, orientation.reversesY, orientation.transposes)
        }
        return result
    }

    private func shared(_ region: FractionRect, size: PixelSize, format target: RasterFormat) throws -> Raster? {
        guard format == target, orientation == .upright, field == nil else { return nil }
        let window = region.placed(in: visible).inPixels(of: frame.size)
        var even = size.bounds
        (even.x, even.y) = (2 * (window.x / 2).rounded(), 2 * (window.y / 2).rounded())
        let misses = [window.x - even.x, window.y - even.y, window.maxX - even.maxX, window.maxY - even.maxY]
        guard misses.allSatisfy({ abs($0) < 0.005 }), even.moved(inside: frame.size.bounds) == even else { return nil }
        let view = try frame.sharingPixels()
        (view.width, view.height) = (Int32(size.width), Int32(size.height))
        view.data.0 = plane(0, under: even).start
        view.data.1 = plane(1, under: even).start
        view.data.2 = plane(2, under: even).start
        return Raster(frame: view, format: format)
    }
}
