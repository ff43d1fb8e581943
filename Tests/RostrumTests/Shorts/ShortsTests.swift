import Foundation
import Rostrum
import RostrumExport
import RostrumMedia
import Testing

@Suite struct ShortsTests {
    private let bench: VideoBench
    private static let size = PixelSize(width: 180, height: 320)
    private static let dark = "-f lavfi -i color=c=0x202020:s=180x320:r=30000/1001:d=2"

    init() throws { bench = try VideoBench() }

    private var scratch: Scratch { bench.scratch }

    private func write(_ text: String, to name: String) throws { try Data(text.utf8).write(to: scratch[name]) }

    private func text(of name: String) throws -> String { try String(contentsOf: scratch[name], encoding: .utf8) }

    private func run(_ line: String) throws {
        let result = try scratch.shell(line)
        try #require(result.status == 0, "\(result.errors)")
    }

    private func framesWithText(in name: String) throws -> [Int] {
        let frames = try bench.lumas(of: scratch[name], size: Self.size)
        return frames.indices.filter { Data(frames[$0]).max() ?? 0 > 150 }
    }

    /// A dark film with one title throughout.
    private func titled(_ words: String, change: (inout Track.TextStyle) -> Void = { _ in }) throws -> Track {
        let video = try scratch.contents.contains("a.mp4") ? scratch["a.mp4"] : bench.make("a.mp4", Self.dark)
        var (track, style) = (try bench.track(video, spans: [0..<6]), Track.TextStyle(id: "own"))
        style.size = 20
        change(&style)
        track.texts = [Track.Text(words, span: 0..<9, place: PixelRect(x: 20, y: 100, width: 140, height: 60))]
        (track.texts[0].style, track.textStyles) = ("own", [style])
        return track
    }

    /// The bounds of the pixels that are bright in red, and if `isYellow` dark in blue.
    private func ink(of track: Track, frame: Int = 0, isYellow: Bool = false) throws -> PixelRect? {
        let rgba = try VideoRenderer.pictures(of: track, frames: [frame], size: Self.size, job: bench.job)[0].rgba
        let lit = (0..<Self.size.area).filter { rgba[4 * $0] > 150 && (!isYellow || rgba[4 * $0 + 2] < 90) }
        return lit.map { PixelRect(x: Double($0 % 180), y: Double($0 / 180), width: 1, height: 1) }.bounds
    }

