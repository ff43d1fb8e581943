import Foundation
import RostrumExport
import RostrumMedia
import Testing

@Suite struct VideoFormatTests {
    private let bench: VideoBench

    init() throws { bench = try VideoBench() }

    /// Grey at a 10-bit level: 572 is reference white in PQ, and 721 in HLG.
    private func hdrClip(transfer: String, level: Int, peak: Int = 900) throws -> URL {
        let picture = "color=s=64x64:d=0.12,format=yuv420p10le,geq=lum=\(level):cb=512:cr=512"
        let tags = "-vf setparams=color_primaries=bt2020:color_trc=\(transfer):colorspace=bt2020nc"
        let display =
            "master-display=G(13250,34500)B(7500,3000)R(34000,16000)WP(15635,16450)L(10000000,50):max-cll=\(peak),400"
        return try bench.make(
            "hdr.mp4", "-f lavfi -i \(picture) \(tags) -c:v libx265 -x265-params log-level=none:\(display)")
    }

    @Test func theDefaultPlaysOnPhonesAndInBrowsers() throws {
        let url = try bench.make("a.mkv", "\(VideoBench.counting) -pix_fmt yuv444p10le -t 1")
        let output = try bench.render(bench.track(url)) { $0 = VideoOptions() }
        let found = try bench.probe(output, "stream=codec_name,profile,pix_fmt,color_space,r_frame_rate,duration")
        #expect(found == ["h264", "High", "yuv420p", "smpte170m", "30/1", "1.000000"])
        let bytes = try Data(contentsOf: output)
        #expect(try #require(bytes.range(of: Data("moov".utf8))).lowerBound < 64)
    }

    @Test(arguments: [
        ("hevc", "mp4", "hevc"), ("vp9", "webm", "vp9"), ("av1", "mkv", "av1"), ("prores", "mov", "prores"),
        ("H.264", "mov", "h264"), ("mpeg4", "mp4", "mpeg4"), ("mjpeg", "mov", "mjpeg"), ("png", "mov", "png"),
        ("ffv1", "mkv", "ffv1"),
    ])
    func eachCodecKeepsFramesAndColours(codec: String, ending: String, name: String) throws {
        let url = try bench.make("a.mp4", "-f lavfi -i color=0x28b450:s=64x64:d=0.2")
        let output = try bench.render(bench.track(url), to: "out.\(ending)") { ($0.codec, $0.crf) = (codec, nil) }
        let colours = try bench.colours(of: output)
        #expect(try bench.probe(output, "stream=codec_name") == [name])
        #expect(colours.count == 5 && VideoBench.distance(colours[4], [40, 180, 80]) <= 4, "\(colours)")
    }

    @Test func wrongChoicesAreFoundBeforeAnyWork() throws {
        let cases: [(name: String, width: Int, adjust: (inout VideoOptions) -> Void, words: String)] = [
            ("a.mp4", 64, { $0.codec = "h246" }, "no video encoder"),
            ("a.mp4", 64, { $0.codec = "aac" }, "no video encoder"),
            ("a.webm", 64, { $0.codec = "h264" }, "WebM cannot hold"), ("a.mp4", 64, { $0.codec = "prores" }, ".mov"),
            ("a.mp4", 64, { $0.preset = "quick" }, "veryfast"), ("a.mp4", 64, { $0.crf = 60 }, "0 to 51"),
            ("a.mp4", 64, { $0.crf = .nan }, "0 to 51"), ("a.mp4", 63, { _ in }, "64x64"),
            ("a.avi", 64, { _ in }, ".mkv"),
        ]
        for (name, width, adjust, words) in cases {
            var options = VideoOptions()
            adjust(&options)
            let error = refusal {
                try VideoRenderer.check(
                    bench.scratch[name], size: PixelSize(width: width, height: 64), sources: [], options: options,
                    limits: Limits())
            }
            #expect(error?.kind == .invalidOption && error?.description.contains(words) == true, "\(words)")
        }
    }

