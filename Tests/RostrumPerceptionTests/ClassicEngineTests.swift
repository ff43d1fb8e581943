import Rostrum
import RostrumPerception
import Testing

@Suite struct ClassicEngineTests {
    private let engine = ClassicEngine()

    private func picture(_ boxes: [FractionRect]) -> Picture {
        PuppetVideo.picture(of: boxes.map { ($0, PuppetVideo.red) }, size: PixelSize(width: 80, height: 45))
    }

    @Test(arguments: [(1, 1), (2, 300), (300, 1), (64, 48)])
    func aBlankPictureOfAnyShapeHasCentralAttentionAndNoSubject(width: Int, height: Int) throws {
        let blank = try Picture(width: width, height: height, rgba: .init(repeating: 200, count: 4 * width * height))
        for look in [try engine.look(at: blank), try engine.look(at: blank, after: blank)] {
            let box = try #require(Saliency(look: look, kind: .attention, revision: 0).union)
            #expect(abs(box.midX - 0.5) < 0.01)
            #expect(abs(box.midY - 0.5) < 0.01)
            #expect(look.attention.values.max() == 1)
            #expect(look.objectness.values.allSatisfy { $0 < 0.01 })
        }
    }

    @Test func itFindsAThingThatIsOffCentre() throws {
        let thing = FractionRect(x: 0.65, y: 0.2, width: 0.2, height: 0.4)
        let look = try engine.look(at: picture([thing]))
        for kind in Saliency.Kind.allCases {
            let box = try #require(Saliency(look: look, kind: kind, revision: 0).union)
            #expect(box.overlap(with: thing) > 0.5)
        }
    }

    @Test func ofTwoLikeThingsTheMovingOneDrawsTheEye() throws {
        func things(_ y: Double) -> [FractionRect] {
            [
                FractionRect(x: 0.2, y: 0.4, width: 0.1, height: 0.2),
                FractionRect(x: 0.7, y: y, width: 0.1, height: 0.2),
            ]
        }
        let attention = try engine.look(at: picture(things(0.4)), after: picture(things(0.25))).attention
        #expect(attention[51, 34] > 1.5 * attention[17, 34])
    }
}
