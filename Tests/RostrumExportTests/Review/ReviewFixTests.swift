import Foundation
import Rostrum
import RostrumExport
import RostrumMedia
import Testing

/// The commonest fixes. After each, the saved track must render as the page showed it.
@Suite(.serialized) struct ReviewFixTests {
    private let fixture: ReviewFixture
    /// Thirty frames in which red tells the column, green the row and blue the frame among eight.
    private let source: Track.Source

    init() throws {
        fixture = try ReviewFixture()
        let graph =
            "color=s=32x18:r=10:d=3,format=gbrp,geq=r=7*X:g=12*Y:b=58+20*mod(N\\,8),scale=320:180:out_color_matrix=bt709"
        let tags = "-vf setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1"
        let url = try fixture.scratch.make(
            "clip.mp4", ffmpeg: "-f lavfi -i \(graph) -pix_fmt yuv420p \(tags) -crf 5 -preset ultrafast")
        source = Track.Source(id: "clip", url: url, size: ReviewFixture.size, frameRate: FrameRate(10), frameCount: 30)
    }

    private var threeShots: Track { ReviewFixture.threeShots(of: source) }

    private func oneShot(_ windows: [Track.Window] = [ReviewFixture.window([0: 0])]) -> Track {
        let clip = Track.Clip(source: source.id, span: .frames(0..<30), windows: windows)
        return Track(size: ReviewFixture.portrait, sources: [source], clips: [clip])
    }

    private func figure(_ kind: String, attention: Double = 0.2, box: (Double) -> PixelRect) -> ReviewScene.Figure {
        let times: [Double] = (0..<30).map { Double($0) / 10 }
        let points = times.map { BoxPath.Point(time: $0, box: box($0).inFractions(of: source.size)) }
        let heads = times.map { time -> FractionRect? in
            let head = PixelRect(x: box(time).midX - 10, y: box(time).y, width: 20, height: 24)
            return kind == "person" ? head.inFractions(of: source.size) : nil
        }
        return ReviewScene.Figure(
            kind: kind, path: BoxPath(points: points, span: 0..<3), heads: heads, attention: attention)
    }

    /// Someone who fidgets about a place.
    private func person(at x: Double, attention: Double = 0.2) -> ReviewScene.Figure {
        figure("person", attention: attention) {
            PixelRect(x: x - 20 + 4 * sin(17 * $0), y: 40, width: 40, height: 130)
        }
    }

    /// What the page showed at some frames, by their numbers in the saved track, and that track.
    private struct Outcome {
        let track: Track
        let shown: [Int: Picture]
    }

    private func look(_ browser: ReviewBrowser, at frames: [Int], from first: Int = 0) throws -> Outcome {
        let shown = try frames.map { ($0 - first, try browser.result(at: $0)) }
        return Outcome(track: try fixture.saved(from: browser), shown: Dictionary(uniqueKeysWithValues: shown))
    }

    private func open(_ track: Track, with figures: [ReviewScene.Figure] = [], _ body: (ReviewBrowser) throws -> Void)
        throws
    {
        let scene = ReviewScene(source: source.id, span: 0..<3, picture: source.size.bounds, figures: figures)
        try fixture.write(track, scenes: [scene])
        try fixture.browse(body)
    }

    private func rendered(_ track: Track, frames: [Int]) async throws -> [Picture] {
        var options = OutputOptions()
        (options.video.crf, options.video.preset, options.overwrite) = (0, "ultrafast", true)
        try await Studio().render(track, to: [fixture.scratch["film.mp4"]], options: options)
        var pictures: [Picture] = []
        try VideoFile(url: fixture.scratch["film.mp4"], limits: Limits())
            .pictures(at: frames.map { Double($0) / 10 }, size: track.size, job: Job()) { pictures.append($1) }
        return pictures
    }

    /// The difference in levels that nine in ten places stay within. Blue counts half, since Chromium converts it
    /// roughly, so a wrong frame gives 10.
    private func gap(_ one: Picture, _ other: Picture) -> Int {
        func colour(of picture: Picture, _ place: Int) -> [Int] {
            let x: Int = picture.size.width * (2 * (place % 6) + 1) / 12
            let y: Int = picture.size.height * (2 * (place / 6) + 1) / 20
            return picture.rgba.dropFirst(4 * (y * picture.size.width + x)).prefix(3).map(Int.init)
        }
        let gaps = (0..<60).map { (place: Int) -> Int in
            let levels: [Int] = zip(colour(of: one, place), colour(of: other, place)).map { abs($0 - $1) }
            return max(levels[0], levels[1], levels[2] / 2)
        }
        return gaps.sorted()[53]
    }

