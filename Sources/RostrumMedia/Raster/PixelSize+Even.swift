extension PixelSize {
    /// The nearest size, no smaller, that subsampled chroma can cover.
    package var roundedUpToEven: PixelSize { PixelSize(width: width + width % 2, height: height + height % 2) }
}
