import RostrumMedia

/// The blurred, darker copy of a picture that fills the output around it.
package enum BlurredBackground {
    /// The blur's standard deviation, as a share of the output's longer side.
    package static let sigma: Double = 0.017
    /// What its levels are multiplied by.
    package static let brightness: Double = 0.7

    /// Shrinking and enlarging with a B-spline comes close to a Gaussian of 0.82 small pixels, at almost no cost.
    static func draw(
        _ window: PixelRect, of picture: Raster, sourceSize: PixelSize, size: PixelSize, format: RasterFormat
    )
        throws -> Raster
    {
        let region = window.largestRect(aspect: size.aspect).inFractions(of: sourceSize)
        let small = size.fitting(longSide: Int(0.82 / sigma)).roundedUpToEven
        return try picture.drawn(region, size: small, format: format, filter: .soft).mixed(by: brightness)
            .drawn(size: size, format: format, filter: .soft)
    }
}
