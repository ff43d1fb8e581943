import CPhoto
import Foundation

/// A photo file whose header has been read and found to be within the limits.
struct EncodedPhoto: Sendable {
    let info: PhotoInfo
    private let input: PhotoInput
    /// Gives the bytes again. A file's are read afresh, since it may change while a mapping of it is decoded.
    private let load: @Sendable () throws -> Data
    private let format: PhotoFormat
    let profile: Data?
    private let isDeep, isGrey, hasAlpha, isPremultiplied: Bool

    /// No codec takes a longer side, and it keeps the length of a row within 32 bits.
    private static let longestSide: Int64 = 1_000_000

    init(_ data: Data, from input: PhotoInput, limits: Limits) throws {
        guard !data.isEmpty else { throw input.failure(cause: "it is empty", remedy: "copy it again") }
        guard let format = PhotoFormat(signature: data) else {
            throw input.failure(
                cause: "it is not a photo of a known kind",
                remedy: "give a JPEG, PNG, WebP, TIFF, GIF, BMP, HEIC or AVIF")
        }
        let stamp = input.url.flatMap(FileStamp.init)
        var header = PhotoHeader()
        let status = format.decodable(data).withPhotoBytes { format.decoder.read_header($0, &header) }
        let (embedded, block) = (Data(taking: header.profile), Data(taking: header.exif))
        try Self.check(status == .done && min(header.width, header.height) < 1 ? .damaged : status, format, input)
        guard max(header.width, header.height) <= Self.longestSide, header.width * header.height <= limits.photoPixels
        else {
            throw input.failure(
                .limitExceeded,
                cause: "at \(header.width)x\(header.height) it is past the limit of \(limits.photoPixels) pixels "
                    + "and \(Self.longestSide) a side", remedy: "shrink it first")
        }
        let exif = Exif(format == .tiff ? data : block ?? Data())
        let stated = header.orientation > 0 ? Int(header.orientation) : exif.orientation ?? 1
        let orientation = (1...8).contains(stated) ? stated : 1
        let stored = PixelSize(width: Int(header.width), height: Int(header.height))
        info = PhotoInfo(
            size: stored.shown(orientation: orientation), dateTaken: exif.dateTaken,
            secondsAheadOfUTC: exif.secondsAheadOfUTC, format: format, orientation: orientation,
            isCMYK: header.is_cmyk, hasMorePictures: header.has_more_pictures)
        (self.input, self.format) = (input, format)
        if let stamp {
            load = {
                let bytes = Result { try InputFile(stamp.url).prefix(stamp.size) }
                try stamp.check()
                return Data(try bytes.get())
            }
        } else {
            load = { data }
        }
        (isDeep, isGrey) = (header.depth == 16, header.is_grey)
        (hasAlpha, isPremultiplied) = (header.has_alpha, header.is_premultiplied)
        let tags = exif.isAdobeRGB && format == .jpeg ? StatedColours.adobeRGB : StatedColours(header)
        profile = embedded ?? tags.profile(isGrey: isGrey)
    }

    /// The smallest size that the codec can decode to without going below `least`.
    func decodedSize(atLeast least: PixelSize?) -> PixelSize {
        guard let least, format == .jpeg else { return info.size }
        // Scales that are no power of two are slower to decode, and pay only where they save much memory.
        let scales: [Int] = info.size.area > 8_000_000 ? [1, 2, 4, 5, 6] : [1, 2, 4]
        let reduced: [PixelSize] = scales.map { eighths in
            PixelSize(width: (info.size.width * eighths + 7) / 8, height: (info.size.height * eighths + 7) / 8)
        }
        return reduced.first { $0.width >= least.width && $0.height >= least.height } ?? info.size
    }

    func decode(atLeast least: PixelSize?) throws -> Bitmap {
        let (orientation, isCMYK) = (info.orientation, info.isCMYK)
        var bitmap = Bitmap(size: decodedSize(atLeast: least).shown(orientation: orientation), isDeep: isDeep)
        (bitmap.isGrey, bitmap.hasAlpha) = (isGrey, hasAlpha)
        let status = try format.decodable(load()).withPhotoBytes { file in
            bitmap.fill { format.decoder.decode(file, $0) }
        }
        try Self.check(status, format, input)
        let model: ColourProfile.Model = isCMYK ? .cmyk : isGrey ? .grey : .rgb
        if let profile, ColourProfile(profile, model: model) != nil { bitmap.profile = profile }
        if isCMYK { bitmap.convertFromCMYK() }
        bitmap.hasAlpha = hasAlpha && !bitmap.isOpaque
        if isPremultiplied, bitmap.hasAlpha { bitmap.unpremultiply() }
        return bitmap.upright(orientation: orientation)
    }

    private static func check(_ status: PhotoStatus, _ format: PhotoFormat, _ input: PhotoInput) throws {
        switch status {
        case .done: return
        case .damaged:
            throw input.failure(
                cause: "its \(format.rawValue) data is damaged or cut short", remedy: "copy or export it again")
        case .unsupported:
            throw input.failure(
                cause: "it is a kind of \(format.rawValue) that cannot be decoded here",
                remedy: "export it as an ordinary JPEG or PNG")
        case .cameraRaw:
            throw input.failure(cause: "it is a camera's raw file", remedy: "develop it to JPEG or TIFF first")
        }
    }
}