    private func expectRendersAsShown(_ outcomes: [Outcome], unlike planned: Track) async throws {
        try #require(!outcomes.isEmpty)
        for outcome in outcomes {
            let shown = outcome.shown.sorted { $0.key < $1.key }
            let gaps = zip(shown, try await rendered(outcome.track, frames: shown.map(\.key))).map { gap($0.value, $1) }
            #expect(gaps.allSatisfy { $0 <= 5 }, "\(gaps)")
            let before = zip(shown, try await rendered(planned, frames: shown.map(\.key))).map { gap($0.value, $1) }
            #expect(before.contains { $0 > 5 }, "The edit must show: \(before)")
        }
    }

    private func middles(_ clip: Track.Clip) -> [Double] { clip.windows.map { $0.keyframes[0].rect.midX } }

    private func areNear(_ values: [Double], _ wanted: [Double], within reach: Double = 5) -> Bool {
        values.count == wanted.count && zip(values, wanted).allSatisfy { abs($0 - $1) <= reach }
    }

    @Test func twoClicksPutAShotOnAnotherPersonAndHoldItStill() async throws {
        var outcomes: [Outcome] = []
        try open(threeShots, with: [person(at: 110), person(at: 250)]) { browser in
            try browser.dragTimeline(.shots, from: 1.5)
            try browser.clickSource(x: 250, y: 130)
            outcomes = [try look(browser, at: [15])]
        }
        let clips = outcomes[0].track.clips
        #expect(areNear(middles(clips[1]), [250]) && clips[1].windows[0].keyframes.count == 1)
        #expect([clips[0], clips[2]] == [threeShots.clips[0], threeShots.clips[2]])
        try await expectRendersAsShown(outcomes, unlike: threeShots)
    }

    @Test func aThingThatMovesIsFollowedOnACalmPath() async throws {
        func middle(_ time: Double) -> Double { 70 + 90 * (time - 0.5).clamped(to: 0...2) + 5 * sin(23 * time) }
        let dog = figure("dog") { PixelRect(x: middle($0) - 15, y: 100, width: 30, height: 30) }
        var outcomes: [Outcome] = []
        try open(oneShot(), with: [dog]) { browser in
            try browser.drag(".subject", across: 0)
            outcomes = [try look(browser, at: [12, 27])]
        }
        let path = Timeline(outcomes[0].track).map { $0.layers[0].rects[0].midX }
        let steps = zip(path.dropFirst(), path).map { $0 - $1 }
        #expect(areNear(path, (0..<30).map { middle(Double($0) / 10) }, within: 30))
        #expect(steps.allSatisfy { $0 >= 0 }, "It never turns back.")
        #expect(zip(steps.dropFirst(), steps).allSatisfy { abs($0 - $1) < 2 }, "It never jerks: \(steps)")
        #expect(outcomes[0].track.clips[0].windows[0].keyframes.count <= 8)
        try await expectRendersAsShown(outcomes, unlike: oneShot())
    }

    @Test func eachLayoutGetsItsPeopleAndKeepsTheSubtitleBand() async throws {
        let band = Track.Window(
            place: PixelRect(x: 0, y: 144, width: 90, height: 16),
            keyframes: [Track.Keyframe(time: 0, rect: PixelRect(x: 92.5, y: 156, width: 135, height: 24))])
        let main = Track.Window(
            place: PixelRect(x: 0, y: 0, width: 90, height: 144),
            keyframes: [Track.Keyframe(time: 0, rect: PixelRect(x: 0, y: 0, width: 97.5, height: 156))])
        let people = [(52.0, 0.1), (124, 0.3), (196, 0.2), (268, 0.4)].map { person(at: $0.0, attention: $0.1) }
        var outcomes: [Outcome] = []
        try open(oneShot([main, band]), with: people) { browser in
            for key in ["2", "1", "3", "4", "5"] {
                try browser.press(key)
                outcomes.append(try look(browser, at: [5]))
            }
        }
        let wanted: [[Double]] = [[160], [268], [124, 268], [124, 196, 268], [52, 124, 196, 268]]
        for (outcome, people) in zip(outcomes, wanted) {
            let clip = outcome.track.clips[0]
            #expect(areNear(middles(clip).dropLast(), people), "\(middles(clip))")
            #expect(clip.windows.last == band)
            #expect(clip.windows.dropLast().allSatisfy { $0.place.maxY <= 144 && $0.keyframes[0].rect.maxY < 156.01 })
        }
        try await expectRendersAsShown(outcomes, unlike: oneShot([main, band]))
    }