    @Test func aCaptionStartsOnItsFrameAfterAnyTrimOrJoin() throws {
        _ = try bench.make("a.mp4", Self.dark)
        // Frames 20 to 22, whose times a file can only round, and 50 and 51.
        try write("1\n00:00:00,667 --> 00:00:00,767\nOne\n\n2\n00:00:01,668 --> 00:00:01,735\nTwo\n", to: "a.srt")
        let flags = "--engine classic --preset ultrafast --part 1.5-1.8 --part 0.5-0.9"
        try run("rostrum reframe a.mp4 --captions a.srt \(flags) -o 'p{part}.mp4' -o all.mp4 -o all.srt")
        #expect(try framesWithText(in: "p1.mp4") == [5, 6])
        #expect(try framesWithText(in: "p2.mp4") == [5, 6, 7])
        #expect(try framesWithText(in: "all.mp4") == [5, 6, 14, 15, 16])
        #expect(try text(of: "all.srt").hasPrefix("1\n00:00:00,166 --> 00:00:00,233\nTwo\n\n2\n00:00:00,467"))

        try run("rostrum reframe a.mp4 --engine classic -o a.json && ffmpeg -v error -i a.mp4 -i a.srt -c copy b.mkv")
        #expect(try text(of: "a.json").contains("\"version\": 1"))
        try run("rostrum render a.json --captions a.srt \(flags) -o again.mp4")
        try run("rostrum reframe b.mkv --captions embedded \(flags) -o own.mp4")
        for name in ["again.mp4", "own.mp4"] { #expect(try framesWithText(in: name) == [5, 6, 14, 15, 16]) }
    }

    @Test func aCaptionComesAndGoesWhileAScreenIsStill() throws {
        let held = "-f lavfi -i color=c=0x202020:s=180x320:r=10:d=8 -vf select='lt(t,1)+gt(t,7.5)' -fps_mode vfr"
        _ = try bench.make("a.mkv", held)
        try write("00:00:02,500 --> 00:00:02,750\nOne\n\n00:00:05,250 --> 00:00:09,000\nTwo\n", to: "a.srt")
        try run("rostrum reframe a.mkv --engine classic --captions a.srt --part 5-6 --part 2-3 -o b.mp4")
        #expect(try bench.times(of: scratch["b.mp4"]) == [0, 0.25, 1, 1.5, 1.75])
        #expect(try framesWithText(in: "b.mp4") == [1, 3])
    }

    @Test(arguments: ["{\\b1}", "a\\Nb", "a\\hb", "<i>", "{x}", "x\\"])
    func markupIsDrawnAsTyped(words: String) throws {
        let drawn = try #require(try ink(of: titled(words)))
        let parts = try words.map { try ink(of: titled(String($0)))?.width ?? 0 }
        #expect(drawn.width >= parts.sum - 2 && drawn.height < 26, "\(drawn) \(parts)")
    }

    @Test(arguments: [
        "WWWWWWWWWW", String(repeating: "many words ", count: 9), "这是一个没有空格而且很长很长的句子。",
        "مرحبا بكم في هذا البرنامج الجديد", "आप सभी का इस कार्यक्रम में स्वागत है",
    ])
    func anyScriptStaysInItsPlace(words: String) throws {
        let track = try titled(words)
        let drawn = try #require(try ink(of: track))
        #expect(drawn.share(inside: track.texts[0].place?.padded(by: 5) ?? drawn) == 1 && drawn.width > 70, "\(drawn)")
    }

    @Test func arabicLettersAreJoined() throws {
        let (joined, apart) = (try ink(of: titled("ببببب")), try ink(of: titled("ب")))
        #expect(try #require(joined).width < 3.5 * #require(apart).width)
    }

    @Test func aMissingFontHasAStandIn() throws {
        #expect(try ink(of: titled("Hello") { $0.font = "No Such, {Font}" }) == ink(of: titled("Hello")))
        #expect(bench.hasNote("is not installed, so Noto Sans stands in"))
    }

    @Test func theSpokenWordIsMarked() throws {
        var track = try titled("go go") { $0.highlight = Colour(red: 255, green: 225, blue: 0) }
        track.texts[0].words = [Track.Word("go", time: 0.033), Track.Word("go", time: 0.1)]
        let marks = try [0, 1, 2, 3].map { try ink(of: track, frame: $0, isYellow: true).map { $0.midX < 90 } }
        #expect(marks == [nil, true, true, false])
    }

    @Test(arguments: [("plain", 2, 30), ("bold", 1, 20)])
    func longCaptionsArePagedWithNoWordLost(style: String, lines: Int, letters: Int) throws {
        _ = try bench.make("a.mp4", Self.dark)
        let words = "We have been asked to say, in so many words, what we would do first. I would listen to all of you."
        try write("00:00:00,000 --> 00:00:02,000\n\(words)\n", to: "a.srt")
        try run("rostrum reframe a.mp4 --engine classic --captions a.srt --caption-style \(style) -o a.json")
        let pages = try Track(contentsOf: scratch["a.json"]).texts
        let rows = pages.map { $0.text.components(separatedBy: "\n") }
        #expect(rows.joined().joined(separator: " ") == words)
        #expect(rows.allSatisfy { $0.count <= lines && $0.allSatisfy { $0.count <= letters } }, "\(rows)")
        #expect([0] + pages.map(\.span.upperBound) == pages.map(\.span.lowerBound) + [2])
        #expect(rows.joined().contains { $0.hasSuffix("first.") }, "\(rows)")
    }

    @Test func textSurvivesItsFileAndNeedsVersionTwo() throws {
        var track = try titled("a \"b\"\n\\c") { $0.highlight = .black }
        track.texts[0].words = [Track.Word("a", time: 0.5)]
        (track.loudness, track.safeArea, track.clips[0].captionPlace) = (-14, Self.size.bounds, Self.size.bounds)
        try track.json(relativeTo: scratch.url).write(to: scratch["a.json"])
        let read = try Track(contentsOf: scratch["a.json"])
        #expect(read.texts == track.texts && read.textStyles == track.textStyles && read.clips == track.clips)
        #expect(read.loudness == -14 && read.safeArea == track.safeArea)
        #expect(try TrackExamples.schemaCheck([scratch["a.json"]]).status == 0)
        for (right, wrong, message) in [
            ("\"version\": 2", "\"version\": 1", "version 1 cannot"),
            ("\"end\": 9", "\"end\": 0", "texts[0].end (line"),
            ("\"style\": \"own\"", "\"style\": \"onw\"", "write \"own\""),
        ] {
            let error = refusal {
                try TrackExamples.read(text(of: "a.json").replacing(right, with: wrong))
            }
            #expect(error?.description.contains(message) == true, "\(error?.description ?? "")")
        }
    }

    @Test func trimmingMovesTitlesAndDropsWhatIsNotShown() throws {
        var track = try titled("Title")
        (track.clips[0].span, track.texts[0].span) = (.frames(0..<60), 0.5..<1.2)
        track.texts += [0.1, 1.5].map { Track.Text("\($0)", span: $0..<$0 + 0.2, source: "a.mp4") }
        let part = try track.trimmed(to: 1..<2)
        #expect(part.texts.map(\.text) == ["1.5", "Title"])
        #expect(part.texts.map(\.span) == [1.5..<1.7, 0..<0.199])
    }

    @Test(arguments: ["volume=0.2", "volume=8", "volume='if(lt(mod(t,1),0.03),7,0.3)':eval=frame"])
    func aPlatformHasItsLoudnessWithoutClipping(shaping: String) throws {
        _ = try bench.make("a.mov", "-f lavfi -i color=s=64x36:r=5:d=4 -f lavfi -i sine=d=4,\(shaping) -c:a pcm_s16le")
        try run("rostrum reframe a.mov --engine classic --platform reels --size 36x64 -o b.mp4")
        let log = try scratch.shell("ffmpeg -nostats -i b.mp4 -af ebur128=peak=true -f null -").errors
        let loudness = try #require(log.matches(of: /I: +(\S+) LUFS/).last.flatMap { Double($0.1) })
        let peak = try #require(log.firstMatch(of: /Peak: +(\S+)/).flatMap { Double($0.1) })
        #expect(abs(loudness + 14) < 1 && peak < -0.5, "\(loudness) \(peak)")
    }

    @Test func aPlatformSetsTheSizeAndADraftKeepsTheShape() throws {
        _ = try bench.make("a.mp4", VideoBench.counting)
        try run("rostrum reframe a.mp4 --engine classic --platform tiktok -o a.json")
        let track = try Track(contentsOf: scratch["a.json"])
        #expect(track.size == PixelSize(width: 1080, height: 1920) && track.safeArea?.maxY == 1480)
        try run("rostrum render a.json --size 90x160 --part 1-2 --cover 0.5 -o b.mp4 -o b.png")
        #expect(try bench.probe(scratch["b.mp4"], "stream=width,height,nb_frames") == ["90", "160", "30"])
        #expect(try bench.probe(scratch["b.png"], "stream=width,height") == ["90", "160"])
        // Frame 45 has the luma 110.
        #expect(try VideoBench.distance(bench.colours(of: scratch["b.png"])[0], [109, 109, 109]) <= 1)
        #expect(try scratch.shell("rostrum render a.json --size 90x90 -o c.mp4").errors.contains("such as 90x160"))
    }

    @Test func theBestCoverIsNoBlankFrame() throws {
        _ = try bench.make("a.mp4", "-f lavfi -i testsrc2=s=64x48:r=10:d=2,drawbox=c=black:t=fill:enable='lt(t,1.2)'")
        try run("rostrum reframe a.mp4 --engine classic --layout crop --cover best -o a.png")
        #expect(try bench.decode(scratch["a.png"], "-pix_fmt gray -f rawvideo").max() ?? 0 > 100)
    }

    @Test func everyExportCarriesTheText() throws {
        var track = try titled("A #1 <b> & {c}")
        track.texts.append(Track.Text("Said", span: 0.1..<9, source: "a.mp4"))
        try track.json(relativeTo: scratch.url).write(to: scratch["t.json"])
        let outputs = ["fcpxml", "xml", "otio", "mlt", "jsx", "ffmpeg", "css"].map { "-o t.\($0)" }
        try run("rostrum render t.json \(outputs.joined(separator: " ")) && xmllint --noout t.fcpxml t.mlt")
        let query = "concat(//title/text/text-style, '|', //caption/text/text-style, '|', //caption/@offset)"
        let found = try scratch.shell("xmllint --xpath \"\(query)\" t.fcpxml").text.replacing("\n", with: " ")
        #expect(found.hasPrefix("A #1 <b> & {c}|Said|3003/30000s"), "\(found)")
        #expect(try text(of: "t.mlt").contains("A \\#1 &lt;b&gt;") && text(of: "t.jsx").contains("\"words\": \"Said\""))
        try run("node --check < t.jsx")
        for name in ["t.xml.srt", "t.otio.srt"] {
            #expect(try text(of: name).contains("00:00:00,100 --> 00:00:00,200\nSaid\n"))
        }
        #expect(try text(of: "t.css.vtt").contains("&lt;b&gt;"))
        try run("ffmpeg -v error -i a.mp4 \(FFmpegCommand.scriptOption) t.ffmpeg -preset ultrafast by.mp4")
        #expect(try framesWithText(in: "by.mp4") == [0, 1, 2, 3, 4, 5])
    }

    @Test(arguments: [
        ("--part 2-1", "a time and a later one"), ("--part 0-1 --end 2", "one or the other"),
        ("-o '{part}.mp4'", "there is no --part"), ("--part 0-1 --part 9-10", "a part starts at 0:09.0"),
        ("--platform tiktok --aspect 1:1", "is 9:16"), ("--cover best", "needs a picture"),
        ("--captions embedded", "has no subtitles"), ("--captions a.srt -o a.srt --overwrite", "also an input"),
    ])
    func whatCannotBeMeantIsRefused(flags: String, message: String) throws {
        _ = try bench.make("a.mp4", VideoBench.counting)
        try write("00:00:00,000 --> 00:00:02,000\nHello\n", to: "a.srt")
        let result = try scratch.shell("rostrum reframe a.mp4 --engine classic \(flags)")
        #expect(result.status != 0 && result.errors.contains(message), "\(result.errors)")
        #expect(scratch.contents == ["a.mp4", "a.srt"])
    }
}
