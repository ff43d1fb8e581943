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

    /// Noise of full contrast makes the filter overshoot as far as it can, both ways.
    @Test(arguments: 0..<12)
    func aResizedPictureAgreesWithFFmpegsSpline(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        let source = PixelSize(
            width: 2 * .random(in: 8...90, using: &random), height: 2 * .random(in: 8...50, using: &random))
        let size = source.scaled(by: 0.5 + 0.12 * Double(seed)).roundedUpToEven
        let url = try clip(seed % 2 == 0 ? "2*floor(128*random(0))" : "254*gt(random(0)\\,0.5)", size: source)
        let drawn = try bench.lumas(of: bench.render(bench.track(url, size: size)) { $0.crf = 0 }, size: size).joined()
        // zimg clips between its two passes, so it is given half the contrast.
        let resize = "zscale=w=\(size.width):h=\(size.height):f=spline36"
        let halved = try bench.decode(url, "-vf lutyuv=y=64+val/2,\(resize),format=yuv420p,extractplanes=y -f rawvideo")
        let errors = zip(drawn, halved).map { Double($0) - (2 * Double($1) - 128).clamped(to: 0...255) }
        #expect(errors.count == 10 * size.area)
        #expect(errors.allSatisfy { abs($0) <= 1 })
        #expect(abs(errors.sum) < 0.1 * Double(errors.count))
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
