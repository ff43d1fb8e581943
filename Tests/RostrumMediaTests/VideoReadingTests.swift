import Foundation
import RostrumMedia
import Testing

@Suite struct VideoReadingTests {
    private let bench: VideoBench
    private let small = PixelSize(width: 16, height: 12)

    init() throws { bench = try VideoBench() }

    private func number(of frame: any Frame) throws -> Int {
        let level = Double(VideoBench.colour(of: try frame.glimpse(size: small))[1])
        let luma: Double = 16 + level * 219 / 255
        return Int((luma / 2 - 10).rounded())
    }

    @Test(arguments: [
        [1, 0, 0, 1], [-1, 0, 0, 1], [-1, 0, 0, -1], [1, 0, 0, -1], [0, 1, 1, 0], [0, 1, -1, 0], [0, -1, -1, 0],
        [0, -1, 1, 0],
    ])
    func everyDisplayMatrixIsShownUpright(matrix: [Int]) throws {
        let url = try bench.make("a.mp4", "-f lavfi -i color=blue:s=96x64:d=0.08,drawbox=0:0:48:32:red:fill")
        var bytes = try Data(contentsOf: url)
        let start = try #require(bytes.range(of: Data("tkhd".utf8))).upperBound + 40
        for (place, value) in zip([0, 1, 3, 4], matrix) {
            let entry = withUnsafeBytes(of: Int32(value << 16).bigEndian) { Data($0) }
            bytes.replaceSubrange(start + 4 * place..<start + 4 * place + 4, with: entry)
        }
        try bytes.write(to: url)

        let size = try bench.open(url).source.size
        #expect(size == (matrix[0] == 0 ? PixelSize(width: 64, height: 96) : PixelSize(width: 96, height: 64)))
        let x = matrix[0] + matrix[2] > 0 ? 0.25 : 0.75
        let y = matrix[1] + matrix[3] > 0 ? 0.25 : 0.75
        let corner = FractionRect(x: x - 0.2, y: y - 0.2, width: 0.4, height: 0.4)
        let frame = try #require(bench.frames(of: url).first)
        let output = try bench.render(bench.track(url, size: small, window: corner.inPixels(of: size)))
        let seen = [
            VideoBench.colour(of: try frame.glimpse(size: small), x: x, y: y),
            VideoBench.colour(of: try frame.picture(size: small, region: corner)), try bench.colours(of: output)[0],
        ]
        for colour in seen { #expect(VideoBench.distance(colour, [255, 0, 0]) < 6) }
    }

    @Test(arguments: [
        "-pix_fmt yuv420p", "-vf scale=out_color_matrix=bt709 -colorspace bt709 -pix_fmt yuv420p", "-pix_fmt yuvj420p",
        "-pix_fmt yuv422p10le", "-pix_fmt yuv444p", "-c:v png", "-c:v ffv1 -pix_fmt yuv411p", "-c:v mjpeg -q:v 2",
        "-vf scale=65:49 -c:v ffv1 -pix_fmt yuv420p", "-c:v rawvideo -pix_fmt uyvy422",
    ])
    func coloursSurviveEveryPixelFormat(encoding: String) throws {
        let url = try bench.make("a.mkv", "-f lavfi -i color=0x28b450:s=64x48:d=0.08,format=rgb24 \(encoding)")
        let frame = try #require(bench.frames(of: url).first)
        let seen = [
            VideoBench.colour(of: try frame.glimpse(size: small)),
            VideoBench.colour(of: try frame.picture(size: small, region: .whole)),
            try bench.colours(of: bench.render(bench.track(url)))[0],
        ]
        for colour in seen { #expect(VideoBench.distance(colour, [40, 180, 80]) <= 3, "\(seen)") }
    }

    @Test(arguments: ["a.mp4", "a.mkv", "a.ts", "a.avi", "a.flv", "a.h264"])
    func aLateSpanGivesTheSameFramesAsReadingFromTheStart(name: String) throws {
        let url = try bench.make(
            name, "\(VideoBench.counting) -c:v libx264 -crf 1 -g 12 -x264-params open-gop=1:scenecut=0")
        let video = try bench.open(url)
        let times = try video.frameTimes(job: bench.job)
        #expect(video.source.frameRate == FrameRate(30))
        #expect(try times.count == 91 && Array(times.dropLast()) == bench.frames(of: url).map(\.time))
        #expect(try bench.frames(of: url, span: times[58]..<times[63]).map(number) == [58, 59, 60, 61, 62])

        var levels: [Int] = []
        try video.pictures(at: [times[70], times[11], times[35], 99], size: small, job: bench.job) { _, picture in
            levels.append(VideoBench.colour(of: picture)[1])
        }
        #expect(VideoBench.distance(levels, [168, 30, 86, 212]) <= 1)
        #expect(bench.job.notes.isEmpty)
    }

    @Test func anEditListHidesTheFramesThatItCuts() throws {
        let whole = try bench.make("a.mp4", "\(VideoBench.counting) -crf 1")
        let url = try bench.make("b.mp4", "-ss 1 -i \(whole.path) -c copy")
        #expect(try bench.source(url).frameCount == 60)
        #expect(try bench.numbers(of: bench.render(bench.track(url))) == Array(30..<90))
    }

    @Test func widePixelsWidenThePicture() throws {
        let url = try bench.make("a.mp4", "\(VideoBench.counting),setsar=3/2 -t 0.1")
        #expect(try bench.open(url).source.size == PixelSize(width: 96, height: 48))
    }

    @Test func aSizeChangeMidwayKeepsTheWindowsPlace() throws {
        let parts = try ["64x48", "128x96"].map { size in
            try Data(
                contentsOf: bench.make(
                    "\(size).ts", "-f lavfi -i color=blue:s=\(size):d=1,drawbox=0:0:iw/2:ih:red:fill -c:v libx264"))
        }
        try (parts[0] + parts[1]).write(to: bench.scratch["a.ts"])
        let window = PixelRect(x: 36, y: 0, width: 24, height: 48)
        let track = try bench.track(bench.scratch["a.ts"], size: PixelSize(width: 24, height: 48), window: window)
        let colours = try bench.colours(of: bench.render(track))
        #expect(colours.count == 50 && track.sources[0].frameTimes == nil)
        #expect(colours.allSatisfy { VideoBench.distance($0, [0, 0, 255]) < 6 })
    }

    @Test func aGlimpseIsSteadyUnderNoise() throws {
        let url = try bench.make("a.mkv", "-f lavfi -i color=gray:s=384x216:d=0.08,noise=c0s=30:c0f=t -c:v ffv1")
        let glimpses = try bench.frames(of: url).map {
            try $0.glimpse(size: PixelSize(width: 32, height: 18)).luma.values
        }
        let change = zip(glimpses[0], glimpses[1]).map { Double(abs($0 - $1)) }.mean
        #expect(change < 3.5, "Single pixels change by about 20.")
    }

    @Test func soundForAnalysisStartsWithTheSpan() throws {
        let url = try bench.make("a.mp4", VideoBench.clapper(seconds: 4, period: 3))
        var samples: [Float] = []
        try bench.open(url).readSound(span: 2.5..<3.5, job: bench.job) { samples += $0 }
        #expect(samples.count == 16000)
        #expect(abs(try #require(samples.firstIndex { abs($0) > 0.05 }) - 8000) < 80)
    }
}
