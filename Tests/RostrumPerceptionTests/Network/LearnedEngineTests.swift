import Foundation
import Rostrum
import RostrumPerception
import Testing

@Suite struct LearnedEngineTests {
    private func peak(of map: HeatMap) -> (x: Double, y: Double) {
        let index = map.values.indices.max { map.values[$0] < map.values[$1] } ?? 0
        return ((Double(index % 68) + 0.5) / 68, (Double(index / 68) + 0.5) / 68)
    }

    @Test func inputSizesAreWholePatchesAndAreNotResizedAgain() {
        var random = SeededRandom(seed: 1)
        for _ in 0..<500 {
            let size = PixelSize(
                width: .random(in: 1...5000, using: &random), height: .random(in: 1...5000, using: &random))
            let tokens = Int.random(in: 64...800, using: &random)
            let input = LearnedEngine.inputSize(for: size, tokens: tokens)
            #expect(input.width % 14 == 0 && input.height % 14 == 0)
            #expect(abs(input.area / 196 - tokens) < tokens / 4)
            #expect(LearnedEngine.inputSize(for: input, tokens: tokens) == input)
        }
        #expect(LearnedEngine.inputSize(for: PixelSize(width: 640, height: 480)) == PixelSize(width: 224, height: 168))
    }

    @Test func anObjectOnAPlainGroundIsSeenByBothMaps() throws {
        let look = try Model.engine().look(at: .trainingProbe)
        let spot = peak(of: look.attention)
        #expect(abs(spot.x - 0.675) < 0.12 && abs(spot.y - 0.43) < 0.2)
        #expect(look.attention.values.max() == 1)
        #expect(look.objectness[46, 29] > 0.9 && look.objectness[15, 34] < 0.05)
        #expect(look.faces.isEmpty)
    }

    @Test(arguments: ["black", "white", "noise", "checks", "one pixel"])
    func aPictureOfNothingHasNoSubjectAndCentralAttention(kind: String) throws {
        var random = SeededRandom(seed: 2)
        let side = kind == "one pixel" ? 1 : 196
        let picture = Picture.shaded(width: side, height: side) { x, y in
            let square: Int = (x / 17 + y / 17) % 2
            let grey = ["white": 255, "noise": .random(in: 0...255, using: &random), "checks": 200 * square][kind] ?? 0
            return (grey, grey, grey)
        }
        let look = try Model.engine().look(at: picture)
        #expect(look.objectness.values.allSatisfy { $0 < 0.1 })
        #expect(look.faces.isEmpty)
        let spot = peak(of: look.attention)
        #expect(abs(spot.x - 0.5) < 0.15 && abs(spot.y - 0.5) < 0.15)
    }

    @Test func pixelsHiddenByTransparencyCountForNothing() throws {
        var hidden = Picture.trainingProbe
        for index in stride(from: 3, to: hidden.rgba.count, by: 4) { hidden.rgba[index] = 0 }
        #expect(try Model.engine().look(at: hidden).objectness.values.allSatisfy { $0 < 0.1 })
    }

    @Test func patchesOfOneThingAreAlike() throws {
        let features = try Model.engine().patchFeatures(of: .trainingProbe, tokens: 180, layers: 8)
        let likeness = try features.similarity(to: Array(features[4 * 18 + 12]))
        #expect(abs(likeness[12, 4] - 1) < 1e-4)
        #expect(likeness[11, 3] > likeness[3, 6] + 0.2)
    }
}
