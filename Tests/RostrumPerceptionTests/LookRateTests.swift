import Foundation
import Rostrum
import RostrumMedia
import RostrumPerception
import Testing

@Suite struct LookRateTests {
    /// A pan over a photo by so many pixels a second, for four seconds.
    @Test(arguments: [(12, 8...14), (150, 18...22)])
    func fastActionIsLookedAtMoreOften(speed: Int, looks: ClosedRange<Int>) throws {
        let scratch = try Scratch()
        let (photo, url) = (try Samples.url("photos/coffee.png"), scratch["a.mp4"])
        let pan = "scale=960:240,loop=119:1,setpts=N/30/TB,fps=30,crop=320:180:\(speed)*t:30,format=yuv420p"
        try Tool.output(of: ["ffmpeg", "-v", "error", "-framerate", "30", "-i", photo.path, "-vf", pan, url.path])
        let analyser = VideoAnalyser(
            video: try VideoFile(url: url, limits: Limits()), engine: ClassicEngine(), looksPerSecond: 3)
        let shots = try analyser.footage(span: .allTime, job: Job()).shots
        #expect(shots.count == 1)
        #expect(looks.contains(shots[0].sightings.count), "\(shots[0].sightings.count)")
    }
}
