import Foundation
import RostrumMedia
import Testing

/// Subtitles, closed captions, and the positions that text may hold.
@Suite struct VideoTextTests {
    private let bench: VideoBench
    private let picture = "-f lavfi -i color=s=64x64:r=10:d=3"

    init() throws { bench = try VideoBench() }

    /// A file of subtitles, one for each second, as an input for `ffmpeg`.
    private func subtitles(_ texts: [String], name: String = "a.srt") throws -> String {
        let cues = texts.enumerated().map { "\($0 + 1)\n00:00:0\($0),000 --> 00:00:0\($0),900\n\($1)\n\n" }
        try Data(cues.joined().utf8).write(to: bench.scratch[name])
        return "-i \(bench.scratch[name].path)"
    }

    private func holds(_ url: URL, _ text: String) throws -> Bool {
        try Data(contentsOf: url).contains(Data(text.utf8))
    }

    private func text(of url: URL) throws -> String { String(decoding: try bench.decode(url, "-f srt"), as: UTF8.self) }

    @Test(arguments: [
        "F/2.8, SS 320, GPS (8.5417, 47.3769, 19), D 24m", "[iso : 100] [latitude: 47.37] [longtitude: 8.54]",
        "$GPRMC,101010,A,4722.614,N,00832.502,E", "N47.3769 E8.5417 52km/h", "47°22'36\"N 8°32'30\"E",
        "47,3769; 8,5417",
        "+47.3769+008.5417/", "47 deg 22' 36.8\" N", "47.37N 8.54E", "473769000, 85417000", "8FVC9G8F+6W",
        "-33.857 151.215",
    ])
    func aPositionInSubtitlesGoesAndSpeechStays(position: String) throws {
        let speech = ["So long, 1,000 miles at 10:30", "Pi is 3.14159, or 3.14 at 21.5°C"]
        let inputs = try subtitles([position, position]) + " " + subtitles(speech + [position], name: "b.srt")
        let track = try bench.track(bench.make("a.mkv", "\(picture) \(inputs) -map 0 -map 1 -map 2 -c:s copy"))
        let output = try bench.render(track, to: "out.mkv")
        #expect(try !holds(output, position) && bench.hasNote("its location"))
        #expect(try speech.allSatisfy { try holds(output, $0) })
        #expect(try holds(bench.render(track) { $0.keepsLocation = true }, position))
    }

    @Test(arguments: ["X:8.54 Y:47.37 Z:19", "A 4737690 B 0854170", "NDcuMzc2OSw4LjU0MTc=", "1c3d2a88051734d8ff00"])
    func readingsInAnUnknownFormGo(reading: String) throws {
        let speech = "It costs 3.50 or 4.20"
        let inputs = try subtitles([reading, reading]) + " " + subtitles([speech], name: "b.srt")
        let track = try bench.track(bench.make("a.mkv", "\(picture) \(inputs) -map 0 -map 1 -map 2 -c:s copy"))
        let output = try bench.render(track)
        #expect(try !holds(output, reading) && holds(output, speech) && bench.hasNote("its location"))
    }

    @Test func fontsAreTheOnlyAttachmentsThatStay() throws {
        try Data("OTTO glyphs".utf8).write(to: bench.scratch["a.otf"])
        try Data("<gpx> route".utf8).write(to: bench.scratch["a.gpx"])
        let files = ["a.otf", "a.gpx"].map { "-attach \(bench.scratch[$0].path)" }.joined(separator: " ")
        let url = try bench.make("a.mkv", "\(picture) \(subtitles(["Hi"])) \(files) -metadata:s:t mimetype=font/otf")
        let output = try bench.render(bench.track(url), to: "out.mkv")
        #expect(try holds(output, "OTTO glyphs") && !holds(output, "route") && bench.hasNote("attached files"))
    }

    @Test(arguments: ["out.mp4", "out.mkv", "out.webm"])
    func noTagChapterOrHeaderHoldsAPosition(name: String) throws {
        let place = "47.3769,8.5417"
        let chapters = ";FFMETADATA1\n[CHAPTER]\nTIMEBASE=1/1\nSTART=0\nEND=2\ntitle=At \(place)\nwhere=Zurich\n"
        try Data(chapters.utf8).write(to: bench.scratch["a.txt"])
        let script = """
            [Script Info]\nTitle: \(place)\n\n[Events]
            Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text
            Dialogue: 0,0:00:00.00,0:00:01.00,Default,,0,0,0,,Hello\n
            """
        try Data(script.utf8).write(to: bench.scratch["a.ass"])
        let tags = ["comment=\(place)", "city=Zurich", "xyz=Zurich", "title=Holiday"].map { "-metadata \($0)" }
        let url = try bench.make(
            "a.mkv",
            "\(picture) \(VideoBench.tone) -i \(bench.scratch["a.txt"].path) -i \(bench.scratch["a.ass"].path) -c:s copy "
                + "\(tags.joined(separator: " ")) -metadata:s title=\(place) -metadata:s handler_name=\(place)")
        let output = try bench.render(bench.track(url), to: name)
        #expect(try !holds(output, "47.3769") && !holds(output, "Zurich"))
        #expect(try holds(output, "Holiday") && holds(output, "Hello") && holds(output, "Chapter 1"))
    }

