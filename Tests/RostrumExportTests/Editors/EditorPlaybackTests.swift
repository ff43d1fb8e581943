import Foundation
import Rostrum
import Testing

/// Plays exports in the programs that they are for, and compares the frames with rostrum's own render.
@Suite(.serialized) struct EditorPlaybackTests {
    private typealias Fixtures = EditorFixtures
    /// Red, green and blue bytes.
    private typealias Frame = [UInt8]

    enum Player: CaseIterable {
        case shotcut, kdenlive, ffmpeg, chromium
    }

    /// A white square on black that moves with each frame, so that a wrong frame is a wrong place too.
    private static let marker =
        "color=s=320x180:r=30000/1001[a];color=white:s=12x12:r=30000/1001[b];[a][b]overlay=126+2*n:84"

    @Test(arguments: Player.allCases) func aMarkedPointLandsWhereTheRenderPutsIt(player: Player) async throws {
        let scratch = try Scratch()
        let track = Fixtures.panCutZoom(try Fixtures.video(Self.marker, in: scratch))
        let (own, played) = (try await render(track, in: scratch), try play(track, with: player, in: scratch))
        try #require(own.count == 26 && played.count == 26)
        let timeline = Timeline(track)
        for frame in own.indices {
            let (wanted, found) = (centre(of: own[frame]), centre(of: played[frame]))
            let sourcePixel: Double = 90 / timeline[frame].layers[0].rects[0].width
            let distance: Double = hypot(found.x - wanted.x, found.y - wanted.y)
            #expect(distance <= (player == .ffmpeg ? sourcePixel : 1.5), "frame \(frame)")
        }
    }

