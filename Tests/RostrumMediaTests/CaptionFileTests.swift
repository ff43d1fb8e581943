import Foundation
import Rostrum
import RostrumMedia
import Testing

@Suite struct CaptionFileTests {
    private static let clean: String = """
        1
        00:00:01,000 --> 00:00:02,500
        Good evening,
        everyone.

        2
        00:00:03,000 --> 00:00:04,000
        42

        """

    private func read(_ text: String, as name: String = "a.srt", in encoding: String.Encoding = .utf8) throws
        -> [Track.Text]
    {
        let scratch = try Scratch()
        defer { withExtendedLifetime(scratch) {} }
        try text.data(using: encoding)?.write(to: scratch[name])
        return try CaptionFile.captions(in: scratch[name], limits: Limits())
    }

    private static let forms: [String] = [
        clean, "\u{FEFF}" + clean, clean.replacing("\n", with: "\r\n"), clean.replacing("\n", with: "\r"),
        clean.replacing("\n", with: "\r\r\n"), clean.replacing("\n", with: "  \n"), "\n\n" + clean + "\n\n\u{1A}",
        clean.replacing("\n\n", with: "\n"), clean.replacing(" --> ", with: "-->"), clean.replacing("-->", with: "—>"),
        clean.replacing(",500", with: ".5"), clean.replacing("00:00:0", with: "0:0"),
        clean.replacing("02,500", with: "02,500 X1:40 X2:600"), clean.replacing("Good", with: "{\\an8}<i>Good</i>"),
        clean.replacing("evening,\n", with: "evening,\n\n"), clean.replacing("42", with: "\u{1B}[32m42\u{1B}[0m"),
        "00:00:03,000 --> 00:00:04,000\n42\n\n00:00:01,000 --> 00:00:02,500\nGood evening,\neveryone.",
        """
        WEBVTT - a talk
        Kind: captions

        STYLE
        ::cue { color: red }

        NOTE made at 10:30

        opening
        00:01.000 --> 00:02.500 align:start position:0%
        <v Ann>Good <b>evening</b>,
        <c.loud>everyone.</c>

        00:03.000 --> 00:04.000
        42
        """,
        #"""
        [Script Info]
        Title: a talk

        [Events]
        Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text
        Comment: 0,0:00:00.00,0:00:09.00,Default,,0,0,0,,to do
        Dialogue: 0,0:00:01.00,0:00:02.50,Default,Ann,0,0,0,,{\pos(1,2)\i1}Good evening,\Neveryone.
        Dialogue: 1,0:00:01.00,0:00:02.50,Shadow,Ann,0,0,0,,Good evening,\Neveryone.
        Dialogue: 0,0:00:02.00,0:00:09.00,Default,,0,0,0,,{\p1}m 0 0 l 9 9{\p0}
        Dialogue: 0,0:00:03.00,0:00:04.00,Default,,0,0,0,,42
        """#,
    ]

    @Test(arguments: forms) func everyWayOfSavingGivesTheSameCaptions(text: String) throws {
        let expected = [Track.Text("Good evening,\neveryone.", span: 1..<2.5), Track.Text("42", span: 3..<4)]
        #expect(try read(text) == expected)
    }

    @Test func notepadsUnicodeIsRead() throws { #expect(try read(Self.clean, in: .utf16) == read(Self.clean)) }

    @Test(arguments: ["a < b > c & {d} \\N e", "this --> that", "at 10:30:00 sharp", "<3 <unknown>"])
    func whatIsNoMarkupStaysAsTyped(words: String) throws {
        #expect(try read(Self.clean.replacing("42", with: words)).last?.text == words)
    }

    @Test(arguments: [
        ("00:00:03,000 -->", "00:00:O3,000 -->", "line 7 has '00:00:O3,000' for a time"),
        ("00:00:03,000 -->", "00:00:03,000", "line 7 has no -->"),
        ("00:00:04,000", "00:00:02,000", "line 7 ends at 00:00:02,000, before it starts"),
        ("00:00:04,000", "00:00:04:12", "line 7 has '00:00:04:12' for a time"),
        ("00:00:04,000", "00:00:64,000", "line 7 has '00:00:64,000' for a time"),
        ("00:00:04,000", "00:00:04,000 Hello", "line 7 has '00:00:04,000 Hello' for a time"),
        ("00:00:03,000 --> 00:00:04,000\n", "", "line 6 starts a caption that has no times"),
        ("00:00:01,000 --> 00:00:02,500\n", "", "line 1 holds '1' with no times before it"),
        (" --> 00:00:04,000\n42\n", "", "line 7 has no -->"),
    ])
    func damageIsReportedWithItsLine(right: String, wrong: String, message: String) {
        let error = refusal { try read(Self.clean.replacing(right, with: wrong)) }
        #expect(error?.description.contains(message) == true, "\(error?.description ?? "")")
    }

    private static let timed: [String] = [
        "WEBVTT\n\n00:01.000 --> 00:04.000\nOne <00:02.000>two <00:03.000><c>three</c>",
        "[Events]\nDialogue: 0,0:00:01.00,0:00:04.00,A,,0,0,0,,{\\k100}One {\\kf100}two {\\k100}three",
        """
        00:00:01,000 --> 00:00:01,800
        <u>One</u> two three

        00:00:01,800 --> 00:00:02,000
        One two three

        00:00:02,000 --> 00:00:03,000
        One <u>two</u> three

        00:00:03,000 --> 00:00:04,000
        One two <u>three</u>
        """,
    ]

    @Test(arguments: timed) func wordTimesAreFound(text: String) throws {
        var expected = Track.Text("One two three", span: 1..<4)
        expected.words = [Track.Word("One", time: 1), Track.Word("two", time: 2), Track.Word("three", time: 3)]
        #expect(try read(text) == [expected])
    }

    @Test func cuesOfOneWordBecomeSentences() throws {
        let cues = ["We", "can", "win.", "Can", "we?"].enumerated().map {
            "00:01.\($0)00 --> 00:01.\($0 + 1)00\n\($1)\n"
        }
        let captions = try read(cues.joined(separator: "\n"))
        #expect(captions.map(\.text) == ["We can win.", "Can we?"])
        #expect(captions.last?.words.map(\.time) == [1.3, 1.4])
    }

    @Test func rollingCaptionsShowEachLineOnce() throws {
        let text =
            "WEBVTT\n\n00:01.000 --> 00:01.990\n \nso<00:01.500><c> now</c>\n\n00:01.990 --> 00:02.000\nso now\n \n\n"
            + "00:02.000 --> 00:03.000\nso now\nwe<00:02.500><c> go</c>\n"
        let captions = try read(text)
        #expect(captions.map(\.text) == ["so now", "we go"])
        #expect(captions.last?.words == [Track.Word("we", time: 2), Track.Word("go", time: 2.5)])
    }
}
