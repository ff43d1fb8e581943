import RostrumMedia

extension Raster {
    /// A clip's photo, shrunk once to what its closest window needs, so that each frame resamples few pixels.
    init(stillOf placement: Timeline.Placement, format: RasterFormat, limits: Limits) throws {
        let (clip, source) = (placement.clip, placement.source)
        let scales = clip.windows.flatMap { window in window.keyframes.map { window.place.width / $0.rect.width } }
        let scale = min(1, scales.max() ?? 1)
        /// The photo's own pixels are let go before it is shrunk.
        func read() throws -> (raster: Raster, size: PixelSize) {
            let picture = try PhotoReader.picture(
                at: source.url, atLeast: source.size.scaled(by: scale), limits: limits)
            return (try Raster(picture, over: clip.background.colour ?? picture.ground, for: format), picture.size)
        }
        let (raster, size) = try read()
        self = raster
        guard scale < 1 else { return }
        // A little to spare keeps the second resampling from softening what the first has left.
        let roomy = source.size.scaled(by: 1.1 * scale)
        self = try drawn(size: (roomy.width < size.width ? roomy : size).roundedUpToEven, format: format)
    }
}
