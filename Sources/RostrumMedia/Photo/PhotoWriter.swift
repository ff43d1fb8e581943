import CPhoto
import Foundation

/// Encodes pictures as JPEG, PNG or WebP, by the extension of the file that they are for.
package enum PhotoWriter {
    private enum Format: String {
        case jpeg = "JPEG"
        case png = "PNG"
        case webp = "WebP"

        init(_ url: URL) throws {
            switch url.pathExtension.lowercased() {
            case "jpg", "jpeg": self = .jpeg
            case "png": self = .png
            case "webp": self = .webp
            default:
                throw RostrumError.writing(
                    url, .invalidOption, cause: "its extension names no kind of picture that can be written",
                    remedy: "end the name in .jpg, .png or .webp")
            }
        }

        var longestSide: Int { self == .jpeg ? 65500 : self == .webp ? 16383 : 1_000_000 }
    }

    /// The quality of JPEG and WebP unless another is asked for.
    package static let usualQuality: Int = 90

    /// Whether the extension is that of a picture that can be written.
    package static func canWrite(_ url: URL) -> Bool { (try? Format(url)) != nil }

    /// Refuses, before any work is done, a name or a quality that cannot be written.
    package static func check(_ url: URL, quality: Int = usualQuality, needsAlpha: Bool = false) throws {
        if try Format(url) == .jpeg, needsAlpha {
            throw RostrumError.writing(
                url, .invalidOption, cause: "JPEG cannot be transparent",
                remedy: "end the name in .png or .webp, or choose a background")
        }
        guard (1...100).contains(quality) else {
            throw RostrumError(.invalidOption, "A quality of \(quality) is out of range; give one from 1 to 100.")
        }
    }

    /// The bytes of a file that holds `picture`.
    package static func encode(_ picture: Picture, for url: URL) throws -> Data {
        try encode(Bitmap(picture), for: url)
    }

    /// The bytes of a file that holds as much of `bitmap` as the format can. JPEG shows transparency as white.
    package static func encode(_ bitmap: consuming Bitmap, for url: URL, quality: Int = usualQuality) throws -> Data {
        try check(url, quality: quality)
        let format = try Format(url)
        guard max(bitmap.size.width, bitmap.size.height) <= format.longestSide else {
            throw RostrumError.writing(
                url, .limitExceeded,
                cause:
                    "\(format.rawValue) holds at most \(format.longestSide) pixels a side, and this is \(bitmap.size)",
                remedy: "choose a smaller size or PNG")
        }
        // WebP is always in colour, which a grey profile does not describe.
        if format == .webp, bitmap.isGrey { bitmap.convertToSRGB() }
        if format == .jpeg { bitmap.flatten(over: 1) }
        if format != .png { bitmap = bitmap.narrowed }
        var file = PhotoBuffer()
        let isDone = (bitmap.profile ?? Data()).withPhotoBytes { profile in
            bitmap.withPixels { pixels in
                switch format {
                case .jpeg: photo_encode_jpeg(pixels, profile, Int32(quality), &file)
                case .png: photo_encode_png(pixels, profile, &file)
                case .webp: photo_encode_webp(pixels, profile, Int32(quality), &file)
                }
            }
        }
        guard let data = Data(taking: file), isDone else {
            throw RostrumError.writing(
                url, cause: "the \(format.rawValue) encoder failed", remedy: "choose a smaller size or another format")
        }
        return data
    }
}
