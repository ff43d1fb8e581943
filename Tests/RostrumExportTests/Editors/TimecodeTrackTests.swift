import Foundation
import Rostrum
import RostrumMedia
import Testing

@Suite struct TimecodeTrackTests {
    private let scratch: Scratch

    init() throws { scratch = try Scratch() }

    /// A short video whose timecode track is then changed.
    private func video(rate: String, timecode: String, _ change: (inout Data) -> Void = { _ in }) throws -> Track.Source
    {
        let url = try scratch.make(
            "a.mov",
            ffmpeg: "-f lavfi -i color=s=320x180:r=\(rate) -frames:v 30 -preset ultrafast -timecode \(timecode)")
        var bytes = try Data(contentsOf: url)
        change(&bytes)
        try bytes.write(to: url)
        return try VideoFile(url: url, limits: Limits()).source
    }

    /// Writes a number so many bytes after the name of the last box of a kind.
    private static func put(_ value: Int, at offset: Int, of box: String, in bytes: inout Data) {
        guard let start = bytes.range(of: Data(box.utf8), options: .backwards)?.upperBound else { return }
        withUnsafeBytes(of: UInt32(truncatingIfNeeded: value).bigEndian) {
            bytes.replaceSubrange(start + offset..<start + offset + 4, with: $0)
        }
    }

    private func assetStart(of source: Track.Source, for target: EditorOptions.Target = .finalCut) throws -> String {
        var track = EditorFixtures.panCutZoom(source)
        track.sources[0].id = "v"
        try EditorFixtures.export(track, to: scratch["a.fcpxml"]) { $0.target = target }
        return try ExportReader.strings("//asset/@start", in: scratch["a.fcpxml"])[0]
    }

    @Test(arguments: [
        ("25", "10:00:00:24"), ("30000/1001", "00:01:00;02"), ("30000/1001", "00:10:00;00"),
        ("30000/1001", "00:00:59;29"),
        ("60000/1001", "23:59:59;59"), ("24000/1001", "01:02:03:04"),
    ])
    func anOrdinaryTrackIsReadAsItWasWritten(rate: String, timecode: String) throws {
        #expect(try video(rate: rate, timecode: timecode).timecode == timecode)
    }

    @Test func aDropFlagThatTheRateCannotHaveIsIgnored() throws {
        let source = try video(rate: "24", timecode: "19:36:00:00") { Self.put(1, at: 12, of: "tmcd", in: &$0) }
        #expect(try source.timecode == "19:36:00:00" && assetStart(of: source) == "1693440/24s")
    }

    @Test(arguments: [25, 50]) func aTrackAtHalfThePicturesRateCountsItsOwnFrames(stated: Int) throws {
        let source = try video(rate: "50", timecode: "00:30:00:10") {
            for (offset, value) in [(16, stated), (20, 1), (24, 25 << 24)] {
                Self.put(value, at: offset, of: "tmcd", in: &$0)
            }
        }
        #expect(try source.timecode == "01:00:00:20" && assetStart(of: source) == "90010/25s")
    }

    @Test func aTrimMovesTheStart() throws {
        let source = try video(rate: "25", timecode: "01:00:00:00") { Self.put(12800, at: 12, of: "elst", in: &$0) }
        #expect(source.timecode == "01:00:01:00")
    }

    @Test func finalCutStartsAtZeroWhereThereIsOnlyATag() throws {
        let url = try scratch.make(
            "a.mp4",
            ffmpeg: "-f lavfi -i color=s=320x180:r=25 -frames:v 30 -preset ultrafast -metadata timecode=01:00:00:00 "
                + "-write_tmcd 0 -movflags use_metadata_tags")
        let source = try VideoFile(url: url, limits: Limits()).source
        #expect(try assetStart(of: source) == "0s" && assetStart(of: source, for: .resolve) == "90000/25s")
    }

    @Test func aDamagedTrackGivesATimecodeOrNone() throws {
        let url = try video(rate: "25", timecode: "01:00:00:00").url
        let clean = try Data(contentsOf: url)
        var opened = 0
        for (box, offset) in [
            ("tmcd", 12), ("tmcd", 16), ("tmcd", 20), ("tmcd", 24), ("stco", 8), ("elst", 12), ("mdhd", 12),
        ] {
            for value in [0, 1, -1, Int(Int32.max), Int(Int32.min)] {
                var bytes = clean
                Self.put(value, at: offset, of: box, in: &bytes)
                try bytes.write(to: url)
                guard let source = try? VideoFile(url: url, limits: Limits()).source else { continue }
                #expect(source.timecode.map(Track.Source.isTimecode) != false, "\(box) \(offset) \(value)")
                opened += 1
            }
        }
        #expect(opened > 20)
    }
}
