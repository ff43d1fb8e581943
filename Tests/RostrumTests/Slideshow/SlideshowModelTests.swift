import Foundation
import Rostrum
import Testing

/// Slideshows of real photos, with the learned engine.
@Suite struct SlideshowModelTests {
    @Test func aStandingFigureKeepsHerWholeHeadInAWideFilm() async throws {
        let scratch = try Scratch()
        let astronaut = try Samples.url("photos/astronaut.png")
        let tall = scratch["tall.png"]
        try Tool.output(of: ["ffmpeg", "-v", "error", "-i", astronaut.path, "-vf", "pad=512:900:0:60:gray", tall.path])
        let track = try await Studio().slideshow([tall], to: []).tracks[0]
        let head = PixelRect(minX: 155, minY: 85, maxX: 295, maxY: 240)
        #expect(Timeline(track).allSatisfy { head.share(inside: $0.layers[0].rects[0]) > 0.999 })
        #expect(track.clips[0].windows[0].place == track.size.bounds)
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
