import Foundation
import Rostrum
import RostrumCamera
import Testing

@Suite(.serialized) struct ReviewSlideTests {
    private let fixture: ReviewFixture

    init() throws { fixture = try ReviewFixture() }

    /// Three seconds: a photo, a video of two shots and a photo with a caption, under a title.
    private func openFilm(_ body: (Track, ReviewBrowser) throws -> Void) throws {
        var track = try fixture.slideshow()
        let shots = ReviewFixture.threeShots(of: try fixture.video())
        track.sources += shots.sources
        track.clips.insert(contentsOf: shots.clips[..<2], at: 1)
        (track.clips[0].span, track.clips[3].span) = (.seconds(0.8), .seconds(0.8))
        (track.clips[1].dissolve, track.clips[3].dissolve) = (0.2, 0.4)
        track.texts = [
            Track.Text("Title", span: 0..<1, place: PixelRect(x: 0, y: 0, width: 90, height: 40)),
            Track.Text("Blue", span: 0.2..<0.8, source: "blue.png"),
        ]
        try fixture.write(track)
        try fixture.browse { try body(track, $0) }
    }

    private func joins(of track: Track) -> [[Double]] { track.clips.map { [$0.fadeIn, $0.dissolve, $0.fadeOut] } }

    @Test func aSlideMovesWholeAndTheTransitionsStayInTheirPlaces() throws {
        try openFilm { track, browser in
            try browser.dragTimeline(.shots, from: 2.85, to: 0.2)
            let dragged = try fixture.saved(from: browser)
            #expect(dragged.clips.map(\.source) == ["blue.png", "red.png", "clip", "clip"])
            #expect(joins(of: dragged) == [[0.4, 0, 0], [0, 0.2, 0], [0, 0.4, 0], [0, 0, 0.4]])
            #expect(dragged.texts == track.texts && dragged.duration == track.duration)

            try browser.press("Shift+ArrowDown", "Shift+ArrowDown")
            #expect(try fixture.saved(from: browser) == track)
        }
    }

    @Test func aRemovedPhotoTakesItsFileAndItsCaptionWithIt() throws {
        try openFilm { track, browser in
            try browser.press("End", "Shift+Delete")
            let shorter = try fixture.saved(from: browser)
            #expect(shorter.sources.map(\.id) == ["red.png", "clip"] && shorter.texts.map(\.text) == ["Title"])
            #expect(joins(of: shorter) == [[0.4, 0, 0], [0, 0.2, 0], [0, 0, 0.4]])

            try browser.press("Shift+Delete", "Shift+Delete")
            #expect(try joins(of: fixture.saved(from: browser)) == [[0.4, 0, 0.4]], "The last one stays.")
            try browser.press("Control+z", "Control+z")
            #expect(try fixture.saved(from: browser) == track)
        }
    }

    @Test func clicksAddStopsThatTheCameraRestsOnInTurn() throws {
        var track = try fixture.slideshow()
        track.texts = [Track.Text("Red", span: 0..<2, source: "red.png")]
        try fixture.write(track)
        try fixture.browse { browser in
            func rests() throws -> [Double] {
                let keys = try fixture.saved(from: browser).clips[0].windows[0].keyframes
                return zip(keys, keys.dropFirst()).filter { $0.rect == $1.rect && $1.time - $0.time > 0.99 }
                    .map { ($0.0.rect.midX / 10).rounded() * 10 }
            }
            try browser.press("p")
            for x in [60.0, 260, 160] { try browser.clickSource(x: x, y: 90) }
            #expect(try rests() == [60, 260, 160])
            let saved = try fixture.saved(from: browser)
            #expect(saved.clips[0].span == .seconds(6.7) && saved.texts[0].span == 0..<6.7)
            #expect(saved.clips[1] == track.clips[1])
            let window = saved.clips[0].windows[0]
            #expect(window.rect(at: 1.95, in: ReviewFixture.size).width > 1.2 * window.keyframes[0].rect.width)

            try browser.clickSource(x: 260, y: 90)
            #expect(try rests() == [60, 160])
        }
    }

    @Test func thePageFramesByTheCamerasNumbers() throws {
        try fixture.write(fixture.slideshow())
        try fixture.browse { browser in
            let numbers: [Double] = try browser.value("[Following.eyeLine, Stage.usualHead, Stage.camHeight]")
            #expect(numbers == [Weight.eyeLine, .stackedHead, .camHeight].map { Weights.standard[$0] })
        }
    }
}