    @Test(arguments: [["mp4", "webm", "mkv", "mov"], ["webm", "mp4", "mkv", "mp4"]])
    func subtitleTextSurvivesEveryChangeOfFormat(endings: [String]) throws {
        let words = [#"a < b && <John> says {hi} in C:\new"#, "映画 😀 é"]
        var url = try bench.make("a.mkv", "\(picture) \(subtitles([words[0], "\(words[1]) <i>so</i>"])) -c:s copy")
        for (step, ending) in endings.enumerated() { url = try bench.render(bench.track(url), to: "\(step).\(ending)") }
        #expect(try holds(url, words[0]))
        #expect(try text(of: url).contains("\(words[1]) <i>so</i>"))
    }

    @Test func cuesThatOverlapAreBothSeenInMP4() throws {
        let cues = "1\n00:00:00,000 --> 00:00:02,000\nOne\n\n2\n00:00:01,000 --> 00:00:03,000\nTwo\n"
        try Data(cues.utf8).write(to: bench.scratch["a.srt"])
        let url = try bench.make("a.mkv", "\(picture) -i \(bench.scratch["a.srt"].path) -c:s copy")
        let found = try text(of: bench.render(bench.track(url))).replacing("\r\n", with: "\n")
        #expect(found.contains("00:00:01,000 --> 00:00:02,000\nOne\nTwo"), "\(found)")
    }

    @Test func aSlideshowKeepsTheSubtitlesOfItsVideos() throws {
        let urls = try ["One", "Two"].map { try bench.make("\($0).mkv", "\(picture) \(subtitles([$0]))") }
        #expect(try text(of: bench.render(bench.slideshow(urls))).contains("00:00:03,000 --> 00:00:03,900\nTwo"))
    }

    /// Three seconds of H.264 whose eleventh frame sends a caption, which the 21st erases.
    private func captioned(_ words: String) throws -> URL {
        func message(_ bytes: [UInt8]) -> [UInt8] {
            let odd: [UInt8] = bytes.map { $0.nonzeroBitCount.isMultiple(of: 2) ? $0 | 0x80 : $0 }
            var body: [UInt8] = [0xB5, 0, 0x31]
            body += "GA94".utf8
            body += [3, 0x40 | UInt8(odd.count / 2), 0xFF]
            for place in stride(from: 0, to: odd.count, by: 2) { body += [0xFC, odd[place], odd[place + 1]] }
            let header: [UInt8] = [0, 0, 1, 6, 4, UInt8(body.count + 1)]
            return header + body + [0xFF, 0x80]
        }
        let url = try bench.make("a.h264", "\(picture) -bf 0")
        var stream = try Data(contentsOf: url)
        let slices = stream.ranges(of: [0, 0, 1, 0x41]).map(\.lowerBound)
        stream.insert(contentsOf: message([0x14, 0x2C]), at: slices[19])
        let (load, show): ([UInt8], [UInt8]) = ([0x14, 0x20, 0x14, 0x70], [0x14, 0x2F])
        stream.insert(contentsOf: message(load + Array(words.utf8) + show), at: slices[9])
        try stream.write(to: url)
        return url
    }

    @Test func captionsThatStartLateAreCarriedOver() throws {
        let url = try captioned("Good day")
        let riding = try bench.render(bench.track(url), to: "riding.mp4")
        #expect(try bench.probe(riding, "frame_side_data=side_data_type").contains { $0.contains("A53") })
        let whole = try text(of: bench.render(bench.track(riding), to: "out.webm"))
        #expect(whole.contains("00:00:01,000 --> 00:00:02,000\nGood day"), "\(whole)")
        let trimmed = try text(of: bench.render(bench.track(url, spans: [15..<30])))
        #expect(trimmed.contains("00:00:00,000 --> 00:00:00,500\nGood day"), "\(trimmed)")
    }

    @Test func captionsThatHoldAPositionAreLeftBehind() throws {
        let output = try bench.render(bench.track(captioned("47.3769, 8.54170")))
        #expect(try !holds(output, "GA94") && !holds(output, "47.3769") && bench.hasNote("its location"))
    }
}
