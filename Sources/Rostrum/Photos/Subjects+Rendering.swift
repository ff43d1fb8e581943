import RostrumExport
import RostrumMedia

extension Subjects {
    /// Makes the picture that `options` ask for.
    ///
    /// - Parameter decoded: The photo at its full size, if it is already at hand.
    func render(_ options: LiftOptions, decoded: consuming Bitmap?, job: Job) throws -> Bitmap {
        let chosen = try numbers(in: options.selection)
        if chosen.isEmpty, options.product == .cutOut { throw absence("chosen subject", remedy: "choose at least one") }
        let levels = keeping(chosen, of: options.product == .instanceMap ? found.instances : found.alpha)
        let frame = (options.cropsToSubjects ? extent(of: levels) : nil) ?? size.bounds
        func framed(_ bitmap: Bitmap) throws -> Bitmap {
            try bitmap.resized(to: frame.wholeSize, region: frame.inFractions(of: size))
        }
        guard options.product == .cutOut else { return try framed(Bitmap(grey: levels, size: size)) }
        var bitmap = try decoded.take() ?? photo.raster()
        try job.checkpoint()
        options.background.clear(&bitmap, outside: Coverage(levels: levels, size: size))
        bitmap = try framed(bitmap)
        try job.checkpoint()
        try options.background.lay(under: &bitmap, limits: job.limits)
        return bitmap
    }

    /// The smallest rectangle that holds every level above 0, soft edges included.
    private func extent(of levels: [UInt8]) -> PixelRect? {
        var extent: PixelRect?
        for y in 0..<size.height {
            let row = levels[y * size.width..<(y + 1) * size.width]
            guard let first = row.firstIndex(where: { $0 > 0 }), let last = row.lastIndex(where: { $0 > 0 }) else {
                continue
            }
            let line = PixelRect(
                x: Double(first - row.startIndex), y: Double(y), width: Double(last - first + 1), height: 1)
            extent = extent?.union(line) ?? line
        }
        return extent
    }
}