    @Test func hdrStaysTenBitWithItsTagsAndMasteringData() throws {
        let url = try hdrClip(transfer: "smpte2084", level: 572)
        let output = try bench.render(bench.track(url, size: PixelSize(width: 96, height: 96)))
        let found = try bench.probe(
            output, "stream=codec_tag_string,pix_fmt,color_space,color_transfer,color_primaries")
        #expect(found == ["hvc1", "yuv420p10le", "bt2020nc", "smpte2084", "bt2020"])
        let mastering = try bench.probe(output, "frame_side_data=red_x,max_luminance,max_content")
        #expect(["34000/50000", "10000000/10000", "900"].allSatisfy(mastering.contains))
        let luma = try bench.decode(output, "-frames:v 1 -f rawvideo")
        #expect(abs(Int(luma[0]) + 256 * Int(luma[1]) - 572) <= 1)
        #expect(bench.hasNote("stays so"))
    }

    @Test(arguments: [
        ("smpte2084", 572, 226), ("arib-std-b67", 721, 226), ("smpte2084", 300, 51), ("arib-std-b67", 940, 255),
    ])
    func hdrIsToneMappedForAnalysisAndForH264(transfer: String, level: Int, wanted: Int) throws {
        let url = try hdrClip(transfer: transfer, level: level)
        let glimpse = try bench.frames(of: url)[0].glimpse(size: PixelSize(width: 8, height: 8))
        #expect(VideoBench.distance(VideoBench.colour(of: glimpse), [wanted, wanted, wanted]) <= 3)
        let output = try bench.render(bench.track(url)) { if level == 572 { $0.sdr = true } else { $0.codec = "h264" } }
        #expect(try bench.probe(output, "stream=codec_name,pix_fmt,color_transfer") == ["h264", "yuv420p", "bt709"])
        #expect(VideoBench.distance(try bench.colours(of: output)[0], [wanted, wanted, wanted]) <= 3)
    }

    /// The second part is a colour dim enough that tone mapping leaves it alone, so it must come back as it went in.
    @Test(arguments: ["smpte2084", "arib-std-b67", "bt709"])
    func aPartInStandardColoursLooksTheSameInAWideFilm(transfer: String) throws {
        func part(_ primaries: String, _ transfer: String, _ matrix: String) throws -> Data {
            let picture = "color=0xa05a32:s=64x64:d=0.4,format=rgb24,scale=out_color_matrix=bt709,format=yuv420p10le"
            let tags = "-vf setparams=color_primaries=\(primaries):color_trc=\(transfer):colorspace=\(matrix)"
            return try Data(contentsOf: bench.make("part.ts", "-f lavfi -i \(picture) \(tags) -c:v libx264"))
        }
        try (part("bt2020", transfer, "bt2020nc") + part("bt709", "bt709", "bt709")).write(to: bench.scratch["a.ts"])
        let output = try bench.render(bench.track(bench.scratch["a.ts"]))
        #expect(try bench.probe(output, "stream=color_transfer,color_primaries") == [transfer, "bt2020"])
        let last = try #require(bench.frames(of: output).last).glimpse(size: PixelSize(width: 8, height: 8))
        #expect(VideoBench.distance(VideoBench.colour(of: last), [160, 90, 50]) <= 4, "\(VideoBench.colour(of: last))")
    }

    /// The levels are those of 400, 1000 and 2000 nits.
    @Test(arguments: [(400, 636, 255...255), (4000, 723, 243...252), (4000, 789, 248...254), (0, 723, 255...255)])
    func theRollOffEndsAtTheFilesOwnPeak(peak: Int, level: Int, wanted: ClosedRange<Int>) throws {
        let url = try hdrClip(transfer: "smpte2084", level: level, peak: peak)
        let glimpse = try bench.frames(of: url)[0].glimpse(size: PixelSize(width: 8, height: 8))
        #expect(wanted.contains(VideoBench.colour(of: glimpse)[1]))
        #expect(wanted.contains(try bench.colours(of: bench.render(bench.track(url)) { $0.sdr = true })[0][1]))
    }

