import Foundation
import Rostrum
import RostrumMedia
import Testing

private typealias Make = PhotoFixtures

@Suite struct PhotoReadingTests {
    private let scratch: Scratch

    init() throws { scratch = try Scratch() }

    private static let deep = "-depth 16 -define png:bit-depth=16 -define png:color-type=2"

    @Test(arguments: [
        ("a.jpg", "-quality 95"), ("a.jpg", "-interlace JPEG"), ("a.jpg", "-colorspace CMYK"), ("a.png", ""),
        ("a.png", deep), ("a.png", "-interlace PNG"), ("a.webp", "-quality 95"), ("a.gif", ""), ("a.bmp", ""),
        ("a.bmp", "-alpha off -define bmp:format=bmp3 -type TrueColor"), ("a.tif", "-type TrueColor -compress LZW"),
        ("a.tif", "-type TrueColor -depth 16 -define tiff:endian=msb -define tiff:tile-geometry=64x48"),
        ("a.tif", "-type Palette"), ("a.tif", "-type TrueColor -interlace Plane"),
        ("a.tif", "-alpha off -colorspace CMYK"), ("a.heic", ""), ("a.heic", deep), ("a.avif", ""),
    ])
    func everyFormatGivesTheSameColours(name: String, options: String) throws {
        let url = try Make.save(as: scratch[name], options)
        let picture = try Make.read(url)
        #expect(picture.size == Make.quartered.size)
        #expect(Make.gap(Make.quarters(of: picture), Make.quarters) <= 4)
        #expect(PhotoReader.isPhoto(url))
        #expect(try PhotoReader.picture(.data(Data(contentsOf: url)), limits: Limits()) == picture)
    }

    /// For each EXIF orientation, the stored quarters as they are shown.
    private static let shownQuarters: [[Int]] = [
        [0, 1, 2, 3], [1, 0, 3, 2], [3, 2, 1, 0], [2, 3, 0, 1], [0, 2, 1, 3], [2, 0, 3, 1], [3, 1, 2, 0], [1, 3, 0, 2],
    ]

    @Test(arguments: 1...8)
    func everyFormatIsTurnedUpright(orientation: Int) throws {
        let jpeg = try Make.jpeg(at: scratch["a.jpg"], orientation: orientation)
        var files = [jpeg] + (try ["a.png", "a.webp", "a.tif"].map { try Make.convert(jpeg, to: scratch[$0]) })
        files.append(try Make.convert(jpeg, to: scratch["planes.tif"], "-interlace Plane -compress None"))
        let size = orientation > 4 ? PixelSize(width: 64, height: 96) : PixelSize(width: 96, height: 64)
        let expected = Self.shownQuarters[orientation - 1].map { Make.quarters[$0] }
        for url in files {
            #expect(try PhotoReader.info(at: url, limits: Limits()).size == size, "\(url.lastPathComponent)")
            #expect(Make.gap(Make.quarters(of: try Make.read(url)), expected) <= 8, "\(url.lastPathComponent)")
        }
    }

    @Test(arguments: ["b.jpg", "b.png", "b.webp", "b.heic"])
    func theDateTakenAllowsForItsZone(name: String) throws {
        let url = try Make.convert(Make.jpeg(at: scratch["a.jpg"], orientation: 1), to: scratch[name])
        #expect(try PhotoReader.info(at: url, limits: Limits()).dateTaken?.timeIntervalSince1970 == 1_614_827_167.25)
    }

    @Test(arguments: ["a.jpg", "a.png", "a.webp", "a.tif", "a.heic"])
    func displayP3ReadsAsTheSameColoursInSRGB(name: String) throws {
        // The quarters' colours by the published matrix from sRGB to Display P3.
        let inP3: [[UInt8]] = [[184, 56, 49, 255], [88, 177, 77, 255], [44, 59, 193, 255], [227, 211, 85, 255]]
        let wide = Make.picture(96, 64) { inP3[2 * ($1 / 32) + $0 / 48] }
        let options = "-quality 100 -profile \(Make.displayP3(at: scratch["p3.icc"]).path)"
        let picture = try Make.read(Make.save(wide, as: scratch[name], options))
        #expect(Make.gap(Make.quarters(of: picture), Make.quarters) <= 3)
    }

    @Test func aLinearPNGIsNotShownDark() throws {
        let url = try Make.save(as: scratch["a.png"], "-colorspace RGB \(Self.deep)")
        #expect(Make.gap(Make.quarters(of: try Make.read(url)), Make.quarters) <= 2)
    }

    @Test(arguments: ["a.jpg", "a.png", "a.tif"])
    func greyIsRepeated(name: String) throws {
        let grey = Make.picture(16, 16) { _, _ in [90, 90, 90, 255] }
        let picture = try Make.read(Make.save(grey, as: scratch[name], "-type Grayscale"))
        #expect(Make.gap([Make.colour(of: picture, 8, 8)], [[90, 90, 90, 255]]) <= 1)
    }

