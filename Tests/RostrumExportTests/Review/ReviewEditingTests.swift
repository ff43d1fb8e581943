import Foundation
import Rostrum
import Testing

@Suite(.serialized) struct ReviewEditingTests {
    private let fixture: ReviewFixture

    init() throws { fixture = try ReviewFixture() }

    private func openThreeShots(_ body: (Track, ReviewBrowser) throws -> Void) throws {
        let track = ReviewFixture.threeShots(of: try fixture.video())
        try fixture.write(track)
        try fixture.browse { try body(track, $0) }
    }

    /// A checksum of each frame of a lossless render.
    private func renderedFrames(of track: Track, named name: String) async throws -> [Substring] {
        var options = OutputOptions()
        (options.video.crf, options.video.preset) = (0, "ultrafast")
        try await Studio().render(track, to: [fixture.scratch[name]], options: options)
        let sums = try Tool.output(of: [
            "ffmpeg", "-v", "error", "-i", fixture.scratch[name].path, "-f", "framemd5", "-",
        ])
        return String(decoding: sums, as: UTF8.self).split(separator: "\n").filter { !$0.hasPrefix("#") }
    }

    @Test func draggingOneShotsWindowChangesThatShotAndNoOther() async throws {
        var tracks: [Track] = []
        try openThreeShots { track, browser in
            try browser.press("n")
            try browser.drag(".window", across: browser.box(of: "#source-frame")[2] / 4)
            tracks = [track, try fixture.saved(from: browser)]
        }
        let (planned, saved) = (tracks[0], tracks[1])
        #expect(saved.sources == planned.sources)
        #expect([saved.clips[0], saved.clips[2]] == [planned.clips[0], planned.clips[2]])
        #expect(saved.clips[1].windows[0].keyframes.map { $0.rect.x.rounded() } == [140])
        #expect(!saved.clips[1].isUnsure)

        let before = try await renderedFrames(of: planned, named: "before.mp4")
        let after = try await renderedFrames(of: saved, named: "after.mp4")
        try #require(before.count == 30 && after.count == 30)
        #expect((0..<30).filter { before[$0] != after[$0] } == Array(10..<20))
    }

