import Foundation
import Rostrum
import Testing

/// Slideshows of real photos, with the learned engine.
@Suite struct SlideshowModelTests {
    @Test func aStandingFigureIsSeenToTheWaistAndTheMoveEndsOnHerWholeHead() async throws {
        let scratch = try Scratch()
        let astronaut = try Samples.url("photos/astronaut.png")
        let tall = scratch["tall.png"]
        try Tool.output(of: ["ffmpeg", "-v", "error", "-i", astronaut.path, "-vf", "pad=512:900:0:60:gray", tall.path])
        let track = try await Studio().slideshow([tall], to: []).tracks[0]
        let head = PixelRect(minX: 155, minY: 85, maxX: 295, maxY: 240)
        let path = Timeline(track).map { $0.layers[0].rects[0] }
        #expect(path.suffix(30).allSatisfy { head.share(inside: $0) > 0.999 })
        #expect(!(0.01...0.999).contains(head.share(inside: path[0])) && path[0].maxY > 500)
        #expect(track.clips[0].windows[0].place == track.size.bounds)
    }

    @Test func aStopNamesAFaceByTheNumberThatDetectGivesIt() async throws {
        let scratch = try Scratch()
        let (astronaut, two) = (try Samples.url("photos/astronaut.png"), scratch["two.png"])
        let graph = "split[a][b];[b]hflip[c];[a][c]hstack"
        try Tool.output(of: ["ffmpeg", "-v", "error", "-i", astronaut.path, "-vf", graph, two.path])
        let studio = Studio()
        var options = DetectOptions(kinds: [])
        options.findsFaces = true
        let faces = try await studio.detect(in: two, options: options).faces
        let slide = Slide(two, stops: [Slide.Stop(.face(1), zoom: 2), Slide.Stop(.face(0), zoom: 2)])
        let keys = try await studio.slideshow(of: [slide], to: []).tracks[0].clips[0].windows[0].keyframes
        for (number, key) in [(1, keys[0]), (0, keys[keys.count - 1])] {
            let face = try #require(faces.first { $0.id == number })
            #expect(face.box.inPixels(of: PixelSize(width: 1024, height: 512)).share(inside: key.rect) > 0.999)
        }
        await #expect(throws: RostrumError.self) {
            try await studio.slideshow(of: [Slide(two, stops: [Slide.Stop(.face(9))])], to: [])
        }
    }

    @Test func onlyTheSharpestOfABurstIsShown() async throws {
        let scratch = try Scratch()
        let (cat, coffee) = try (Samples.url("photos/chelsea.png"), Samples.url("photos/coffee.png"))
        try Tool.output(of: ["ffmpeg", "-v", "error", "-i", cat.path, "-vf", "gblur=sigma=1", scratch["soft.png"].path])
        var options = SlideshowOptions()
        options.skipsSimilarPhotos = true
        let outcome = try await Studio().slideshow([scratch["soft.png"], cat, coffee], to: [], options: options)
        #expect(outcome.tracks[0].clips.map(\.source) == ["chelsea.png", "coffee.png"])
    }
}
