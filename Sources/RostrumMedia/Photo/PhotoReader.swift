import Foundation

/// Reads photos as upright sRGB pictures. ``Photo`` keeps their depth and profile.
package enum PhotoReader {
    /// Whether a file starts as a photo does, whatever its name. A file that cannot be opened is not one.
    package static func isPhoto(_ url: URL) -> Bool {
        (try? InputFile(url).prefix(PhotoFormat.signatureLength)).flatMap { PhotoFormat(signature: $0) } != nil
    }

    /// The shown size and the date taken, without decoding.
    package static func info(at url: URL, limits: Limits) throws -> PhotoInfo {
        try Photo(.file(url), limits: limits).info
    }

    /// The photo with its transparency: at full size, or reduced where the codec can, but never below `least`.
    package static func picture(_ input: PhotoInput, atLeast least: PixelSize? = nil, limits: Limits) throws -> Picture
    {
        try Photo(input, limits: limits).raster(atLeast: least).picture()
    }

    /// The same for a file.
    package static func picture(at url: URL, atLeast least: PixelSize? = nil, limits: Limits) throws -> Picture {
        try picture(.file(url), atLeast: least, limits: limits)
    }
}
