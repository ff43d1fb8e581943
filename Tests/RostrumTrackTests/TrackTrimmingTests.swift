import Foundation
import RostrumTrack
import Testing

@Suite struct TrackTrimmingTests {
    @Test(arguments: 0..<40) func aPartShowsTheSameWindows(seed: Int) throws {
        var track = TrackExamples.random(seed: seed).rounded()
        if track.frameRate != nil {
            for index in track.clips.indices {
                (track.clips[index].source, track.clips[index].span) = ("c", .seconds(0.77))
            }
        }
        var random = SeededRandom(seed: seed)
        let start = Double.random(in: 0...track.duration - 0.2, using: &random)
        let range = start..<start + .random(in: 0.1...3, using: &random)
        let part = try track.trimmed(to: range)
        try part.validate()
        let wanted = Timeline(track).filter { range.contains($0.time) }
        #expect(Timeline(part).count == wanted.count)
        for (moment, original) in zip(Timeline(part), wanted) {
            #expect(moment.layers.map(\.sourceFrame) == original.layers.map(\.sourceFrame))
            for (rect, other) in zip(moment.layers.flatMap(\.rects), original.layers.flatMap(\.rects)) {
                #expect(abs(rect.x - other.x) + abs(rect.height - other.height) < 0.02)
            }
        }
    }

    @Test(arguments: 0..<40) func videoAtAnotherRateIsCutWithinAFewFrames(seed: Int) throws {
        let track = TrackExamples.random(seed: 2 * seed).rounded()
        let start = Double(seed) / 40 * (track.duration - 1)
        let part = try track.trimmed(to: start..<start + 1)
        try part.validate()
        #expect(abs(part.duration - 1) < 0.2)
    }

    @Test func theMusicStaysInStepAndCutFadesGo() throws {
        let part = try Track(contentsOf: TrackExamples.frozen).trimmed(to: 0.9..<1.1)
        #expect(part.music?.start == 2.4)
        #expect(part.sources.map(\.id) == ["photo"])
        #expect(part.clips[0].dissolve == 0 && part.clips[0].fadeOut == 0)
    }

    @Test func aPartPastTheEndIsRefused() throws {
        let track = try Track(contentsOf: TrackExamples.frozen)
        #expect(try track.trimmed(to: 0..<Double.infinity) == track)
        let error = refusal { try track.trimmed(to: 2..<3) }
        #expect(error?.kind == .invalidOption)
    }
}
