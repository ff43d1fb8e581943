import RostrumPerception
import Testing

@Suite struct ShotDetectorTests {
    private static let size = PixelSize(width: 128, height: 72)

    /// A smooth random scene that pans by `pace` pixels a frame.
    private func scene(_ seed: Int, frames: Int = 30, pace: Double = 0.3) -> [Plane] {
        var random = SeededRandom(seed: seed)
        let coarse = PixelSize(width: 48, height: 9)
        let world = Plane(size: coarse, values: (0..<coarse.area).map { _ in .random(in: 20...220, using: &random) })
        return (0..<frames).map {
            world.resized(
                to: Self.size, region: FractionRect(x: Double($0) * pace / 384, y: 0, width: 1.0 / 3, height: 1))
        }
    }

    private func lit(_ plane: Plane, gain: Float, lift: Float = 0) -> Plane {
        Plane(size: plane.size, values: plane.values.map { min(255, $0 * gain + lift) })
    }

    private func cuts(_ frames: [Plane]) -> [Int] {
        var detector = ShotDetector()
        for (index, frame) in frames.enumerated() {
            let bytes: [UInt8] = frame.values.map { UInt8($0) }.flatMap { [$0, $0, $0, UInt8.max] }
            detector.add(Picture(size: Self.size, rgba: bytes), time: Double(index) / 25)
        }
        detector.finish()
        return detector.cuts
    }

    @Test(arguments: [Float(1), 0.12])
    func findsHardCutsOnTheirFrameHoweverDim(gain: Float) {
        #expect(cuts((scene(1) + scene(2, frames: 8) + scene(3)).map { lit($0, gain: gain) }) == [30, 38])
    }

    @Test func aFastPanIsNoCut() { #expect(cuts(scene(1, pace: 7)).isEmpty) }

    @Test(arguments: [1, 3])
    func aFlashIsNoCut(frames: Int) {
        var clip = scene(1)
        for index in 12..<12 + frames { clip[index] = lit(clip[index], gain: 3, lift: 200) }
        #expect(cuts(clip).isEmpty)
    }

    /// `clip` with `cover` mixed into it, by a share for each frame and row.
    private func covered(_ clip: [Plane], by cover: Plane, share: (_ frame: Int, _ row: Int) -> Double) -> [Plane] {
        clip.enumerated().map { frame, plane in
            let values = plane.values.indices.map { index in
                let part = Float(share(frame, index / Self.size.width))
                return plane.values[index] + (cover.values[index] - plane.values[index]) * part
            }
            return Plane(size: Self.size, values: values)
        }
    }

    @Test func somethingThatFallsAcrossThePictureIsNoCut() {
        let dim = scene(1, pace: 0.1).map { lit($0, gain: 0.3) }
        let rows = [14: 0..<12, 15: 10..<44, 16: 60..<72]
        let clip = covered(dim, by: scene(2)[0]) { frame, row in rows[frame, default: 0..<0].contains(row) ? 1 : 0 }
        #expect(cuts(clip) == [])
    }

    @Test func aTitleThatFadesOverASceneIsNoCut() {
        let dim = scene(1, frames: 60, pace: 0).map { lit($0, gain: 0.2) }
        let letters = Plane(size: Self.size, values: (0..<Self.size.area).map { $0 / 4 % 2 == 0 ? 255 : 0 })
        let clip = covered(dim, by: letters) { (26..<46).contains($1) ? Double($0).ramp(from: 20, to: 36) : 0 }
        #expect(cuts(clip) == [])
    }

    @Test func findsADissolveOnceNearItsMiddle() {
        let mixed = zip(scene(1, frames: 60), scene(2, frames: 60)).enumerated().map { index, pair in
            let part = Float(Double(index).ramp(from: 20, to: 40))
            return Plane(size: Self.size, values: zip(pair.0.values, pair.1.values).map { $0 + ($1 - $0) * part })
        }
        let found = cuts(mixed)
        #expect(found.count == 1 && (26...34).contains(found[0]))
    }

    @Test func aFadeThroughBlackIsOneCutAndAFadeInIsNone() {
        func faded(_ clip: [Plane]) -> [Plane] {
            clip.enumerated().map { lit($1, gain: min(1, Float(min($0, clip.count - 1 - $0)) / 10)) }
        }
        #expect(cuts(faded(scene(1)) + faded(scene(2))) == [31])
    }
}
