import Foundation
import RostrumMedia
import Testing

/// Time stamps that are wrong, frames that are held, and pictures that start late.
@Suite struct VideoTimeTests {
    private let bench: VideoBench

    init() throws { bench = try VideoBench() }

    /// The stream's number, which of its packets (from the end when negative), and the byte and bit of its header.
    @Test(
        arguments: [
            [0xE0, 40, 10, 0x10], [0xE0, 41, 11, 0x10], [0xE0, 42, 11, 0x02], [0xE0, 40, 15, 0x10],
            [0xE0, 43, 9, 0x08],
            [0xE0, 0, 10, 0x10], [0xE0, -1, 10, 0x10], [0xC0, 3, 10, 0x10], [0xC0, 3, 11, 0x08], [0xC0, 0, 10, 0x10],
            [0xC0, -1, 10, 0x10],
        ], [0, 2])
    func oneWildStampChangesNothing(flip: [Int], reordered: Int) throws {
        guard reordered > 0 || flip[2] < 14 else { return }
        let url = try bench.make(
            "a.ts", "\(VideoBench.clapper(seconds: 3, period: 1)) -c:v libx264 -bf \(reordered) -c:a aac")
        var bytes = try Data(contentsOf: url)
        let headers = bytes.ranges(of: [0, 0, 1, UInt8(flip[0])]).map(\.lowerBound)
        bytes[headers[(flip[1] + headers.count) % headers.count] + flip[2]] ^= UInt8(flip[3])
        try bytes.write(to: url)
        let track = try bench.track(url)
        #expect(track.sources[0].frameCount == 90 && abs(track.duration - 3) < 0.04)
        let output = try bench.render(track)
        try bench.expectInStep(output, flashes: 3)
        #expect(try abs(bench.loudness(of: output).count - 300) < 8)
    }

    @Test func oneWildStampInMatroskaChangesNothing() throws {
        let whole = try bench.make("a.mkv", "\(VideoBench.counting) -crf 1")
        let url = try bench.make("b.mkv", "-i \(whole.path) -c copy -bsf:v setts=dts=DTS:pts=PTS+20000*eq(N\\,30)")
        let track = try bench.track(url)
        #expect(track.sources[0].frameTimes == nil)
        #expect(try bench.numbers(of: bench.render(track)) == Array(0..<90))
    }

    @Test func framesThatAreStampedInTheOrderOfDecodingKeepTheirTimes() throws {
        let whole = try bench.make("a.mkv", "\(VideoBench.counting) -crf 1 -x264-params bframes=3:b-adapt=0")
        let url = try bench.make(
            "b.mkv", "-i \(whole.path) -c copy -bsf:v setts=dts=round(N*1000/30):pts=round(N*1000/30)")
        let track = try bench.track(url)
        #expect(track.sources[0].frameTimes == nil)
        #expect(try bench.numbers(of: bench.render(track)) == Array(0..<90))
    }

    /// The 30th frame is held from 1 s to 2.5 s.
    @Test(
        arguments: [(1.2, 2.2, 29), (1.5, 2.8, 29), (0.5, 1.6, 15)],
        ["reframe a.mp4 --engine classic", "render a.json"])
    func aTrimInsideAHeldFrameHasTheLengthAskedFor(part: (Double, Double, Int), command: String) throws {
        let url = try bench.make(
            "a.mp4", "\(VideoBench.counting) \(VideoBench.tone) -vf select=lt(n\\,30)+gte(n\\,75) -fps_mode vfr -crf 1")
        try bench.track(url).json(relativeTo: bench.scratch.url).write(to: bench.scratch["a.json"])
        let shape = command.hasPrefix("reframe") ? "--size 64x48" : ""
        let result = try bench.scratch.shell(
            "rostrum \(command) \(shape) --start \(part.0) --end \(part.1) -o part.json && rostrum render part.json --crf 1 -o out.mp4"
        )
        try #require(result.status == 0, "\(result.errors)")
        let lengths = try bench.probe(bench.scratch["out.mp4"], "stream=duration", of: nil).compactMap(Double.init)
        #expect(lengths.count == 2 && lengths.allSatisfy { abs($0 - (part.1 - part.0)) < 0.04 }, "\(lengths)")
        #expect(try bench.numbers(of: bench.scratch["out.mp4"]).first == part.2)
    }

    @Test(arguments: ["out.mp4", "out.mkv", "out.webm"])
    func soundStaysInStepWhenThePictureStartsLate(name: String) throws {
        let url = try bench.make(
            "a.mp4", "\(VideoBench.clapper(seconds: 4, period: 1)) -vf select=gt(t\\,1.4) -fps_mode passthrough")
        let output = try bench.render(bench.track(url), to: name)
        try bench.expectInStep(output, flashes: 2)
        #expect(try bench.probe(output, "packet=pts_time", of: "a").compactMap(Double.init)[0] > -0.15)
        #expect(bench.hasNote("the sound before its first frame"))
    }

    @Test(arguments: [("30", "10:00:59:20", "10:01:00:05"), ("30000/1001", "10:00:59;20", "10:01:00;07")])
    func aTrimMovesTheTimecodeOn(rate: String, first: String, wanted: String) throws {
        let url = try bench.make("a.mov", "-f lavfi -i color=s=64x48:r=\(rate):d=1 -timecode \(first)")
        let output = try bench.render(bench.track(url, spans: [15..<25]), to: "out.mov")
        #expect(try bench.probe(output, "stream_tags=timecode") == [wanted])
    }
}
