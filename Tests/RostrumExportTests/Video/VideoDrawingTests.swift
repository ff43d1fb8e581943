import Foundation
import RostrumExport
import RostrumMedia
import Testing

@Suite struct VideoDrawingTests {
    private let bench: VideoBench
    private let square = PixelSize(width: 48, height: 48)

    init() throws { bench = try VideoBench() }

    private func photo(_ name: String, _ picture: String) throws -> URL {
        try bench.make(name, "-f lavfi -i \(picture) -frames:v 1")
    }

    /// The centre of the light in a row of samples.
    private func centroid(_ row: ArraySlice<UInt8>) -> Double {
        let weights = row.map { Double($0) - 16 }
        return weights.enumerated().map { (Double($0.offset) + 0.5) * $0.element }.sum / weights.sum
    }

    @Test func aHoldOnEvenPixelsIsAPlainCopy() throws {
        let url = try bench.make("a.mp4", "-f lavfi -i testsrc2=s=128x96:d=0.4")
        let track = try bench.track(url, size: square, window: PixelRect(x: 34, y: 10, width: 48, height: 48))
        let output = try bench.render(track) { $0.crf = 0 }
        #expect(try bench.decode(output, "-f rawvideo") == bench.decode(url, "-vf crop=48:48:34:10 -f rawvideo"))
    }

    @Test(arguments: [1, 2])
    func aPanOfAQuarterPixelAFrameIsEven(scale: Int) throws {
        let bar = "geq=lum=16+200*exp(-pow((X+0.5-70)/3\\,2)):cb=128:cr=128"
        let url = try bench.make("a.mkv", "-f lavfi -i color=s=128x48:r=20:d=1,\(bar) -c:v ffv1")
        let size = square.scaled(by: Double(scale))
        var track = try bench.track(url, size: size, window: PixelRect(x: 40, y: 0, width: 48, height: 48))
        track.clips[0].windows[0].keyframes.append(.init(time: 1, rect: PixelRect(x: 45, y: 0, width: 48, height: 48)))
        let frames = try bench.lumas(of: bench.render(track) { $0.crf = 0 }, size: size)
        #expect(frames.count == 20)
        for (index, frame) in frames.enumerated() {
            let wanted: Double = 30 - Double(index) / 4
            #expect(abs(centroid(frame.prefix(size.width)) / Double(scale) - wanted) < 0.05)
        }
    }

    @Test func clipsMayBeRemovedReorderedAndRepeated() throws {
        let url = try bench.make("a.mp4", "\(VideoBench.counting) -crf 1 -g 20")
        let spans = [70..<80, 5..<12, 12..<15, 44..<47, 45..<46, 89..<90]
        #expect(try bench.numbers(of: bench.render(bench.track(url, spans: spans))) == spans.flatMap { $0 })
    }

    @Test func aVariableRateKeepsItsTimestamps() throws {
        let url = try bench.make(
            "a.mp4", "\(VideoBench.counting) -vf select=lt(mod(n\\,10)\\,3)+gt(n\\,70) -fps_mode vfr -crf 1")
        let output = try bench.render(bench.track(url))
        #expect(try bench.times(of: output) == bench.times(of: url))
        #expect(try bench.numbers(of: output) == bench.numbers(of: url))
    }

    @Test func aFittedPictureLiesOverItsBackground() throws {
        var track = try bench.slideshow([photo("a.png", "color=0xc86432:s=64x32,format=rgb24")], size: square)
        track.clips[0].windows[0].place = PixelRect(x: 0, y: 12, width: 48, height: 24)
        let blurred = try bench.render(track)
        #expect(VideoBench.distance(try bench.colours(of: blurred)[0], [200, 100, 50]) <= 3)
        #expect(VideoBench.distance(try bench.colours(of: blurred, y: 0.1)[0], [140, 70, 35]) <= 3)
        track.clips[0].background = .plain(Colour(red: 10, green: 90, blue: 200))
        #expect(VideoBench.distance(try bench.colours(of: bench.render(track), y: 0.9)[0], [10, 90, 200]) <= 3)
    }

