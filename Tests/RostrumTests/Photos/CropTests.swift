import Foundation
import Rostrum
import RostrumMedia
import Testing

private typealias Make = PhotoFixtures

@Suite struct CropTests {
    private let scratch: Scratch
    private let classic: Studio

    init() throws {
        scratch = try Scratch()
        var configuration = Studio.Configuration()
        configuration.engine = .classic
        classic = Studio(configuration)
    }

    /// A red disc right of the middle, on whatever `ground` gives.
    private func disc(ground: (Int, Int) -> [UInt8] = { _, _ in [90, 110, 100, 255] }) -> Picture {
        Make.picture(160, 80) { x, y in hypot(Double(x - 120), Double(y - 40)) < 14 ? [240, 30, 30, 255] : ground(x, y)
        }
    }

    @Test func aWideCropOfAPortraitKeepsTheHead() async throws {
        let crop = try await Studio().crop(Samples.url("photos/astronaut.png"), shape: .aspect(AspectRatio(2, 1)))
        #expect(PixelRect(x: 160, y: 25, width: 130, height: 155).share(inside: crop.window) == 1)
    }

    @Test(arguments: ["photos/coffee.png", "photos/rocket.jpg"], [Saliency.Kind.attention, .objectness])
    func withNoShapeTheWindowIsTheBoxThatSaliencyGives(name: String, kind: Saliency.Kind) async throws {
        var (cropping, looking) = (CropOptions(), SaliencyOptions())
        (cropping.kind, looking.kind) = (kind, kind)
        let crop = try await Studio().crop(Samples.url(name), options: cropping)
        let box = try #require(await Studio().saliency(of: Samples.url(name), options: looking).union)
        #expect(crop.window.overlap(with: box.inPixels(of: crop.sourceSize)) > 0.97)
    }

    @Test func theWindowDoesNotDependOnTheOutputsSize() async throws {
        let photo = try Make.save(disc(), as: scratch["a.jpg"], "-resize 1600%")
        let outputs = [(scratch["small.webp"], 32), (scratch["large.jpg"], 1000)]
        for (url, side) in outputs {
            let crop = try await classic.crop(photo, to: url, shape: .size(width: side, height: side))
            #expect(try await classic.crop(photo, shape: .aspect(.square)).window == crop.window)
            #expect(crop.window.x > 900)
            #expect(try Make.identify(url, "%wx%h") == "\(side)x\(side)")
        }
    }

    @Test func hiddenPixelsCountForNothing() async throws {
        let plain = disc { _, _ in [0, 0, 0, 0] }
        let lure = disc { x, y in [x < 50 && (x / 8 + y / 8) % 2 == 0 ? 255 : 0, 0, 0, 0] }
        let window = try await classic.crop(.picture(lure), shape: .aspect(.portrait)).window
        #expect(try await classic.crop(.picture(plain), shape: .aspect(.portrait)).window == window)
        #expect(abs(window.midX - 120) < 10)
    }

    @Test func aBlankPictureGetsACentreCrop() async throws {
        let blank = Make.picture(200, 100) { _, _ in [20, 90, 200, 255] }
        let crops = try await Studio().crop(.picture(blank), shapes: [.aspect(.square), .automatic])
        #expect(crops.map(\.window) == [PixelRect(x: 50, y: 0, width: 100, height: 100), blank.size.bounds])
    }

    @Test func anUnscaledCropKeepsDepthProfileAndEverySample() async throws {
        let profile = Make.displayP3(at: scratch["p3.icc"])
        let options = "-depth 16 -blur 0x2 -define png:bit-depth=16 -profile \(profile.path)"
        let photo = try Make.save(disc { x, _ in [90, 110, 100, UInt8(90 + x)] }, as: scratch["a.png"], options)
        let window = try await classic.crop(photo, to: scratch["b.png"], shape: .aspect(.square)).window
        let cut = try Make.convert(photo, to: scratch["c.png"], "-crop 80x80+\(Int(window.x))+0 +repage")
        #expect(try Make.identify(scratch["b.png"], "%z %#") == Make.identify(cut, "16 %#"))
        for name in ["d.png", "d.jpg", "d.webp"] {
            try await classic.crop(photo, to: scratch[name], shape: .size(width: 30, height: 30))
            #expect(
                try Data(contentsOf: Make.convert(scratch[name], to: scratch["d.icc"])) == Data(contentsOf: profile))
        }
    }

    @Test func transparencyIsWhiteInAJPEG() async throws {
        let photo = PhotoInput.picture(disc { _, _ in [0, 0, 0, 0] })
        try await classic.crop(photo, to: scratch["a.jpg"], shape: .aspect(.square))
        #expect(Make.gap([Make.colour(of: try Make.read(scratch["a.jpg"]), 2, 2)], [[255, 255, 255, 255]]) <= 1)
    }

    @Test func aRefusalLeavesNothingBehind() async throws {
        let photo = try Make.save(as: scratch["a.png"])
        var (overwriting, padded) = (CropOptions(), CropOptions())
        (overwriting.overwrite, padded.padding) = (true, .nan)
        let cases: [(String, OutputShape, CropOptions, RostrumError.Kind)] = [
            ("b.gif", .automatic, overwriting, .invalidOption), ("a.png", .automatic, overwriting, .unwritableOutput),
            ("b.png", .automatic, padded, .invalidOption),
            ("b.webp", .size(width: 17000, height: 170), overwriting, .limitExceeded),
        ]
        for (name, shape, options, kind) in cases {
            let error = await refusal {
                try await classic.crop(photo, to: scratch[name], shape: shape, options: options)
            }
            #expect(error?.kind == kind)
        }
        #expect(scratch.contents == ["a.png"])
    }

    @Test func aVideoGivesASharpFrameThatIsNotAFade() async throws {
        let filters = "gblur=sigma=3:enable='not(between(t,1.5,2))',fade=in:d=0.8"
        let video = try scratch.make(
            "a.mp4", ffmpeg: "-f lavfi -i testsrc2=s=128x72:r=4:d=3 -vf \(filters) -preset ultrafast")
        let crop = try await classic.crop(video, to: scratch["a.jpg"], shape: .aspect(.square))
        #expect((1.5...2).contains(try #require(crop.time)))
        #expect(try Make.identify(scratch["a.jpg"], "%wx%h") == "72x72")
    }

    @Test func aVideosBarsStayOutOfTheCrop() async throws {
        let video = try scratch.make(
            "a.mp4", ffmpeg: "-f lavfi -i testsrc2=s=128x48:r=2:d=1 -vf pad=128:96:0:24 -preset ultrafast")
        let crop = try await classic.crop(video, shape: .aspect(.square))
        #expect(crop.sourceSize == PixelSize(width: 128, height: 96))
        #expect(crop.window.y >= 24 && crop.window.maxY <= 72 && crop.window.height >= 44)
    }

    @Test func aDamagedPhotoIsNotCalledAVideo() async throws {
        try Data("hello".utf8).write(to: scratch["a.jpg"])
        let error = await refusal { try await classic.crop(scratch["a.jpg"]) }
        #expect(error?.description.contains("not a photo") == true)
    }
}