    @Test func aClickOnSomeoneInTheOtherWindowSwapsThem() async throws {
        var outcomes: [Outcome] = []
        try open(oneShot(), with: [person(at: 80), person(at: 240)]) { browser in
            try browser.press("3")
            try browser.clickSource(x: 240, y: 70)
            outcomes = [try look(browser, at: [5])]
        }
        #expect(areNear(middles(outcomes[0].track.clips[0]), [240, 80]))
        try await expectRendersAsShown(outcomes, unlike: oneShot())
    }

    @Test func aFaceCamIsShownOverTheRestOfThePicture() async throws {
        let panel = PixelRect(x: 230, y: 110, width: 90, height: 70)
        let player = figure("person") { _ in PixelRect(x: 255, y: 120, width: 40, height: 60) }
        var outcomes: [Outcome] = []
        try open(oneShot(), with: [person(at: 100, attention: 0.6), player, figure("panel") { _ in panel }]) {
            browser in
            try browser.drag("[data-command=cam]", across: 0)
            outcomes = [try look(browser, at: [5])]
        }
        let windows = outcomes[0].track.clips[0].windows
        try #require(windows.map(\.place.y) == [58, 0])
        #expect(windows[0].keyframes[0].rect.intersection(panel).area < 1)
        #expect(windows[1].keyframes[0].rect.share(inside: panel) > 0.999)
        try await expectRendersAsShown(outcomes, unlike: oneShot())
    }

    @Test func aCutIsDraggedAndEveryOtherFrameKeepsItsWindow() async throws {
        var outcomes: [Outcome] = []
        try open(threeShots) { browser in
            try browser.dragTimeline(.shots, from: 2, to: 2.4)
            outcomes = [try look(browser, at: [20, 23, 24])]
            try browser.dragTimeline(.shots, from: 1, to: 2.9)
            #expect(try fixture.saved(from: browser).clips[1].span == .frames(23..<24), "A shot keeps a frame.")
            try browser.press("Control+z")
            try browser.seek(7)
            try browser.press("c")
            #expect(try fixture.saved(from: browser).clips[1].span == .frames(7..<24))
        }
        let (before, after) = (Timeline(threeShots), Timeline(outcomes[0].track))
        #expect(after.placements.map(\.sourceFrames) == [0..<10, 10..<24, 24..<30])
        let changed = (0..<30).filter { abs(before[$0].layers[0].rects[0].x - after[$0].layers[0].rects[0].x) > 1e-3 }
        #expect(changed == [20, 21, 22, 23])
        try await expectRendersAsShown(outcomes, unlike: threeShots)
    }

    @Test func aFramingIsCopiedToTheSelectedShots() async throws {
        var outcomes: [Outcome] = []
        try open(threeShots) { browser in
            try browser.press("ArrowDown", "3", "Control+c")
            try browser.dragTimeline(.shots, from: 2.5, holdingControl: true)
            try browser.press("Control+v")
            outcomes = [try look(browser, at: [25])]
        }
        let clips = outcomes[0].track.clips
        #expect(clips[2].windows.count == 2 && clips[2].windows == clips[1].windows && clips[0] == threeShots.clips[0])
        try await expectRendersAsShown(outcomes, unlike: threeShots)
    }

    @Test func shotsFromTheSamePlaceAreSelectedTogether() throws {
        let other = try fixture.video("other.mp4")
        var track = threeShots
        track.sources.append(
            Track.Source(id: "other", url: other.url, size: other.size, frameRate: FrameRate(10), frameCount: 30))
        track.clips[1].source = "other"
        try open(track) { browser in
            try browser.press("2", "l")
            try browser.wait(until: "byId('paste').textContent !== 'Paste'")
            try browser.drag("#paste", across: 0)
            let clips = try fixture.saved(from: browser).clips
            #expect(clips[2].windows == clips[0].windows && clips[1] == track.clips[1])
        }
    }

