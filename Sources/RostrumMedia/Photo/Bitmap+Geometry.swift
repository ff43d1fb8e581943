import CPhoto

extension Bitmap {
    /// Turned and mirrored for viewing, by an EXIF orientation from 1 to 8.
    func upright(orientation: Int) -> Bitmap {
        guard orientation > 1 else { return self }
        var result = blank(size: size.shown(orientation: orientation))
        if isDeep {
            copyTurned(UInt64.self, orientation: orientation, into: &result)
        } else {
            copyTurned(UInt32.self, orientation: orientation, into: &result)
        }
        return result
    }

    private func copyTurned<Word>(_ type: Word.Type, orientation: Int, into result: inout Bitmap) {
        let (flipsColumns, flipsRows) = ([2, 3, 7, 8].contains(orientation), [3, 4, 6, 7].contains(orientation))
        let corner = (flipsColumns ? size.width - 1 : 0) + (flipsRows ? size.area - size.width : 0)
        let (column, row) = (flipsColumns ? -1 : 1, flipsRows ? -size.width : size.width)
        let (across, down) = orientation > 4 ? (row, column) : (column, row)
        let (width, height) = (result.size.width, result.size.height)
        // Narrow bands keep a quarter turn within the cache.
        let band = orientation > 4 ? 32 : width
        bytes.withUnsafeBytes { source in
            let source = source.assumingMemoryBound(to: type)
            result.withSamples(type) { target in
                for left in stride(from: 0, to: width, by: band) {
                    for y in 0..<height {
                        for x in left..<min(left + band, width) {
                            target[y * width + x] = source[corner + x * across + y * down]
                        }
                    }
                }
            }
        }
    }

    /// `region` at another size. Hidden pixels count for nothing, and whole pixels at their own size are only copied.
    ///
    /// - Parameter sharp: Whether the result is for people to see. Otherwise the filter is that of `Picture`.
    package func resized(to newSize: PixelSize, region: FractionRect = .whole, sharp: Bool = true) throws -> Bitmap {
        let rect = region.inPixels(of: size)
        let (left, top) = (rect.x.rounded(), rect.y.rounded())
        let errors = [
            rect.x - left, rect.y - top, rect.width - newSize.bounds.width, rect.height - newSize.bounds.height,
        ]
        if errors.allSatisfy({ abs($0) < 1e-6 }) { return part(left: Int(left), top: Int(top), size: newSize) }
        var result = blank(size: newSize)
        let isDone = withPixels { source in
            result.fill { photo_resample(source, rect.x, rect.y, rect.width, rect.height, sharp, $0) }
        }
        guard isDone else {
            throw RostrumError(
                .limitExceeded, "A picture of \(size) cannot be scaled to \(newSize); choose another size.")
        }
        return result
    }

    private func part(left: Int, top: Int, size newSize: PixelSize) -> Bitmap {
        guard newSize != size else { return self }
        var result = blank(size: newSize)
        let length = newSize.width * bytesPerPixel
        for y in 0..<newSize.height {
            let start = ((top + y) * size.width + left) * bytesPerPixel
            result.bytes.replaceSubrange(y * length..<(y + 1) * length, with: bytes[start..<start + length])
        }
        return result
    }
}

extension PixelSize {
    /// The size after an EXIF orientation, or before it.
    func shown(orientation: Int) -> PixelSize { orientation > 4 ? PixelSize(width: height, height: width) : self }
}