    @Test(arguments: [
        ("a.png", ""), ("a.webp", "-define webp:lossless=true"), ("a.tif", "-type TrueColorAlpha"),
        ("a.tif", "-type TrueColorAlpha -define tiff:alpha=associated"), ("a.bmp", ""),
    ])
    func alphaIsStraight(name: String, options: String) throws {
        let veil = Make.picture(16, 16) { _, _ in [200, 100, 50, 128] }
        let picture = try Make.read(Make.save(veil, as: scratch[name], options))
        #expect(Make.gap([Make.colour(of: picture, 8, 8)], [[200, 100, 50, 128]]) <= 2)
    }

    @Test(arguments: [(8, 12, 8), (8, 13, 16), (17, 2, 32), (33, 2, 64), (500, 500, 64)])
    func aJPEGIsDecodedNoLargerThanNeeded(width: Int, height: Int, decodedWidth: Int) throws {
        let url = try Make.jpeg(at: scratch["a.jpg"], orientation: 6)
        let picture = try PhotoReader.picture(
            at: url, atLeast: PixelSize(width: width, height: height), limits: Limits())
        #expect(picture.size == PixelSize(width: decodedWidth, height: decodedWidth * 3 / 2))
    }

    @Test(arguments: ["a.jpg", "a.png", "a.webp", "a.tif", "a.gif", "a.bmp", "a.heic"])
    func limitsRefuseFromTheHeader(name: String) throws {
        let url = try Make.save(as: scratch[name])
        var limits = Limits()
        limits.photoPixels = 96 * 64 - 1
        #expect(#expect(throws: RostrumError.self) { try Photo(.file(url), limits: limits) }?.kind == .limitExceeded)
    }

    @Test(arguments: ["a.jpg", "a.png", "a.webp", "a.tif", "a.gif", "a.bmp", "a.heic"])
    func aPhotoThatIsCutShortIsRefused(name: String) throws {
        var random = SeededRandom(seed: 1)
        let noise = Make.picture(96, 64) { _, _ in [.random(in: 0...255, using: &random), 0, 0, 255] }
        let whole = try Data(contentsOf: Make.save(noise, as: scratch[name]))
        try whole.prefix(whole.count * 2 / 3).write(to: scratch[name])
        let error = #expect(throws: RostrumError.self) { try Make.read(scratch[name]) }
        #expect(error?.description.contains("damaged or cut short") == true)
    }

    @Test func aJPEGThatLacksOnlyItsEndMarkerIsRead() throws {
        let whole = try Data(contentsOf: Make.save(as: scratch["a.jpg"]))
        #expect(try PhotoReader.picture(.data(whole.dropLast(2)), limits: Limits()) == Make.read(scratch["a.jpg"]))
    }

    @Test func otherFilesAreNotPhotos() throws {
        try Data("BMW owners' club\n".utf8).write(to: scratch["text.jpg"])
        let video = try scratch.make("clip.mp4", ffmpeg: "-f lavfi -i color=s=32x32:d=0.1 -preset ultrafast")
        for url in [scratch["text.jpg"], video, scratch["missing.jpg"], scratch.url] {
            #expect(!PhotoReader.isPhoto(url))
            #expect(#expect(throws: RostrumError.self) { try Make.read(url) }?.file == url)
        }
    }

    /// `ROSTRUM_DAMAGED_PHOTOS` sets how many copies of each format are tried.
    @Test(arguments: ["a.jpg", "b.jpg", "a.png", "a.webp", "a.tif", "b.tif", "a.gif", "a.bmp", "a.heic", "a.avif"])
    func damagedPhotosAreReadWholeOrRefused(name: String) throws {
        let source = try Make.jpeg(at: scratch["source.jpg"], orientation: 6)
        let profile = "-profile \(Make.displayP3(at: scratch["p3.icc"]).path)"
        let options = ["b.jpg": "-interlace JPEG", "b.tif": "-type Palette -compress LZW"][name] ?? profile
        let whole = try Data(contentsOf: Make.convert(source, to: scratch[name], options))
        var limits = Limits()
        limits.photoPixels = 1 << 20
        for seed in 0..<(ProcessInfo.processInfo.environment["ROSTRUM_DAMAGED_PHOTOS"].flatMap { Int($0) } ?? 12) {
            var (random, bytes) = (SeededRandom(seed: seed), whole)
            let reach = seed % 2 == 0 ? bytes.count : min(bytes.count, 400)
            for _ in 0...seed % 7 {
                bytes[.random(in: 0..<reach, using: &random)] = .random(in: 0...255, using: &random)
            }
            if seed % 5 == 4 { bytes = bytes.prefix(.random(in: 0..<bytes.count, using: &random)) }
            do {
                let photo = try Photo(.data(bytes), limits: limits)
                let picture = try photo.raster().picture()
                #expect(picture.size == photo.info.size)
            } catch let error as RostrumError {
                #expect(error.description.hasPrefix("Cannot read the photo: "))
            }
        }
    }
}
