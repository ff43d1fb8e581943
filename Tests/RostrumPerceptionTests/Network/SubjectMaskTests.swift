import Foundation
import Rostrum
import RostrumPerception
import Testing

@Suite struct SubjectMaskTests {
    private struct Ball {
        let x, y, radius: Int

        /// The distance from the outline, which is negative inside.
        func distance(_ column: Int, _ row: Int) -> Double {
            hypot(Double(column - x), Double(row - y)) - Double(radius)
        }
    }

    private func picture(of balls: [Ball], width: Int, height: Int) -> Picture {
        .shaded(width: width, height: height) { x, y in
            guard let ball = balls.first(where: { $0.distance(x, y) < 0 }) else { return (190, 205, 215) }
            let light = Int(-120 * ball.distance(x + ball.radius / 3, y + ball.radius / 3)) / ball.radius
            return (130 + max(0, light), 30 + max(0, light), 20)
        }
    }

    @Test func threeSeparateObjectsAreThreeSubjectsLargestFirst() throws {
        let balls = [
            Ball(x: 250, y: 150, radius: 62), Ball(x: 80, y: 100, radius: 50), Ball(x: 410, y: 180, radius: 38),
        ]
        let mask = try Model.engine().subjects(in: picture(of: balls, width: 480, height: 270))
        try #require(mask.bounds.count == 3)
        for (index, ball) in balls.enumerated() {
            #expect(mask.instances[ball.y * 480 + ball.x] == index + 1)
            #expect(mask.alpha[ball.y * 480 + ball.x] == 255)
            let side = Double(2 * ball.radius)
            let wanted = PixelRect(midX: Double(ball.x), midY: Double(ball.y), width: side, height: side)
            #expect(mask.bounds[index].inPixels(of: mask.size).overlap(with: wanted) > 0.88)
        }
        #expect(zip(mask.alpha, mask.instances).allSatisfy { ($0 == 0) == ($1 == 0) })
    }

    @Test func edgesFollowAPhotoThatIsLargerThanTheNetworkSees() throws {
        let ball = Ball(x: 420, y: 380, radius: 290)
        let mask = try Model.engine().subjects(in: picture(of: [ball], width: 900, height: 750))
        var wrong = 0
        for index in mask.alpha.indices where (mask.alpha[index] > 127) != (ball.distance(index % 900, index / 900) < 0)
        {
            wrong += 1
        }
        let meanError: Double = Double(wrong) / (2 * Double.pi * Double(ball.radius))
        #expect(meanError < 0.5, "On average the outline is within half a pixel.")
    }

    @Test(arguments: [(320, 240), (1, 1), (3, 700)])
    func aBlankPictureHasNoSubject(width: Int, height: Int) throws {
        let mask = try Model.engine().subjects(in: picture(of: [], width: width, height: height))
        #expect(mask.bounds.isEmpty)
        #expect(mask.alpha.count == width * height && mask.alpha.allSatisfy { $0 == 0 })
    }
}
