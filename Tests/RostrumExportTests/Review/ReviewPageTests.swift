import Foundation
import Rostrum
import Testing

@Suite(.serialized) struct ReviewPageTests {
    private let fixture: ReviewFixture

    init() throws { fixture = try ReviewFixture() }

    @Test(arguments: [
        ("clip.mp4", "-c:v libx264 -preset veryfast", false),
        ("clip.webm", "-c:v libvpx-vp9 -deadline realtime", false),
        ("clip.mp4", "-c:v libx264 -preset ultrafast -pix_fmt yuv422p", true),
        ("clip.mp4", "-c:v libx264 -preset ultrafast -output_ts_offset 5", true),
        ("clip.avi", "-c:v mpeg4 -q:v 2", true),
    ])
    func showsTheExactFrameFromTheSourceOrAProxy(name: String, encoding: String, needsProxy: Bool) throws {
        var track = ReviewFixture.threeShots(of: try fixture.video(name, encoding: encoding))
        track.clips.removeFirst()
        try fixture.write(track)
        #expect(fixture.scratch.contents == [name, "review.html"] + (needsProxy ? ["review.proxy.mp4"] : []))
        try fixture.browse { browser in
            for frame in [0, 10, 9, 19] {
                try browser.seek(frame)
                #expect(try browser.shownFrame() == 10 + frame)
            }
        }
    }

    @Test func playsToTheEndAcrossARemovedShot() throws {
        var track = ReviewFixture.threeShots(of: try fixture.video())
        track.clips.remove(at: 1)
        try fixture.write(track)
        try fixture.browse { browser in
            try browser.press(" ")
            try browser.wait(until: "!review.state.isPlaying")
            #expect(try browser.value("review.state.frame") == 19)
            #expect(try browser.shownFrame() == 29)
        }
    }

    @Test func photosFadeAndDissolve() throws {
        try fixture.write(fixture.slideshow())
        try fixture.browse { browser in
            for (frame, expected) in [(2, [100, 0, 0]), (8, [200, 0, 0]), (12, [150, 0, 50]), (28, [0, 0, 50])] {
                try browser.seek(frame)
                try browser.wait(
                    until: "review.state.timeline.layers(\(frame)).every((layer) => review.library.picture(layer))")
                let colour = try browser.colour(of: "#result-canvas", down: 0.5)
                #expect(zip(colour, expected).allSatisfy { abs($0 - $1) <= 4 }, "\(colour) in frame \(frame)")
            }
        }
    }

    @Test func aKeyInAFadeIsEditedInFullLight() throws {
        try fixture.write(fixture.slideshow())
        try fixture.browse { browser in
            func red() throws -> Int { try browser.colour(of: "#result-canvas", down: 0.3)[0] }
            _ = try browser.result(at: 0)
            #expect(try red() > 190)
            _ = try browser.result(at: 1)
            #expect(try red() < 60)
            try browser.drag("[data-command=movePath]", across: 0)
            try browser.press("d")
            #expect(try red() > 190)
        }
    }

    @Test func theResultIsLargeAndSaysWhenItWaitsForAFrame() throws {
        try fixture.write(ReviewFixture.threeShots(of: try fixture.video()))
        try fixture.browse { browser in
            _ = try browser.result(at: 0)
            #expect(try browser.box(of: "#result-canvas")[3] > 0.75 * browser.box(of: "body")[3])
            // Playing draws at once, before the frame that was sought can have come.
            let busy: String = try browser.value(
                "(review.state.seek(25, null, { isPlaying: true }), byId('result-frame').ariaBusy)")
            #expect(busy == "true")
            _ = try browser.result(at: 25)
            #expect(try browser.value("getComputedStyle(byId('busy')).visibility") == "hidden")
        }
    }

    @Test func namesAndReasonsStayTextAndStillLink() throws {
        let name = "a: \"b\" <img src=x> & 100% #1?é\\{{media}}.mp4"
        let reason = "</script><!--<script>{{script}} <b>bold</b> <\u{338}"
        var source = try fixture.video()
        try FileManager.default.moveItem(at: source.url, to: fixture.scratch[name])
        (source.id, source.url) = ("__proto__", fixture.scratch[name])
        var track = ReviewFixture.threeShots(of: source)
        track.clips[1].reason = reason
        try fixture.write(track)
        try fixture.browse { browser in
            try browser.press("n")
            #expect(try browser.shownFrame() == 10)
            #expect(try browser.value("byId('title').textContent") == name)
            #expect(try browser.value("byId('shot-reason').textContent") == reason)
            #expect(try browser.value("document.querySelector('#unsure-list span').textContent") == reason)
            #expect(try fixture.saved(from: browser) == track)
        }
    }

