import CLittleCMS
import Foundation
import Rostrum
import RostrumMedia

/// Photos for tests, made by ImageMagick and libheif's own encoder so that rostrum is not its own witness.
package enum PhotoFixtures {
    /// Red, green, blue and yellow, in reading order.
    package static let quarters: [[UInt8]] = [
        [200, 40, 40, 255], [40, 180, 60, 255], [40, 60, 200, 255], [230, 210, 50, 255],
    ]

    /// A picture from the colour of each pixel.
    package static func picture(_ width: Int, _ height: Int, colour: (Int, Int) -> [UInt8]) -> Picture {
        let rgba: [UInt8] = (0..<width * height).flatMap { colour($0 % width, $0 / width) }
        return Picture(size: PixelSize(width: width, height: height), rgba: rgba)
    }

    package static let quartered: Picture = picture(96, 64) { quarters[2 * ($1 / 32) + $0 / 48] }

    /// Saves `picture` through ImageMagick, which applies `options`.
    package static func save(_ picture: Picture = quartered, as url: URL, _ options: String = "") throws -> URL {
        let raw = url.appendingPathExtension("rgba")
        try Data(picture.rgba).write(to: raw)
        defer { try? FileManager.default.removeItem(at: raw) }
        return try convert(raw, to: url, options, before: ["-size", "\(picture.size)", "-depth", "8"])
    }

    package static func convert(_ source: URL, to url: URL, _ options: String = "", before: [String] = []) throws -> URL
    {
        let words = options.split(separator: " ").map(String.init)
        guard ["heic", "avif"].contains(url.pathExtension) else {
            try Tool.output(of: ["convert"] + before + [source.path] + words + [url.path])
            return url
        }
        let isDeep = options.contains("bit-depth=16")
        let plain = source.pathExtension == "jpg" ? source : url.appendingPathExtension("png")
        if plain != source { _ = try convert(source, to: plain, options + " -define png:color-type=2", before: before) }
        let flags = (url.pathExtension == "avif" ? ["--avif"] : []) + (isDeep ? ["-b", "10"] : [])
        try Tool.output(of: ["heif-enc", "-q", "90"] + flags + [plain.path, "-o", url.path])
        return url
    }

    /// What ImageMagick says of a file, by one of its format strings.
    package static func identify(_ url: URL, _ format: String) throws -> String {
        String(decoding: try Tool.output(of: ["identify", "-format", format, url.path]), as: UTF8.self)
    }

    /// A JPEG with an EXIF block that gives an orientation, and 2021-03-04 05:06:07.25 at +02:00 as the time taken.
    package static func jpeg(at url: URL, orientation: Int) throws -> URL {
        func word(_ value: Int) -> [UInt8] { [UInt8(value >> 8), UInt8(value & 255)] }
        func entry(_ tag: Int, type: Int, count: Int, _ value: [UInt8]) -> [UInt8] {
            Array([word(tag), word(type), [0, 0], word(count), value].joined())
        }
        let parts: [[UInt8]] = [
            Array("Exif\0\0MM\0*".utf8), [0, 0, 0, 8],
            word(2), entry(0x0112, type: 3, count: 1, [0, UInt8(orientation), 0, 0]),
            entry(0x8769, type: 4, count: 1, [0, 0, 0, 38]), [0, 0, 0, 0],
            word(3), entry(0x9003, type: 2, count: 20, [0, 0, 0, 80]),
            entry(0x9011, type: 2, count: 7, [0, 0, 0, 100]),
            entry(0x9291, type: 2, count: 3, Array("25\0\0".utf8)), [0, 0, 0, 0],
            Array("2021:03:04 05:06:07\0+02:00\0".utf8),
        ]
        let block = Array(parts.joined())
        var bytes = try Data(contentsOf: save(as: url, "-quality 95"))
        bytes.insert(contentsOf: [0xFF, 0xE1] + word(block.count + 2) + block, at: 2)
        try bytes.write(to: url)
        return url
    }

    /// Writes the Display P3 profile.
    package static func displayP3(at url: URL) -> URL {
        let curve = cmsBuildParametricToneCurve(nil, 4, [2.4, 0.947867, 0.052133, 0.077399, 0.04045])
        let primaries = cmsCIExyYTRIPLE(
            Red: cmsCIExyY(x: 0.68, y: 0.32, Y: 1), Green: cmsCIExyY(x: 0.265, y: 0.69, Y: 1),
            Blue: cmsCIExyY(x: 0.15, y: 0.06, Y: 1))
        let profile = cmsCreateRGBProfile([cmsCIExyY(x: 0.3127, y: 0.329, Y: 1)], [primaries], [curve, curve, curve])
        cmsSaveProfileToFile(profile, url.path)
        cmsCloseProfile(profile)
        cmsFreeToneCurve(curve)
        return url
    }

    package static func read(_ url: URL) throws -> Picture { try PhotoReader.picture(at: url, limits: Limits()) }

    package static func colour(of picture: Picture, _ x: Int, _ y: Int) -> [UInt8] {
        let start = 4 * (y * picture.size.width + x)
        return Array(picture.rgba[start..<start + 4])
    }

    /// The colours in the middle of each quarter, in reading order.
    package static func quarters(of picture: Picture) -> [[UInt8]] {
        let (width, height) = (picture.size.width / 4, picture.size.height / 4)
        return [(1, 1), (3, 1), (1, 3), (3, 3)].map { colour(of: picture, $0 * width, $1 * height) }
    }

    /// The largest difference between two lists of colours.
    package static func gap(_ first: [[UInt8]], _ second: [[UInt8]]) -> Int {
        zip(first.joined(), second.joined()).map { abs(Int($0) - Int($1)) }.max() ?? 255
    }
}
