import Foundation
import Rostrum
import Testing

/// Text that FFmpeg draws, read back by the real Tesseract.
@Suite struct ReadTests {
    private let scratch: Scratch
    private let studio = Studio()

    init() throws { scratch = try Scratch() }

    /// White letters with a black edge, centred unless `x` is given.
    private func caption(
        _ text: String, size: Int = 22, x: String = "(w-tw)/2", y: Int, frames: ClosedRange<Int> = 0...99
    )
        throws -> String
    {
        let file = scratch[UUID().uuidString + ".txt"]
        try Data(text.utf8).write(to: file)
        return "drawtext=font=NotoSans:textfile=\(file.path):expansion=none:fontsize=\(size):fontcolor=white:borderw=2:"
            + "x=\(x):y=\(y):enable='between(n,\(frames.lowerBound),\(frames.upperBound))'"
    }

    /// The captions over a real photo.
    private func photo(_ captions: [String]) throws -> URL {
        let filters = (["scale=640:360"] + captions).joined(separator: ",")
        return try scratch.make("text.png", ffmpeg: "-i \(Samples.url("photos/coffee.png").path) -vf \(filters)")
    }

    /// Two seconds of a pan across a real photo, at 15 frames a second.
    private func video(_ captions: [String]) throws -> URL {
        let filters = (["scale=560:300,crop=480:270:2*n:0"] + captions).joined(separator: ",")
        let source = try Samples.url("photos/chelsea.png").path
        return try scratch.make("text.mp4", ffmpeg: "-loop 1 -r 15 -t 2 -i \(source) -vf \(filters) -pix_fmt yuv420p")
    }

    @Test func linesOfEverySizeComeInOrderWithTheirBoxes() async throws {
        let file = try photo([
            caption("Fresh coffee is served until noon", y: 300), caption("MORNING", size: 96, y: 30),
            caption("with milk and sugar", size: 15, x: "40", y: 200),
        ])
        let lines = try await studio.text(in: file)
        #expect(lines.map(\.text) == ["MORNING", "with milk and sugar", "Fresh coffee is served until noon"])
        let last = try #require(lines.last)
        #expect(abs(last.box.midX - 0.5) < 0.02 && abs(last.box.y * 360 - 300) < 6 && last.confidence > 0.8)

        var options = ReadOptions()
        options.region = FractionRect(x: 0, y: 0.75, width: 1, height: 0.25)
        let low = try await studio.text(in: file, options: options)
        #expect(low.map(\.text) == [last.text] && low.allSatisfy { $0.box.overlap(with: last.box) > 0.7 })
    }

    @Test func aPictureWithNoWritingHasNoLines() async throws {
        #expect(try await studio.text(in: Samples.url("photos/chelsea.png")).isEmpty)
        #expect(try await studio.text(in: .picture(PhotoFixtures.picture(1, 1) { _, _ in [0, 0, 0, 255] })).isEmpty)
    }

    @Test func salientRegionsLeaveOutTheRest() async throws {
        let card = try ["drawbox=380:100:240:120:red:t=fill", caption("Half price", x: "440", y: 150)]
        let file = try photo(["hue=s=0"] + card + [caption("Terms apply", x: "40", y: 300)])
        var configuration = Studio.Configuration()
        configuration.onnxRuntime = TinyModel.runtime
        configuration.engine = .onnx(try TinyModel.redness(side: 64).write(to: scratch["red.onnx"]))
        var options = ReadOptions()
        #expect(try await Studio(configuration).text(in: file, options: options).count == 2)
        options.salientKind = .objectness
        #expect(try await Studio(configuration).text(in: file, options: options).map(\.text) == ["Half price"])
    }

    @Test func anyInstalledLanguageIsReadAndAnotherIsRefused() async throws {
        let file = try photo([caption("Сегодня хорошая погода", y: 300)])
        let lines = try await studio.text(in: file, options: ReadOptions(languages: ["rus", "eng"]))
        #expect(lines.map(\.text) == ["Сегодня хорошая погода"])
        #expect(Studio.readableLanguages.contains("rus"))
        let result = try scratch.shell("rostrum read text.png --language eng+klingon")
        #expect(result.status == 1 && result.errors.split(separator: "\n").count == 1, "\(result.errors)")
        #expect(result.errors.contains("'klingon', only for") && result.errors.contains("eng"))
    }

    @Test func aLanguagesFileThatIsCutShortIsRefused() throws {
        _ = try photo([])
        // Its second part would begin past its end.
        let starts: [UInt8] = ([100, 5000] as [Int64]).withUnsafeBytes { Array($0) }
        try Data([2, 0, 0, 0] + starts + [UInt8](repeating: 0, count: 2000)).write(to: scratch["eng.traineddata"])
        let result = try scratch.shell("TESSDATA_PREFIX=. rostrum read text.png")
        #expect(result.status == 1 && result.errors.contains("eng.traineddata': it is damaged"), "\(result.errors)")
    }

    @Test func subtitlesBecomeCuesThatAreRightToTheFrame() throws {
        _ = try video([
            caption("Where is the cat?", y: 200, frames: 3...13),
            caption("She was here before", y: 232, frames: 3...13),
            caption("She was here today", y: 232, frames: 14...26), caption("Channel Nine", x: "20", y: 20),
        ])
        let result = try scratch.shell("rostrum read text.mp4 -q -o a.srt -o a.vtt && cat a.srt")
        let expected = """
            1
            00:00:00,200 --> 00:00:00,933
            Where is the cat?
            She was here before

            2
            00:00:00,933 --> 00:00:01,800
            She was here today

            """
        #expect(result.text == expected && result.errors.isEmpty, "\(result.text)\(result.errors)")
        #expect(try scratch.shell("cat a.vtt").text.hasPrefix("WEBVTT\n\n1\n00:00:00.200"))
    }

    @Test func eachFrameHasItsLinesAndARegionSaysWhereSubtitlesAre() async throws {
        let file = try video([caption("Words at the top", y: 20, frames: 6...20)])
        let texts = try await studio.text(inVideo: file).reduce(into: []) { $0.append($1.lines.map(\.text)) }
        #expect(texts == (0..<30).map { (6...20).contains($0) ? ["Words at the top"] : [] })

        let none = await refusal { try await studio.subtitles(inVideo: file, to: [scratch["a.srt"]]) }
        #expect(none?.kind == .noSubject && !scratch.contents.contains { $0.contains("srt") })
        var options = ReadOptions()
        options.region = FractionRect(x: 0, y: 0, width: 1, height: 0.25)
        #expect(try await studio.subtitles(inVideo: file, options: options).cues.map(\.text) == ["Words at the top"])
    }

    @Test func theCommandPrintsJSONAndRefusesWhatHasNoCues() throws {
        struct Result: Decodable {
            struct Line: Decodable {
                let text: String
                let x, y, width, height, confidence: Double
            }

            let lines: [Line]
        }
        let file = try photo(["drawbox=0:280:640:60:black:t=fill", caption(#"She said "good morning" twice"#, y: 300)])
        let lines = try JSONDecoder().decode(Result.self, from: scratch.shell("rostrum read text.png --json").data)
            .lines
        #expect(lines.map(\.text) == [#"She said "good morning" twice"#])
        #expect(try scratch.shell("rostrum read text.png -o a.srt").errors.contains("it is a photo"))
        _ = try scratch.make("a.mp4", ffmpeg: "-i \(file.path)")
        #expect(try scratch.shell("rostrum read a.mp4 -o a.txt").errors.contains(".srt or .vtt"))
    }
}
