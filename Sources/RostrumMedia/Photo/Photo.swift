import Foundation

/// What a photo's header says.
package struct PhotoInfo: Hashable, Sendable {
    /// Its size as a viewer sees it.
    package fileprivate(set) var size: PixelSize
    /// When it was taken. A time with no zone is read as UTC.
    package var dateTaken: Date?
    /// The zone in which it was taken, if it says.
    package var secondsAheadOfUTC: Double?
    /// The kind of file, or `nil` for pixels in memory.
    package var format: PhotoFormat?
    /// How the stored pixels are turned for viewing, from 1 (not at all) to 8, as in EXIF.
    package var orientation: Int = 1
    package var isCMYK: Bool = false
    /// Whether it is an animation or has several pages, of which only the first is read.
    package var hasMorePictures: Bool = false
}

/// A photo that has been opened and is within the limits, ready to be decoded at any size.
package struct Photo: Sendable {
    private enum Pixels {
        case encoded(EncodedPhoto)
        case decoded(Picture)
    }

    private let pixels: Pixels
    private var interest: RegionOfInterest?

    package init(_ input: PhotoInput, limits: Limits) throws {
        switch input.content {
        case .file(let url): pixels = .encoded(try EncodedPhoto(InputFile(url).mapped(), from: input, limits: limits))
        case .data(let data): pixels = .encoded(try EncodedPhoto(data, from: input, limits: limits))
        case .picture(let picture): pixels = .decoded(picture)
        }
    }

    /// The photo as if `region` of the whole picture were all of it.
    package func showing(_ region: FractionRect) throws -> Photo {
        var photo = self
        photo.interest = region == .whole ? nil : try RegionOfInterest(region, of: wholeInfo.size)
        return photo
    }

    /// Where what it shows lies in the whole picture.
    package var region: FractionRect { interest?.box ?? .whole }

    package var info: PhotoInfo {
        var info = wholeInfo
        if let interest { info.size = interest.size }
        return info
    }

    private var wholeInfo: PhotoInfo {
        switch pixels {
        case .encoded(let photo): photo.info
        case .decoded(let picture): PhotoInfo(size: picture.size)
        }
    }

    /// Whether a program that ignores colour profiles would still show its colours rightly.
    package var looksLikeSRGB: Bool {
        guard case .encoded(let photo) = pixels, let profile = photo.profile else { return true }
        let samples: [UInt8] = [200, 60, 60, 255, 60, 200, 60, 255, 60, 60, 200, 255, 128, 128, 128, 255]
        var bitmap = Bitmap(Picture(size: PixelSize(width: 4, height: 1), rgba: samples))
        bitmap.profile = profile
        return zip(bitmap.picture().rgba, samples).allSatisfy { abs(Int($0) - Int($1)) <= 3 }
    }

    /// The upright pixels: at full size, or reduced where the codec can do that without going below `least`.
    package func raster(atLeast least: PixelSize? = nil) throws -> Bitmap {
        guard let interest else { return try wholeRaster(atLeast: least) }
        let scale = least.map {
            max($0.bounds.width / interest.size.bounds.width, $0.bounds.height / interest.size.bounds.height)
        }
        let whole = try wholeRaster(atLeast: scale.map { interest.wholeSize.scaled(by: min(1, $0)) })
        let size = interest.size.scaled(by: whole.size.bounds.width / interest.wholeSize.bounds.width)
        return try whole.resized(to: size, region: interest.box)
    }

    private func wholeRaster(atLeast least: PixelSize?) throws -> Bitmap {
        switch pixels {
        case .encoded(let photo): try photo.decode(atLeast: least)
        case .decoded(let picture): Bitmap(picture)
        }
    }
}

extension Bitmap {
    /// What an engine should see: sRGB at exactly `size`, with transparency shown as plain grey.
    package func analysisPicture(size: PixelSize, region: FractionRect = .whole) throws -> Picture {
        var small = try resized(to: size, region: region, sharp: false)
        small.convertToSRGB()
        small.flatten(over: 0.5)
        return small.picture()
    }
}
