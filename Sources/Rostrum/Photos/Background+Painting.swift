import RostrumExport
import RostrumMedia

extension LiftOptions.Background {
    /// The other photo that it is, if any.
    var photo: PhotoInput? { if case .photo(let photo) = choice { photo } else { nil } }

    /// Changes or erases what `mask` does not cover.
    func clear(_ bitmap: inout Bitmap, outside mask: Coverage) {
        switch choice {
        case .blurred: bitmap.blur(outside: mask)
        case .dimmed: bitmap.dim(outside: mask)
        case .grey: bitmap.drainColour(outside: mask)
        case .transparent, .colour, .photo: bitmap.erase(outside: mask)
        }
    }

    /// Fills what has been erased, if it is a colour or a photo.
    func lay(under bitmap: inout Bitmap, limits: Limits) throws {
        if case .colour(let colour) = choice { bitmap.lay(over: colour) }
        if let photo { bitmap.lay(over: try Photo(photo, limits: limits).covering(bitmap.size)) }
    }

    /// The same, with any photo decoded once for many pictures of `size`.
    func fitted(to size: PixelSize, limits: Limits) throws -> Self {
        try photo.map { .photo(.picture(try Photo($0, limits: limits).covering(size))) } ?? self
    }
}

extension Photo {
    /// The middle of the photo, scaled to cover `size`, with any transparency shown as white.
    fileprivate func covering(_ size: PixelSize) throws -> Picture {
        let middle = info.size.bounds.largestRect(aspect: size.aspect)
        let least = info.size.scaled(by: min(1, size.bounds.width / middle.width))
        var cover = try raster(atLeast: least).resized(to: size, region: middle.inFractions(of: info.size))
        cover.flatten(over: 1)
        return cover.picture()
    }
}