    @Test func aMovedVideoIsNamedAndThumbnailsStandIn() throws {
        let source = try fixture.video()
        try fixture.write(ReviewFixture.threeShots(of: source))
        try FileManager.default.removeItem(at: source.url)
        try fixture.browse(expectingErrors: true) { browser in
            try browser.wait(until: "!byId('missing').hidden")
            #expect(try browser.value("byId('missing-name').textContent") == "clip.mp4")
            try browser.press("ArrowDown")
            #expect(try (10..<20).contains(browser.shownFrame()))
        }
    }

    @Test func theHeatMapIsTheCurrentShots() throws {
        let cells = HeatSample.side * HeatSample.side
        let heat = [(0.9, 0), (1.8, 255), (2.0, 0)].map { (time: Double, level: UInt8) in
            HeatSample(source: "clip", time: time, cells: Array(repeating: level, count: cells))
        }
        try fixture.write(ReviewFixture.threeShots(of: try fixture.video()), heat: heat)
        try fixture.browse { browser in
            func red() throws -> Int { try browser.colour(of: ".window", down: 0.1)[0] }
            try browser.press("ArrowDown")
            #expect(try red() < 100)
            try browser.press("m")
            #expect(try red() > 180)
            try browser.press("ArrowLeft")
            #expect(try red() < 100)
        }
    }

    @Test func anHourOfHeatIsThinned() throws {
        let url = try fixture.scratch.make(
            "hour.mp4", ffmpeg: "-f lavfi -i color=s=32x18:r=1:d=3600 -preset ultrafast -g 30 -pix_fmt yuv420p")
        let size = PixelSize(width: 32, height: 18)
        let source = Track.Source(id: "hour", url: url, size: size, frameRate: FrameRate(1), frameCount: 3600)
        let window = Track.Window(place: size.bounds, keyframes: [Track.Keyframe(time: 0, rect: size.bounds)])
        let clip = Track.Clip(source: "hour", span: .frames(0..<3600), windows: [window])
        let cells = [UInt8](repeating: 9, count: HeatSample.side * HeatSample.side)
        let heat = (0..<10800).map { HeatSample(source: "hour", time: Double($0) / 3, cells: cells) }
        try fixture.write(Track(size: size, sources: [source], clips: [clip]), heat: heat)
        #expect(try (3_000_000..<5_000_000).contains(Data(contentsOf: fixture.page).count))
    }

    @Test func aProxyReplacesOnlyAnEarlierProxyAndOnlyWhenAllowed() throws {
        let track = ReviewFixture.threeShots(of: try fixture.video("clip.avi", encoding: "-c:v mpeg4"))
        let (namesake, mine) = (fixture.scratch["review.proxy.mp4"], Data("mine".utf8))
        try mine.write(to: namesake)
        for _ in 0..<2 {
            #expect(try fixture.write(track, overwrite: true).contains { $0.contains("review.proxy-2.mp4") })
        }
        try FileManager.default.removeItem(at: fixture.page)
        #expect(throws: RostrumError.self) { try fixture.write(track) }
        #expect(fixture.scratch.contents == ["clip.avi", "review.proxy-2.mp4", "review.proxy.mp4"])
        #expect(try Data(contentsOf: namesake) == mine)
    }

    /// Fails for a script that `CReviewPage.c` does not list, and for a build that has missed a change to one.
    @Test func thePageHoldsEveryScriptAndStyleSheet() async throws {
        try await Studio().render(fixture.slideshow(), to: [fixture.page])
        let page = try Data(contentsOf: fixture.page)
        let folder = Tool.root.appendingPathComponent("Sources/ReviewPage")
        let names = try FileManager.default.subpathsOfDirectory(atPath: folder.path)
        try #require(names.contains("main.js"))
        for name in names where name.hasSuffix(".js") || name.hasSuffix(".css") {
            let isInPage = page.range(of: try Data(contentsOf: folder.appendingPathComponent(name))) != nil
            #expect(isInPage, "\(name)")
        }
    }
}
