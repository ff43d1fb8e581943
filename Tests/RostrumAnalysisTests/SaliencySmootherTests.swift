import Foundation
import Rostrum
import Testing

@Suite struct SaliencySmootherTests {
    private static let map = HeatMap(Plane(size: HeatMap.size))

    private func object(x: Double, confidence: Double = 0.9) -> SalientObject {
        SalientObject(box: FractionRect(x: x, y: 0.3, width: 0.2, height: 0.4), confidence: confidence)
    }

    private func frame(_ index: Int, rate: Double, shot: Int = 0, _ objects: [SalientObject]) -> SaliencyFrame {
        SaliencyFrame(
            frame: index, time: Double(index) / rate, shot: shot,
            saliency: Saliency(heatMap: Self.map, salientObjects: objects, revision: 1))
    }

    /// The steadied objects of each frame, given the raw ones at each time.
    private func steadied(
        seconds: Double = 3, rate: Double = 30, kind: Saliency.Kind = .objectness, cut: Double = .infinity,
        _ raw: (Double) -> [SalientObject]
    ) -> [[SalientObject]] {
        var smoother = SaliencySmoother(kind: kind)
        var frames: [SaliencyFrame] = []
        let count = Int((seconds * rate).rounded())
        for index in 0..<count {
            let time = Double(index) / rate
            frames += smoother.add(frame(index, rate: rate, shot: time < cut ? 0 : 1, raw(time)))
        }
        frames += smoother.finish()
        #expect(frames.map(\.frame) == Array(0..<count))
        return frames.map(\.saliency.salientObjects)
    }

    @Test(arguments: [5.0, 24, 60]) func evenMotionIsFollowedWithoutLagToBothEnds(rate: Double) {
        let frames = steadied(rate: rate) { [object(x: 0.25 * $0)] }
        for (index, objects) in frames.enumerated() {
            let wanted: Double = 0.25 * Double(index) / rate
            #expect(objects.map(\.id) == [0])
            #expect(objects.allSatisfy { abs($0.box.x - wanted) < 1e-6 })
        }
    }

    @Test func shakeIsRemoved() {
        var random = SeededRandom(seed: 1)
        let lefts = steadied { _ in [object(x: 0.4 + .random(in: -0.02...0.02, using: &random))] }.map { $0[0].box.x }
        let bends = (2..<lefts.count).map { (index: Int) -> Double in
            let step: Double = lefts[index] - lefts[index - 1]
            return abs(step - lefts[index - 1] + lefts[index - 2])
        }
        #expect(bends.mean < 0.001)
    }

    @Test(arguments: [0.5, 0.0]) func oneWildBoxLeavesNoTrace(x: Double) {
        let frames = steadied { [object(x: abs($0 - 1) < 0.01 ? x : 0.4)] }
        #expect(frames.allSatisfy { $0.count == 1 && abs($0[0].box.x - 0.4) < 1e-6 })
    }

    @Test func flickerIsDroppedAndAShortGapIsBridged() {
        let frames = steadied { time in
            let flickers = Int((time * 30).rounded()) % 8 == 0
            return ((1..<1.4).contains(time) ? [] : [object(x: 0.1)]) + (flickers ? [object(x: 0.7)] : [])
        }
        #expect(frames.allSatisfy { $0.map(\.id) == [0] })
    }

    @Test func aFewMissedFramesAtEitherEndOfAShotAreFilled() {
        let frames = steadied { (0.15..<2.85).contains($0) ? [object(x: 0.1)] : [] }
        #expect(frames.allSatisfy { $0.map(\.id) == [0] && abs($0[0].box.x - 0.1) < 1e-6 })
    }

    @Test func aLongAbsenceIsNotBridged() {
        let frames = steadied(seconds: 4) { (1..<3).contains($0) ? [] : [object(x: 0.1)] }
        #expect([29, 30, 89, 90].map { frames[$0].map(\.id) } == [[0], [], [], [1]])
    }

    @Test func nothingIsCarriedAcrossACut() {
        let frames = steadied(cut: 1) { [object(x: $0 < 1 ? 0.3 : 0.4)] }
        #expect([29, 30].map { frames[$0][0].box.x.rounded(places: 6) } == [0.3, 0.4])
        #expect([29, 30].map { frames[$0][0].id } == [0, 1])
    }

    @Test func closeRivalsDoNotSwapButAClearWinnerTakesOver() {
        let frames = steadied(seconds: 8) { time in
            let sway: Double = time < 5 ? 0.08 * cos(3 * time) : -0.2
            return [object(x: 0.1, confidence: 0.7 + sway), object(x: 0.7, confidence: 0.7 - sway)]
        }
        #expect(frames.prefix(135).allSatisfy { $0[0].id == 0 && $0[0].confidence > $0[1].confidence })
        #expect(frames.suffix(60).allSatisfy { $0.map(\.id) == [1, 0] })
    }

    @Test func attentionKeepsOneBoxHoweverItJumps() {
        let frames = steadied(kind: .attention) { [object(x: Int($0 * 5) % 2 == 0 ? 0 : 0.8)] }
        #expect(frames.allSatisfy { $0.count == 1 && $0[0].box.share(inside: .whole) > 0.999999 })
    }

    @Test(arguments: [1.0, 2, 4]) func aShotOfAFewFramesKeepsItsObject(count: Double) {
        #expect(steadied(seconds: count / 30) { _ in [object(x: 0.4)] }.allSatisfy { $0.count == 1 })
    }

    @Test func framesAreHeldBackOnlyBriefly() {
        var smoother = SaliencySmoother(kind: .objectness)
        let released = (0..<300).flatMap { smoother.add(frame($0, rate: 30, [object(x: 0.4)])) }
        #expect(released.count >= 255)
    }
}
