import Foundation
import Rostrum
import RostrumExport
import RostrumMedia

extension Parser {
    static let list = Parser(
        name: "list", neighbours: ["a.jpg", "#1.jpg", "my trip, 2.jpg", "day/b.mov"],
        texts: [
            "# Day one\na.jpg 2.5 push-in @0.6,0.3\n\"my trip, 2.jpg\";Pan Left;3,5 s # best\n#1.jpg 0:03\nday 4\n",
            "a.jpg 12 fit caption=\"Whitby, 1962\" @0.3,0.4 zoom=2 hold=1.5 name=\"Anna\" @face2\nday/b.mov start=0:10 4\n",
            "sep=,\r\nfile,seconds,move,caption,Notes\r\na.jpg,\"2,5\",hold,\"Say \"\"hi\"\"\",x\r\nDAY\\B.MOV,3,,,\r\n",
            "Our trip\t\t\n#\tPhoto\tLength\tStops\n1\t“a.jpg”\t2\t@0.1,0.2 @0.9,0.2\n2\tC:\\Users\\me\\day\\b.mov\t3\n",
        ]
    ) { _, file in
        // A list's paths are looked for, so one that might lead out of the input's folder is not tried.
        let text = Array(try String(document: file, limits: Limits()).unicodeScalars)
        for (index, sign) in text.enumerated() {
            let before = String(String.UnicodeScalarView(text[max(0, index - 2)..<index]))
            let isInsidePath = before == "C:" || before.last?.isLetter == true && before.last?.isASCII == true
            if sign == "~" || sign == "%" || (sign == "/" || sign == "\\") && !isInsidePath {
                throw RostrumError(.unreadableInput, "It may lead elsewhere.")
            }
        }
        _ = try SlideList.slides(in: file, job: Job())
    }

    static let captions = Parser(
        name: "captions",
        texts: [
            """
            1
            00:00:01,000 --> 00:00:01,400 X1:40
            <u>Good</u> evening

            2
            00:00:01,400 --> 00:00:02,000
            Good <font color="#ff0">evening</font>

            3
            00:00:01:900 -> 00:00:04,000
            {\\an8}<i>a < b</i><br>- 你好。
            """,
            """
            WEBVTT
            Kind: captions

            NOTE one

            intro
            00:01.000 --> 00:03.000 align:start
            <v Ann>one<00:01.500><c> two</c> &amp; <ruby>字<rt>ji</rt></ruby>

            00:03.000 --> 00:03.010
            one two

            00:03.010 --> 00:05.000
            one two
            three<00:04.000> four
            """,
            """
            [Script Info]
            ; made by hand
            [Events]
            Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text
            Dialogue: 0,0:00:01.00,0:00:02.50,Default,,0,0,0,,{\\k50}One, {\\kf30\\b1}two\\N{\\p1}m 0 0{\\p0}\\h
            Comment: 0,0:00:01.00,0:00:02.50,Default,,0,0,0,,none
            """,
            (0..<6).map { "00:00:0\($0),000 --> 00:00:0\($0),500\nword\($0 == 3 ? "." : "")\n" }.joined(
                separator: "\n"),
        ]
    ) { _, file in
        for caption in try CaptionFile.captions(in: file, limits: Limits()) {
            let phrase = Phrase(caption.text, width: 12)
            _ = (caption.spoken, phrase.lines(of: phrase.pieces.indices, width: 12))
        }
    }

    /// What is typed after a flag, or as a string in a track.
    static let values = Parser(
        name: "values", texts: ["01:00:00;29", "1:02:03.5", "30000/1001", "29.97", "2.39:1", "9x16", "#1a2b3c"]
    ) { data, _ in
        let text = String(decoding: data, as: UTF8.self)
        _ = (Double(clockTime: text)?.clockTime, AspectRatio(text)?.description, Colour(text)?.description)
        _ = (FrameRate(text)?.frames(86400), text.excerpt, text.closest(among: ["push-in", "pull-out"]))
        if Track.Source.isTimecode(text) { _ = Timecode(text, rate: FrameRate(30000, 1001)) }
    }
}