    @Test func aSplitShowsEachWindowInItsPlace() throws {
        let url = try bench.make("a.mp4", "-f lavfi -i color=blue:s=128x48:d=0.1,drawbox=0:0:64:48:red:fill")
        var track = try bench.track(url, size: square)
        track.clips[0].windows = [(0.0, 72.0), (24, 8)].map { top, left in
            Track.Window(
                place: PixelRect(x: 0, y: top, width: 48, height: 24),
                keyframes: [.init(time: 0, rect: PixelRect(x: left, y: 9, width: 48, height: 24))])
        }
        let output = try bench.render(track)
        #expect(VideoBench.distance(try bench.colours(of: output, y: 0.25)[0], [0, 0, 255]) < 6)
        #expect(VideoBench.distance(try bench.colours(of: output, y: 0.75)[0], [255, 0, 0]) < 6)
    }

    @Test func dissolvesAndFadesFollowTheTimeline() throws {
        let levels: [Double] = [255, 64, 192]
        let photos = try ["white", "0x404040", "0xc0c0c0"].map {
            try photo("\($0).png", "color=\($0):s=64x48,format=rgb24")
        }
        var track = try bench.slideshow(photos)
        (track.clips[0].fadeIn, track.clips[1].dissolve, track.clips[2].dissolve, track.clips[2].fadeOut) = (
            0.5, 1, 1, 0.5
        )
        let (timeline, colours) = (Timeline(track), try bench.colours(of: bench.render(track)))
        #expect(colours.count == 40)
        for (moment, colour) in zip(timeline, colours) {
            var wanted = 0.0
            for layer in moment.layers { wanted += (levels[layer.clip] * layer.brightness - wanted) * layer.opacity }
            #expect(abs(Double(colour[1]) - wanted) < 2.5)
        }
    }

    @Test func transparencyShowsTheBackground() throws {
        var track = try bench.slideshow([photo("a.png", "color=red@0.5:s=64x48,format=rgba")])
        track.clips[0].background = .plain(Colour(red: 0, green: 0, blue: 255))
        #expect(VideoBench.distance(try bench.colours(of: bench.render(track))[0], [127, 0, 128]) <= 3)
    }

    @Test func fineDetailDoesNotShimmerWhenAPhotoIsShrunk() throws {
        let url = try photo("a.png", "color=s=640x480,format=gray,geq=lum=255*lt(mod(X\\,4)\\,2)")
        var track = try bench.slideshow([url])
        track.clips[0].windows[0].keyframes.append(
            .init(time: 2, rect: PixelRect(x: 40, y: 30, width: 560, height: 420)))
        let middles = try bench.lumas(of: bench.render(track), size: track.size).flatMap {
            $0[(24 * 64 + 4)...].prefix(56)
        }
        #expect(middles.count == 20 * 56 && middles.allSatisfy { (123...128).contains($0) })
    }

    @Test func redrawingPassesEveryFrameAndKeepsTheSound() throws {
        let url = try bench.make("a.mp4", "\(VideoBench.counting) \(VideoBench.tone) -t 0.5")
        let file = try OutputFile(bench.scratch["out.mp4"], overwrite: false, inputs: [])
        var options = VideoOptions()
        options.crf = 1
        try VideoRenderer.write(redrawing: url, to: file, options: options, job: bench.job) { index, time, picture in
            #expect(abs(time - Double(index) / 30) < 1e-6)
            picture.rgba = Array(repeatElement([UInt8(10 * index), 0, 0, 255], count: picture.size.area).joined())
        }
        try file.commit()
        #expect(VideoBench.distance(try bench.colours(of: file.url).map { $0[0] }, (0..<15).map { 10 * $0 }) <= 2)
        #expect(try bench.probe(file.url, "packet=data_hash", of: "a") == bench.probe(url, "packet=data_hash", of: "a"))
    }
}
