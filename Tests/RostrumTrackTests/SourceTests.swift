import Foundation
import RostrumTrack
import Testing

@Suite struct SourceTests {
    @Test func millisecondRoundingIsNoVariableRate() {
        var source = Track.Source(
            id: "a", url: URL(fileURLWithPath: "/a"), size: PixelSize(width: 2, height: 2),
            frameRate: FrameRate(30000, 1001))
        source.setFrameTimes((0...100).map { (Double($0) * 1.001 / 30).rounded(places: 3) })
        #expect(source.frameTimes == nil && source.frameCount == 100)
        source.setFrameTimes([0, 0.1, 0.5, 0.6])
        #expect([0.09, 0.1, 0.49, 9].map(source.frame(at:)) == [0, 1, 1, 2])
        #expect([0.09, 0.49, 9].map(source.frame(nearest:)) == [1, 2, 2])
    }
}