    @Test func inAndOutPointsKeepThatPartAsATrimWould() async throws {
        var outcomes: [Outcome] = []
        try open(threeShots) { browser in
            try browser.seek(4)
            try browser.press("i", "End", "ArrowLeft", "o")
            try browser.dragTimeline(.ruler, from: 2.9, to: 2.45)
            outcomes = [try look(browser, at: [4, 24], from: 4)]
            try browser.press(" ")
            try browser.wait(until: "!review.state.isPlaying")
            #expect(try browser.value("review.state.frame") == 24)
            try browser.press("Shift+I")
            #expect(try fixture.saved(from: browser) == threeShots)
        }
        #expect(try outcomes[0].track == threeShots.trimmed(to: 0.4..<2.5))
        try await expectRendersAsShown(outcomes, unlike: threeShots)
    }

    @Test func aTrimKeepsClearOfADissolveAndMovesTitlesAndMusic() throws {
        var track = try fixture.slideshow()
        track.texts = [Track.Text("Title", span: 1..<2.5, place: PixelRect(x: 5, y: 5, width: 80, height: 20))]
        track.music = Track.Music(files: [fixture.scratch["song.mp3"]])
        try open(track) { browser in
            try browser.seek(15)
            try browser.press("i")
            #expect(try fixture.saved(from: browser) == track.trimmed(to: 2..<3))
        }
    }

    @Test func safeZonesAreShadedAndChangeNoTrack() throws {
        try open(threeShots) { browser in
            _ = try browser.result(at: 0)
            func reds() throws -> [Int] {
                try [0.5, 0.9].map { try browser.colour(of: "#result-canvas", down: $0)[0] }
            }
            let plain = try reds()
            try browser.press("g")
            #expect(try reds()[0] == plain[0] && reds()[1] > plain[1] + 40)
            try browser.enter("Reels", into: "safe-zone")
            let (frame, area) = (try browser.box(of: "#result-canvas"), try browser.box(of: "#safe-area"))
            #expect(abs((area[1] - frame[1]) / frame[3] - Platform.reels.safeArea.y) < 0.005)
            #expect(try fixture.saved(from: browser) == threeShots)
        }
    }

    /// The bounds of what is white in a picture.
    private func lettering(in picture: Picture) -> FractionRect? {
        let width = picture.size.width
        let white = (0..<picture.size.area).filter { picture.rgba[4 * $0 + 2] > 215 && picture.rgba[4 * $0] > 215 }
        return white.map { PixelRect(x: Double($0 % width), y: Double($0 / width), width: 1, height: 1) }.bounds?
            .inFractions(of: picture.size)
    }

    @Test func aCaptionIsRewordedRetimedMovedAndAddedAndStaysText() async throws {
        var track = try oneShot().resized(to: PixelSize(width: 360, height: 640))
        track.texts = [Track.Text("Good evening", span: 0..<1, source: source.id)]
        track.texts[0].words = [Track.Word("Good", time: 0), Track.Word("evening", time: 0.4)]
        let typed = #"<b>&amp; {\an8}</script>"#
        var outcomes: [Outcome] = []
        try open(track) { browser in
            try browser.press("t")
            let _: Bool = try browser.value("byId('wording').select() ?? true")
            try browser.type("Good morning")
            try browser.press("Escape")
            try browser.dragTimeline(.texts, from: 0.99, to: 1.5)
            try browser.drag("#text-box", across: 0, down: -browser.box(of: "#result-canvas")[3] / 2)
            try browser.dragTimeline(.ruler, from: 1.85)
            try browser.press("t")
            try browser.type(typed)
            try browser.press("Escape")
            outcomes = [try look(browser, at: [14, 15, 18])]
            try browser.drag("[data-command=removeText]", across: 0)
            #expect(try fixture.saved(from: browser).texts.count == 1)
        }
        let saved = outcomes[0].track
        #expect(saved.texts.map(\.text) == ["Good morning", typed] && saved.texts.map(\.span) == [0..<1.5, 1.8..<3.8])
        #expect(saved.texts[0].words == [Track.Word("Good", time: 0), Track.Word("morning", time: 0.4)])
        #expect(areNear([saved.clips[0].captionPlace?.y ?? 0], [track.usualCaptionPlace.y - 320], within: 2))
        let frames = [14, 15, 18]
        for (frame, picture) in zip(frames, try await rendered(saved, frames: frames)) {
            let boxes = [outcomes[0].shown[frame].flatMap(lettering), lettering(in: picture)].map { box -> [Double] in
                box.map { [$0.x, $0.y, $0.maxX, $0.maxY] } ?? []
            }
            #expect(boxes[0].isEmpty == (frame == 15) && areNear(boxes[0], boxes[1], within: 0.02), "\(boxes)")
        }
    }
}