    @Test(arguments: Player.allCases) func splitsAndFitsLookLikeTheRender(player: Player) async throws {
        let scratch = try Scratch()
        let track = Fixtures.layouts(try Fixtures.video(Fixtures.gradient("320x180"), in: scratch))
        let (own, played) = (try await render(track, in: scratch), try play(track, with: player, in: scratch))
        try #require(own.count == 30 && played.count == 30)
        for frame in own.indices { #expect(difference(own[frame], played[frame]) < 8, "frame \(frame)") }
    }

    @Test(arguments: Player.allCases) func manyWindowsLookLikeTheRenderAndAreHeardOnce(player: Player) async throws {
        let scratch = try Scratch()
        let track = Fixtures.manyWindows(try Fixtures.video(Fixtures.gradient("320x180"), in: scratch))
        let (own, played) = (try await render(track, in: scratch), try play(track, with: player, in: scratch))
        try #require(own.count == 30 && played.count == 30)
        for frame in own.indices { #expect(difference(own[frame], played[frame]) < 8, "frame \(frame)") }
        guard player != .chromium else { return }
        let peak = try #require(loudness(of: track.sources[0].url).max())
        #expect(try loudness(of: scratch["played.mkv"]).prefix(9).allSatisfy { abs($0 / peak - 1) < 0.2 })
    }

    @Test(arguments: Player.allCases) func aSlideshowLooksAndSoundsLikeTheRender(player: Player) async throws {
        let scratch = try Scratch()
        let track = try Fixtures.slideshow(in: scratch)
        let (own, played) = (try await render(track, in: scratch), try play(track, with: player, in: scratch))
        try #require(own.count == 26 && played.count == 26)
        for frame in own.indices {
            // Programs differ a little in the course of a dissolve or a fade.
            let isChanging = [1..<4, 7..<12, 14..<19, 22..<25].contains { $0.contains(frame) }
            #expect(difference(own[frame], played[frame]) < (isChanging ? 24 : 8), "frame \(frame)")
        }
        guard player != .chromium else { return }
        let loudness = try loudness(of: scratch["played.mkv"])
        try #require(loudness.count >= 26)
        #expect(loudness[13] > 0.9 * loudness[3] && loudness[3] > 1000, "The music loops.")
        #expect(loudness[24] < 0.3 * loudness[3], "The music fades.")
    }

    @Test func ffmpegKeepsEveryFrameOfClipsThatAreOutOfOrderAndDissolve() async throws {
        let scratch = try Scratch()
        var track = Fixtures.panCutZoom(try Fixtures.video(Self.marker, in: scratch))
        track.frameRate = Fixtures.ntsc
        track.clips = [track.clips[1], track.clips[0], track.clips[1], track.clips[0]]
        (track.clips[1].dissolve, track.clips[2].dissolve) = (0.1001, 0.1001)
        track.clips[3].span = .frames(9..<10)
        let (own, played) = (try await render(track, in: scratch), try play(track, with: .ffmpeg, in: scratch))
        try #require(own.count == 35 && played.count == 35)
        for frame in [0, 15, 24, 33, 34] {
            #expect(abs(centre(of: own[frame]).x - centre(of: played[frame]).x) < 1.5, "frame \(frame)")
        }
    }

    @Test func aWholeVideosScriptIsAPlainFilterThatKeepsItsSound() throws {
        let scratch = try Scratch()
        let source = try Fixtures.video(Self.marker, in: scratch)
        let script = try Fixtures.export(Fixtures.panCutZoom(source, from: 0), to: scratch["a.ffmpeg"]).text
        try Tool.output(
            of: Self.ffmpeg + ["-i", source.url.path, "-vf", script, "-c:a", "copy", scratch["a.mkv"].path])
        #expect(try frames(of: scratch["a.mkv"], size: Fixtures.portrait).count == 30)
        #expect(try loudness(of: scratch["a.mkv"]).prefix(9).allSatisfy { $0 > 1000 })
    }

    // MARK: Playing

    private static let ffmpeg = ["timeout", "120", "ffmpeg", "-v", "error", "-y"]

    private func render(_ track: Track, in scratch: Scratch) async throws -> [Frame] {
        var options = OutputOptions()
        (options.video.preset, options.video.crf) = ("ultrafast", 8)
        try await Studio().render(track, to: [scratch["own.mkv"]], options: options)
        return try frames(of: scratch["own.mkv"], size: track.size)
    }

    private func play(_ track: Track, with player: Player, in scratch: Scratch) throws -> [Frame] {
        let played = scratch["played.mkv"]
        switch player {
        case .shotcut, .kdenlive:
            try Fixtures.export(track, to: scratch["a.mlt"]) { $0.target = player == .kdenlive ? .kdenlive : .shotcut }
            try melt(scratch["a.mlt"], to: played)
        case .ffmpeg:
            let script = try Fixtures.export(track, to: scratch["a.ffmpeg"]).text
            let inputs = track.sources.filter { !$0.isStill }.flatMap { ["-i", $0.url.path] }
            let encoding = ["-c:v", "ffv1", "-c:a", "pcm_s16le", played.path]
            try Tool.output(of: Self.ffmpeg + inputs + ["-filter_complex", script] + encoding)
        case .chromium:
            return try frames(of: screenshot(track, in: scratch), size: track.size)
        }
        return try frames(of: played, size: track.size)
    }

    /// Renders a project with `melt`, which is started again if it wrote nothing at all.
    ///
    /// MLT 7.12 starts its encoder's thread before it marks the encoder as running. On a busy machine the thread can
    /// look first and leave, and `melt` then waits for ever beside an empty file. A fault of the project fails each try.
    private func melt(_ project: URL, to film: URL, tries: Int = 3) throws {
        let player = ["xvfb-run", "-a", "timeout", "120", "melt", "-silent", project.path]
        let result = try Tool.run(player + ["-consumer", "avformat:\(film.path)", "vcodec=ffv1", "acodec=pcm_s16le"])
        if tries > 1, (try? Data(contentsOf: film))?.isEmpty == true {
            return try melt(project, to: film, tries: tries - 1)
        }
        guard result.status == 0 else { throw result }
    }

    /// One tall picture of the film's frames, each a copy of the sheet's own markup that is paused at its time.
    private func screenshot(_ track: Track, in scratch: Scratch) throws -> URL {
        let sheet = try Fixtures.export(track, to: scratch["a.css"]).text
        let markup = sheet.components(separatedBy: "*/")[0].split(separator: "\n").dropFirst().joined()
            .replacing("<video src", with: "<img data-video").replacing("</video>", with: "")
        let times = Timeline(track).map(\.time)
        // A screenshot does not wait for a video to seek, so each is replaced by a picture of the frame that it names.
        if let video = track.sources.first(where: { !$0.isStill }) {
            try Tool.output(of: Self.ffmpeg + ["-i", video.url.path, "-start_number", "0", scratch["f%d.png"].path])
        }
        let page = """
            <!DOCTYPE html><style>* { animation-play-state: paused !important; }</style>
            <link rel="stylesheet" href="a.css"><body style="margin: 0; width: \(track.size.width)px">
            \(String(repeating: markup, count: times.count))
            <script>
            \(times).forEach((time, index) => {
              const film = document.body.children[index];
              for (const picture of film.querySelectorAll("[data-video]")) {
                const start = parseFloat(picture.dataset.video.split("#t=")[1]);
                const played = time - parseFloat(getComputedStyle(picture).animationDelay);
                picture.src = `f${Math.round((start + played) * 30000 / 1001)}.png`;
              }
              for (const animation of film.getAnimations({ subtree: true })) {
                animation.currentTime = 1000 * time;
              }
            });
            </script>
            """
        try page.write(to: scratch["a.html"], atomically: true, encoding: .utf8)
        let height = track.size.height * times.count
        try Tool.output(of: [
            "timeout", "120", "chromium", "--headless", "--no-sandbox", "--disable-gpu", "--hide-scrollbars",
            "--disable-background-networking", "--user-data-dir=\(scratch["profile"].path)",
            "--window-size=500,\(height + 200)",
            "--screenshot=\(scratch["page.png"].path)", scratch["a.html"].absoluteString,
        ])
        return try scratch.make(
            "played.png", ffmpeg: "-i \(scratch["page.png"].path) -vf crop=\(track.size.width):\(height):0:0")
    }

    // MARK: Measuring

    private func frames(of url: URL, size: PixelSize) throws -> [Frame] {
        let raw = ["-fps_mode", "passthrough", "-pix_fmt", "rgb24", "-f", "rawvideo", "-"]
        let bytes = [UInt8](try Tool.output(of: Self.ffmpeg + ["-i", url.path] + raw))
        return stride(from: 0, to: bytes.count, by: 3 * size.area).map { Array(bytes[$0...].prefix(3 * size.area)) }
    }

    /// The centre of the light in a frame of the portrait size.
    private func centre(of frame: Frame) -> (x: Double, y: Double) {
        var (x, y, total, pixel) = (0.0, 0.0, 0.0, 0)
        while pixel < Fixtures.portrait.area {
            if frame[3 * pixel + 1] > 24 {
                let light = Double(frame[3 * pixel + 1])
                (x, y, total) = (x + light * Double(pixel % 90), y + light * Double(pixel / 90), total + light)
            }
            pixel += 1
        }
        return (x / total, y / total)
    }

    /// The mean difference in levels of 255, over a sample of the bytes.
    private func difference(_ first: Frame, _ second: Frame) -> Double {
        stride(from: 0, to: first.count, by: 13).map { abs(Double(first[$0]) - Double(second[$0])) }.mean
    }

    /// The peak of each tenth of a second.
    private func loudness(of url: URL) throws -> [Double] {
        let data = try Tool.output(of: Self.ffmpeg + ["-i", url.path, "-ac", "1", "-ar", "4000", "-f", "s16le", "-"])
        let samples = data.withUnsafeBytes { $0.bindMemory(to: Int16.self).map { abs(Double($0)) } }
        return stride(from: 0, to: samples.count, by: 400).map { samples[$0...].prefix(400).max() ?? 0 }
    }
}