    @Test(arguments: ["h264 mp4", "hevc mp4", "vp9 webm", "av1 mp4", "av1 webm", "prores mov"])
    func everyCodecFinishesThroughTheCommand(choice: String) throws {
        _ = try bench.make("a.mp4", "-f lavfi -i testsrc2=s=128x72:d=0.2")
        let words = choice.split(separator: " ")
        let result = try bench.scratch.shell(
            "timeout -s KILL 100 rostrum reframe a.mp4 --engine classic --size 72x128 --preset ultrafast "
                + "--codec \(words[0]) -o out.\(words[1])")
        try #require(result.status == 0, "\(result.errors)")
        #expect(try bench.times(of: bench.scratch["out.\(words[1])"]).count == 5)
    }

    @Test(arguments: ["out.mp4", "out.mkv", "out.webm"])
    func subtitlesAndChaptersFollowATrim(name: String) throws {
        let cues = "1\n00:00:00,100 --> 00:00:00,600\nGone\n\n2\n00:00:01,500 --> 00:00:02,000\nCafé & co\n"
        let chapter = { (start: Int, end: Int) in
            "[CHAPTER]\nTIMEBASE=1/1\nSTART=\(start)\nEND=\(end)\ntitle=From\(start)\n"
        }
        try Data(cues.utf8).write(to: bench.scratch["a.srt"])
        try Data((";FFMETADATA1\n" + chapter(0, 2) + chapter(2, 3)).utf8).write(to: bench.scratch["a.txt"])
        let extras = "-i \(bench.scratch["a.srt"].path) -i \(bench.scratch["a.txt"].path) -metadata:s:s language=fra"
        let url =
            try name == "out.mkv"
            ? bench.make("a.mp4", "\(VideoBench.counting) \(extras) -c:s mov_text")
            : bench.make("a.mkv", "\(VideoBench.counting) \(extras)")
        let output = try bench.render(bench.track(url, spans: [30..<90]), to: name)
        let text = String(decoding: try bench.decode(output, "-f srt"), as: UTF8.self)
        #expect(
            text.contains("00:00:00,500 --> 00:00:01,000") && text.contains("Café & co") && !text.contains("Gone"),
            "\(text)")
        #expect(try bench.probe(output, "stream_tags=language", of: "s") == ["fra"])
        #expect(
            try bench.probe(output, "chapter=start_time:chapter_tags=title", of: nil) == [
                "0.000000", "From0", "1.000000", "From2",
            ])
        #expect(bench.job.notes.isEmpty)
    }

    @Test func hdr10PlusIsNamedAsLeftBehind() throws {
        let name = "HDR10+ data"
        // The body of an ITU-T T.35 message, which HEVC carries in front of a frame.
        let message: [UInt8] = [0xB5, 0, 0x3C, 0, 1, 4, 1, 64, 0, 31, 64, 78, 30, 39, 15, 19, 135, 137, 195, 192, 5, 0]
        let url = try bench.make("a.hevc", "-f lavfi -i color=s=64x64:d=0.2 -c:v libx265 -x265-params log-level=none")
        _ = try bench.render(bench.track(url))
        #expect(!bench.hasNote(name))
        var stream = try Data(contentsOf: url)
        let firstSlice = try #require(stream.firstRange(of: [0, 0, 1, 0x28, 1])).lowerBound
        stream.insert(contentsOf: [0, 0, 1, 0x4E, 1, 4, UInt8(message.count)] + message + [0x80], at: firstSlice)
        try stream.write(to: url)
        _ = try bench.render(bench.track(url), to: "again.mp4")
        #expect(bench.hasNote(name))
    }

    @Test func locationIsDroppedUnlessAskedFor() throws {
        let tags = "-metadata location=+48.8577+002.2950/ -metadata title=Tower -timecode 01:00:00:00"
        let track = try bench.track(bench.make("a.mov", "\(VideoBench.counting) -t 0.2 \(tags)"))
        let output = try bench.render(track)
        #expect(try bench.probe(output, "format_tags=title,location", of: nil) == ["Tower"])
        #expect(try bench.open(output).source.timecode == "01:00:00:00")
        #expect(bench.hasNote("its location"))
        let kept = try bench.render(track) { $0.keepsLocation = true }
        #expect(try bench.probe(kept, "format_tags=location", of: nil).first?.hasPrefix("+48.857") == true)
    }
}
