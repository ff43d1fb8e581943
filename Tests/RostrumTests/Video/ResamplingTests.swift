import Foundation
import RostrumExport
import RostrumMedia
import Testing

@Suite struct ResamplingTests {
    private let bench: VideoBench

    init() throws { bench = try VideoBench() }

    private func clip(_ luma: String, size: PixelSize) throws -> URL {
        try bench.make(
            "a.mkv", "-f lavfi -i color=s=\(size.width)x\(size.height):r=10:d=1,geq=lum=\(luma):cb=90:cr=201 -c:v ffv1")
    }

    /// Noise from 0 to 255 makes the filter overshoot as far as it can, both ways.
    @Test(arguments: 0..<12)
    func aResizedPictureAgreesWithFFmpegsSpline(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        let source = PixelSize(
            width: 2 * .random(in: 8...90, using: &random), height: 2 * .random(in: 8...50, using: &random))
        let size = source.scaled(by: 0.4 + 0.12 * Double(seed)).roundedUpToEven
        let url = try clip(seed % 2 == 0 ? "255*random(0)" : "255*gt(random(0)\\,0.5)", size: source)
        let drawn = try bench.lumas(of: bench.render(bench.track(url, size: size)) { $0.crf = 0 }, size: size).joined()
        let wanted = try bench.decode(
            url, "-vf zscale=w=\(size.width):h=\(size.height):f=spline36,format=yuv420p,extractplanes=y -f rawvideo")
        let errors = zip(drawn, wanted).map { Double($0) - Double($1) }
        #expect(errors.count == 10 * size.area)
        #expect(errors.allSatisfy { abs($0) <= 1 })
        #expect(abs(errors.sum) < 0.05 * Double(errors.count))
    }

    @Test(arguments: [0, 17, 128, 255], [PixelSize(width: 4, height: 2), PixelSize(width: 90, height: 70)])
    func aFlatPictureStaysExactlyFlatUnderAMovingWindow(level: UInt8, source: PixelSize) throws {
        let size = PixelSize(width: 50, height: 34)
        var track = try bench.track(clip("\(level)", size: source), size: size)
        let close = FractionRect(x: 0.31, y: 0.57, width: 0.4, height: 0.43).inPixels(of: source)
        track.clips[0].windows[0].keyframes.append(.init(time: 0.9, rect: close))
        let frame = [(level, 4), (90, 1), (201, 1)].flatMap { Array(repeating: $0, count: $1 * size.area / 4) }
        let drawn = try bench.decode(bench.render(track) { $0.crf = 0 }, "-f rawvideo")
        #expect(drawn.elementsEqual(repeatElement(frame, count: 10).joined()))
    }
}