    @Test func aCornerResizesTheWindowInShapeAndInsideThePicture() throws {
        try openThreeShots { _, browser in
            try browser.press("ArrowDown")
            let (corner, box) = (#".window [data-corner="bottom right"]"#, try browser.box(of: ".window"))
            try browser.drag(corner, across: -box[2] / 2, down: -box[3] / 2)
            let half = try fixture.saved(from: browser).clips[1].windows[0].keyframes[0].rect
            #expect(half.overlap(with: PixelRect(x: 60, y: 0, width: 50.625, height: 90)) > 0.99)

            try browser.drag(corner, across: 600, down: 400)
            try browser.drag(".window", across: 900)
            let most = try fixture.saved(from: browser).clips[1].windows[0].keyframes[0].rect
            #expect(most.overlap(with: PixelRect(x: 218.75, y: 0, width: 101.25, height: 180)) > 0.9999)
        }
    }

    @Test func keyframesAreAddedNudgedEasedSlidAndDeleted() throws {
        try openThreeShots { _, browser in
            func keys() throws -> [Track.Keyframe] { try fixture.saved(from: browser).clips[1].windows[0].keyframes }
            try browser.press("ArrowDown", "ArrowRight", "ArrowRight", "k", "Shift+D", "a", ",")
            try browser.enter("easeIn", into: "interpolation")
            #expect(try keys().map { [$0.time, $0.rect.x] } == [[0, 60], [0.2, 69]])
            #expect(try keys()[0].interpolation == .easeIn)

            try browser.dragTimeline(.keys, from: 1.2, to: 1.65)
            #expect(try keys().map(\.time) == [0, 0.6])

            try browser.press("Delete", ",", "Delete")
            #expect(try keys().map(\.rect.x) == [60], "The last key stays.")
        }
    }

    @Test func theWholePathMovesTogetherOrIsHeldStill() throws {
        try openThreeShots { _, browser in
            func edges() throws -> [Double] {
                try fixture.saved(from: browser).clips[0].windows[0].keyframes.map(\.rect.x)
            }
            try browser.drag("[data-command=movePath]", across: 0)
            try browser.press("ArrowRight", "Shift+D")
            #expect(try edges() == [20, 100])
            try browser.press(".", "h")
            #expect(try edges() == [100])
        }
    }

    @Test func splittingAShotKeepsEveryWindow() throws {
        try openThreeShots { track, browser in
            for frame in [5, 15, 21, 22, 24, 28, 10] {
                try browser.seek(frame)
                try browser.press("b")
            }
            let saved = try fixture.saved(from: browser)
            #expect(Timeline(saved).placements.map(\.frames.lowerBound) == [0, 5, 10, 15, 20, 21, 22, 24, 28])
            for (before, after) in zip(Timeline(track), Timeline(saved)) {
                #expect(after.layers[0].sourceFrame == before.layers[0].sourceFrame)
                #expect(abs(after.layers[0].rects[0].x - before.layers[0].rects[0].x) < 1e-3)
            }
        }
    }

    @Test func layoutsChangeAndShowInTheResult() throws {
        try openThreeShots { _, browser in
            try browser.press("2")
            try browser.enter("#336699", into: "colour")
            try browser.wait(until: "review.library.picture(review.state.layer, review.state.timeline)")
            #expect(try browser.colour(of: "#result-canvas", down: 0.1) == [0x33, 0x66, 0x99])
            try browser.press("ArrowDown", "3", "x", "Shift+A", "ArrowDown", "3", "1")

            let clips = try fixture.saved(from: browser).clips
            #expect(clips[0].windows.map(\.place) == [PixelRect(x: 0, y: 54, width: 90, height: 52)])
            #expect(clips[0].background == .plain(Colour(red: 0x33, green: 0x66, blue: 0x99)))
            #expect(clips[1].windows.map { [$0.place.y, $0.keyframes[0].rect.x] } == [[0, 0], [80, 150]])
            #expect(clips[2].windows.map(\.place) == [ReviewFixture.portrait.bounds])
        }
    }

    @Test func anyNumberOfWindowsIsShownEditedAndSavedAsTheRightVersion() throws {
        var track = EditorFixtures.manyWindows(try fixture.video())
        track.clips = [track.clips[1]]
        try fixture.write(track)
        try fixture.browse { browser in
            func version() throws -> Int {
                try browser.save()
                let file = fixture.scratch["review.edited.json"]
                defer { try? FileManager.default.removeItem(at: file) }
                return try #require(JSONDecoder().decode(Stated.self, from: Data(contentsOf: file)).version)
            }
            let shown: Int = try browser.value(#"document.querySelectorAll(".window:not([hidden])").length"#)
            #expect(shown == 5)
            try browser.drag(#".window[data-number="3"]"#, across: -browser.box(of: "#source-frame")[2] / 4)
            try browser.press("x", "x", "Shift+A")
            let edges = try fixture.saved(from: browser).clips[0].windows.map { $0.keyframes[0].rect.x.rounded() }
            #expect(try edges == [0, 220, 140, 0, 15] && version() == 2)

            try browser.press("Shift+U")
            #expect(try fixture.saved(from: browser).clips[0].windows.map(\.place.y) == [0, 0, 80, 80])
            try browser.press("Shift+U", "Shift+U")
            #expect(try fixture.saved(from: browser).clips[0].windows.map(\.place.y) == [0, 80] && version() == 1)
            try browser.press("u")
            #expect(try fixture.saved(from: browser).clips[0].windows.map(\.place.y) == [0, 54, 106] && version() == 2)
        }
    }

    private struct Stated: Decodable { let version: Int? }

    @Test func editsAreUndoneAndRedoneAndLeavingWithThemWarns() throws {
        try openThreeShots { track, browser in
            try browser.drag(".window", across: 50)
            try browser.press("ArrowDown", "d", "d", "d", "ArrowRight", "b")
            let edited = try fixture.saved(from: browser)
            try browser.press("Control+z", "Control+z", "Control+z")
            #expect(try fixture.saved(from: browser) == track)
            try browser.press("Control+Shift+Z", "Control+y", "Control+y")
            #expect(try fixture.saved(from: browser) == edited)

            let known = browser.dialogs.count
            try browser.open(fixture.page)
            #expect(browser.dialogs.count == known)
            try browser.drag(".window", across: 50)
            try browser.open(fixture.page)
            #expect(browser.dialogs.dropFirst(known) == ["beforeunload"])
        }
    }

    @Test func aPhotoMakesTheSameMoveOverANewLength() throws {
        let track = try fixture.slideshow()
        try fixture.write(track)
        try fixture.browse { browser in
            try browser.enter("5", into: "duration")
            let saved = try fixture.saved(from: browser)
            #expect(saved.clips[0].span == .seconds(5))
            #expect(saved.clips[0].windows[0].keyframes.map(\.time) == [0, 5])
            #expect(saved.clips[1] == track.clips[1])

            try browser.enter("-3", into: "duration")
            #expect(try fixture.saved(from: browser).clips[0].span == .seconds(1.5), "Its fade and dissolve need room.")
        }
    }

    @Test func anyRunOfKeysLeavesATrackThatCanBeRead() throws {
        let keys = [
            "ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft", "ArrowDown", "ArrowUp", ",", ".", "k", "Delete",
            "h", "b", "1", "2", "3", "4", "5", "6", "x", "u", "u", "Shift+U", "c", "Control+c", "Control+v", "i", "o",
            "Shift+I", "Shift+A", "Shift+S", "Shift+E", "Shift+Q", "Control+z",
            "Control+y",
        ]
        var random = SeededRandom(seed: 6)
        for track in [ReviewFixture.threeShots(of: try fixture.video()), try fixture.slideshow()] {
            try fixture.write(track)
            try fixture.browse { browser in
                for _ in 0..<4 {
                    // Sent from within the page, so that it need not draw between them.
                    let _: [Bool] = try browser.value(
                        """
                        \((0..<150).compactMap { _ in keys.randomElement(using: &random) }).map((name) =>
                          document.body.dispatchEvent(new KeyboardEvent("keydown", { key: name.split("+").at(-1),
                            shiftKey: name.includes("Shift"), ctrlKey: name.includes("Control"), bubbles: true })))
                        """)
                    let saved = try fixture.saved(from: browser)
                    let kept: Int = try browser.value("review.state.range.last - review.state.range.first + 1")
                    #expect(saved != track && Timeline(saved).count == kept)
                    #expect(try browser.value("review.state.timeline.frameCount") == Timeline(track).count)
                }
            }
        }
    }
}
