import Foundation
import Rostrum
import Testing

@Suite struct SlideshowZoomTests {
    @Test func aSlowZoomMovesEveryLineOneWayInStepsUnderAPixel() async throws {
        let scratch = try Scratch()
        let lines = [68, 228, 548, 708].map { "drawbox=\($0):0:24:800:white:fill,drawbox=0:\($0):800:24:white:fill" }
        let grid = try scratch.make(
            "grid.png", ffmpeg: "-f lavfi -i color=black:800x800,\(lines.joined(separator: ",")) -frames:v 1")
        var configuration = Studio.Configuration()
        configuration.engine = .classic
        var (options, output) = (SlideshowOptions(), OutputOptions())
        (options.zoom, options.fadeDuration, options.speed, output.video.crf) = (1.05, 0, 0.1, 0)
        try await Studio(configuration).slideshow(
            of: [Slide(grid, duration: 1, move: .pushIn, end: FractionPoint(x: 0.5, y: 0.5))],
            to: [Destination(scratch["zoom.mkv"], shape: .size(width: 100, height: 100))], options: options,
            output: output)
        let decode = [
            "ffmpeg", "-v", "error", "-i", scratch["zoom.mkv"].path, "-f", "rawvideo", "-pix_fmt", "gray", "-",
        ]
        let pixels = [UInt8](try Tool.output(of: decode))
        let wanted: Int = 30 * 100 * 100
        try #require(pixels.count == wanted)
        for line in [10, 30, 70, 90] {
            for (start, step) in [(5000, 1), (50, 100)] {
                let places = (0..<30).map { frame in centre(near: line) { pixels[10000 * frame + start + step * $0] } }
                let outward = zip(places, places.dropFirst()).map { line < 50 ? $0 - $1 : $1 - $0 }
                #expect(outward.allSatisfy { $0 > 0 && $0 < 0.2 }, "line \(line): \(outward)")
            }
        }
    }

    /// The centre of brightness of the pixels round `line`.
    private func centre(near line: Int, brightness: (Int) -> UInt8) -> Double {
        let span = line - 7..<line + 7
        let weights = span.map { Double(brightness($0)) }
        return zip(span, weights).map { Double($0) * $1 }.sum / weights.sum
    }
}
