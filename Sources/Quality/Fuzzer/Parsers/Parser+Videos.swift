import Foundation
import Rostrum
import RostrumMedia

extension Parser {
    static let timecodeTrack = Parser(
        name: "timecode-track", samples: { [movie(isWide: false), movie(isWide: true)] },
        read: { _, file in
            guard let track = TimecodeTrack(in: try InputFile(file)) else {
                throw RostrumError(.unreadableInput, "It has no timecode.")
            }
            for rate in [FrameRate(25), FrameRate(60000, 1001), FrameRate(1000)] { _ = track.text(at: rate) }
        })

    /// The packets of a video's own subtitles. Each input is read as every kind, and written as every kind.
    static let cues = Parser(
        name: "cues",
        samples: {
            let style = Bytes.box("styl", Bytes.big(2, 0, 2, 1, 0x0110, 0, 0, 3, 5, 1, 0x0610, 0, 0, width: 2))
            let texts = [
                "<i>One</i> <font color=\"red\">two</font>{\\an8}\r\n<b>", "<v Ann><00:01.5><c.loud>a &amp; b</c><u.x>",
                "0,0,Default,,0,0,0,,{\\b1\\p1}m 0 0{\\p0\\r}One\\Ntwo\\h\\{",
                "GPS (8.5417, 47.3769) N 47°22' ///a.b.c",
            ]
            return texts.map(Bytes.text) + [
                Bytes.joined([0, 6], Bytes.text("é two"), style),
                Bytes.big(6, 0xFEFF, 0xD83D, 0xDE00, width: 2) + style,
            ]
        },
        read: { data, _ in
            let text = String(decoding: data, as: UTF8.self)
            _ = (Location.isStated(in: text), Location.mayBeCoded(in: text))
            let cues = [
                CueText(quickTime: [UInt8](data)), CueText(subRip: text), CueText(webVTT: text),
                CueText(assEvent: text),
            ]
            for cue in cues { _ = (cue.subRip, cue.webVTT, cue.quickTime) }
        })

    /// A trimmed track of drop-frame timecode, with offsets and times of 32 or 64 bits.
    private static func movie(isWide: Bool) -> [UInt8] {
        let (version, width) = (Bytes.big(isWide ? 1 << 24 : 0), isWide ? 8 : 4)
        let description = Bytes.box("tmcd", Bytes.big(0, 1, 0, 3, 30000, 1001), [30, 0])
        let table = Bytes.box(
            "stbl", Bytes.box("stsd", Bytes.big(0, 1), description),
            Bytes.box(isWide ? "co64" : "stco", Bytes.big(0, 1), Bytes.big(8, width: width)))
        let header = Bytes.box("mdhd", version, Bytes.big(0, 0, width: width), Bytes.big(30000))
        let edits = Bytes.box("elst", version, Bytes.big(1), Bytes.big(900, 3003, width: width), Bytes.big(1 << 16))
        let track = Bytes.box("trak", Bytes.box("edts", edits), Bytes.box("mdia", header, Bytes.box("minf", table)))
        return Bytes.box("mdat", Bytes.big(107_892)) + Bytes.box("moov", track)
    }
}
