import Foundation
import Rostrum
import RostrumMedia
import RostrumPerception
import Testing

@Suite struct LookRateTests {
    /// A pattern that slides by so many pixels a second, for four seconds.
    @Test(arguments: [(12, 11...13), (200, 19...21)])
    func fastActionIsLookedAtMoreOften(speed: Int, looks: ClosedRange<Int>) throws {
        let scratch = try Scratch()
        let pattern = "color=s=320x180:r=30:d=4,geq=lum='128+60*sin((X+\(speed)*T)/40)+40*sin(Y/9)':cb=128:cr=128"
        let url = scratch["a.mp4"]
        _ = try Tool.output(of: ["ffmpeg", "-v", "error", "-f", "lavfi", "-i", pattern, url.path])
        let analyser = VideoAnalyser(
            video: try VideoFile(url: url, limits: Limits()), engine: ClassicEngine(), looksPerSecond: 3)
        let shots = try analyser.footage(span: .allTime, job: Job()).shots
        #expect(shots.count == 1)
        #expect(looks.contains(shots[0].sightings.count), "\(shots[0].sightings.count)")
    }
}
