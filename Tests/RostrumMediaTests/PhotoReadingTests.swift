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

    @Test(arguments: ["", "-depth 16", "-interlace Plane"])
    func anUnspecifiedExtraSampleIsNotTransparency(options: String) throws {
        let veil = Make.picture(16, 16) { _, _ in [200, 100, 50, 10] }
        let url = try Make.save(
            veil, as: scratch["a.tif"], "-type TrueColorAlpha -define tiff:alpha=unspecified \(options)")
        #expect(Make.colour(of: try Make.read(url), 8, 8) == [200, 100, 50, 255])
    }

    /// Display P3 by its published matrix, linear light, PQ at 10 nits of a 203 nit white, and narrow range.
    @Test(
        arguments: [
            ([12, 13, 0, 1], [184, 56, 49], [200, 40, 40]), ([1, 8, 0, 1], [55, 55, 55], [128, 128, 128]),
            ([9, 16, 0, 1], [76, 76, 76], [62, 62, 62]), ([1, 13, 0, 0], [235, 16, 16], [255, 0, 0]),
        ] as [([UInt8], [UInt8], [UInt8])])
    func codePointsInAPNGAreObeyed(codes: [UInt8], stored: [UInt8], shown: [UInt8]) throws {
        let plain = Make.picture(16, 16) { _, _ in stored + [255] }
        var bytes = try Data(contentsOf: Make.save(plain, as: scratch["a.png"], "-define png:color-type=2"))
        let chunk = Array("cICP".utf8) + codes
        let sum = ~chunk.reduce(UInt32.max) { sum, byte in
            (0..<8).reduce(sum ^ UInt32(byte)) { sum, _ in sum >> 1 ^ (sum & 1) * 0xEDB8_8320 }
        }
        bytes.insert(contentsOf: [0, 0, 0, 4] + chunk + withUnsafeBytes(of: sum.bigEndian, Array.init), at: 33)
        let picture = try PhotoReader.picture(.data(bytes), limits: Limits())
        #expect(Make.gap([Make.colour(of: picture, 8, 8)], [shown + [255]]) <= 3)
    }

    @Test func aHEICWhoseEXIFBelongsToTwoPicturesOpensWithItsDate() throws {
        let url = try Make.convert(Make.jpeg(at: scratch["a.jpg"], orientation: 1), to: scratch["a.heic"])
        var bytes = try Data(contentsOf: url)
        func place(_ type: String) throws -> Int { try #require(bytes.firstRange(of: Data(type.utf8))).lowerBound }
        // The tie gains an end, and the list of brands gives up the room so that the pictures stay where they are.
        let (tie, references, meta) = (try place("cdsc"), try place("iref"), try place("meta"))
        bytes[tie + 7] = 3
        bytes.insert(contentsOf: [0, 90, 0, 91], at: tie + 8)
        for box in [tie, references, meta] {
            let size = Int(bytes[box - 2]) << 8 + Int(bytes[box - 1]) + 4
            (bytes[box - 2], bytes[box - 1]) = (UInt8(size >> 8), UInt8(size & 255))
        }
        let spare = try #require(
            stride(from: 16, to: Int(bytes[3]), by: 4).first { !bytes[$0...].starts(with: "heic".utf8) })
        bytes.removeSubrange(spare..<spare + 4)
        bytes[3] -= 4
        let photo = try Photo(.data(bytes), limits: Limits())
        #expect(photo.info.dateTaken?.timeIntervalSince1970 == 1_614_827_167.25)
        #expect(try photo.raster().picture() == Make.read(url))
    }

    @Test(arguments: ["gif", "tif", "webp"])
    func furtherFramesAndPagesAreKnownOf(ending: String) throws {
        let one = try Make.save(as: scratch["one." + ending])
        let two = try Make.save(as: scratch["two." + ending], "( +clone -flop )")
        #expect(
            try [one, two].map { try PhotoReader.info(at: $0, limits: Limits()).hasMorePictures } == [false, true])
    }

    @Test func aPhotoThatIsCutShortAfterItIsOpenedIsAnError() throws {
        let photo = try Photo(.file(Make.save(as: scratch["a.bmp"])), limits: Limits())
        truncate(scratch["a.bmp"].path, 100)
        #expect(refusal { try photo.raster() }?.description.contains("changed") == true)
    }

    @Test func aLinearPNGIsNotShownDark() throws {
        let url = try Make.save(as: scratch["a.png"], "-colorspace RGB -define png:exclude-chunk=all \(Self.deep)")
        // ImageMagick 7 writes no gamma, so a chunk that says 1.0 is put in after the header.
        let gamma: [UInt8] = [0, 0, 0, 4, 0x67, 0x41, 0x4D, 0x41, 0, 0x01, 0x86, 0xA0, 0x31, 0xE8, 0x96, 0x5F]
        var bytes = try Data(contentsOf: url)
        bytes.insert(contentsOf: gamma, at: 33)
        try bytes.write(to: url)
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
        ("a.bmp", ""),
    ])
    func alphaIsStraight(name: String, options: String) throws {
        let veil = Make.picture(16, 16) { _, _ in [200, 100, 50, 128] }
        let picture = try Make.read(Make.save(veil, as: scratch[name], options))
        #expect(Make.gap([Make.colour(of: picture, 8, 8)], [[200, 100, 50, 128]]) <= 2)
    }

    /// ImageMagick's versions differ on associated alpha, so colours that are multiplied already are relabelled.
    @Test func associatedAlphaIsMadeStraight() throws {
        let veil = Make.picture(16, 16) { _, _ in [100, 50, 25, 128] }
        let options = "-type TrueColorAlpha -define tiff:endian=lsb -define tiff:alpha=unassociated"
        let url = try Make.save(veil, as: scratch["a.tif"], options)
        var bytes = try Data(contentsOf: url)
        let extraSamples = try #require(bytes.range(of: Data([0x52, 1, 3, 0, 1, 0, 0, 0, 2])))
        bytes[extraSamples.upperBound - 1] = 1
        try bytes.write(to: url)
        let picture = try Make.read(url)
        #expect(Make.gap([Make.colour(of: picture, 8, 8)], [[200, 100, 50, 128]]) <= 2)
    }

    @Test(arguments: [(8, 12, 8), (8, 13, 16), (17, 2, 32), (33, 2, 64), (500, 500, 64)])
    func aJPEGIsDecodedNoLargerThanNeeded(width: Int, height: Int, decodedWidth: Int) throws {
        let url = try Make.jpeg(at: scratch["a.jpg"], orientation: 6)
        let picture = try PhotoReader.picture(
            at: url, atLeast: PixelSize(width: width, height: height), limits: Limits())
        #expect(picture.size == PixelSize(width: decodedWidth, height: decodedWidth * 3 / 2))
    }

    @Test func aLargeJPEGIsDecodedAtFiveOrSixEighthsToo() throws {
        let url = try scratch.make("a.jpg", ffmpeg: "-f lavfi -i color=white:3602x2402 -frames:v 1")
        for (least, size) in [
            (2000, PixelSize(width: 2252, height: 1502)), (2500, PixelSize(width: 2702, height: 1802)),
        ] {
            let picture = try PhotoReader.picture(
                at: url, atLeast: PixelSize(width: least, height: 1), limits: Limits())
            #expect(picture.size == size && picture.rgba.suffix(4).allSatisfy { $0 > 250 })
        }
    }

    @Test(arguments: ["a.jpg", "a.png", "a.webp", "a.tif", "a.gif", "a.bmp", "a.heic"])
    func limitsRefuseFromTheHeader(name: String) throws {
        let url = try Make.save(as: scratch[name])
        var limits = Limits()
        limits.photoPixels = 96 * 64 - 1
        #expect(refusal { try Photo(.file(url), limits: limits) }?.kind == .limitExceeded)
    }

    @Test(arguments: ["a.jpg", "a.png", "a.webp", "a.tif", "a.gif", "a.bmp", "a.heic"])
    func aPhotoThatIsCutShortIsRefused(name: String) throws {
        var random = SeededRandom(seed: 1)
        let noise = Make.picture(96, 64) { _, _ in [.random(in: 0...255, using: &random), 0, 0, 255] }
        let whole = try Data(contentsOf: Make.save(noise, as: scratch[name]))
        try whole.prefix(whole.count * 2 / 3).write(to: scratch[name])
        let error = refusal { try Make.read(scratch[name]) }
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
            #expect(refusal { try Make.read(url) }?.file == url)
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
