import Foundation
import RostrumCamera
import Testing

@Suite struct CropPlannerTests {
    private let wide = PixelSize(width: 1600, height: 900)

    /// A map that is 1 within the boxes.
    private func map(_ boxes: [FractionRect]) -> HeatMap {
        var plane = Plane(size: HeatMap.size)
        for index in plane.values.indices {
            let point = FractionPoint(x: (Double(index % 68) + 0.5) / 68, y: (Double(index / 68) + 0.5) / 68)
            if boxes.contains(where: { $0.contains(point) }) { plane.values[index] = 1 }
        }
        return HeatMap(plane)
    }

    private func planner(_ boxes: [FractionRect], faces: [Face] = [], size: PixelSize? = nil) -> CropPlanner {
        CropPlanner(look: Look(attention: map(boxes), objectness: map(boxes), faces: faces), size: size ?? wide)
    }

    @Test func aSubjectLiesInTheMiddleHalfOfTheWindow() {
        let window = planner([FractionRect(x: 0.7, y: 0.3, width: 0.1, height: 0.4)]).widestWindow(aspect: 9.0 / 16)
        #expect(abs(window.midX - 1200) + 80 < 0.28 * window.width)
        #expect([window.y, window.width, window.height] == [0, 506, 900])
    }

    @Test func ofTwoDistantSubjectsTheLargerIsChosen() {
        let (small, large) = (
            FractionRect(x: 0.75, y: 0.3, width: 0.1, height: 0.3),
            FractionRect(x: 0.1, y: 0.3, width: 0.1, height: 0.4)
        )
        let window = planner([small, large]).widestWindow(aspect: 9.0 / 16).inFractions(of: wide)
        #expect(large.share(inside: window) > 0.999)
    }

    @Test func whatTheUserChoseBeatsWhatStandsOut() {
        let salient = map([FractionRect(x: 0.1, y: 0.2, width: 0.2, height: 0.6)])
        let chosen = FractionRect(x: 0.7, y: 0.5, width: 0.1, height: 0.2)
        let planner = CropPlanner(look: Look(attention: salient, objectness: salient), size: wide, chosen: chosen)
        let window = planner.widestWindow(aspect: 9.0 / 16)
        #expect(abs(window.midX - 1200) < 0.15 * window.width)
        let close = planner.closeWindow(kind: .objectness, padding: 0, aspect: nil)
        #expect(close == PixelRect(x: 1120, y: 450, width: 160, height: 180))
    }

    @Test func noFaceIsSliced() {
        var random = SeededRandom(seed: 3)
        for _ in 0..<8 {
            let faces: [Face] = [0.05, 0.35, 0.65].map { (left: Double) -> Face in
                let x: Double = left + .random(in: 0...0.15, using: &random)
                return Face(box: FractionRect(x: x, y: 0.2, width: 0.1, height: 0.25), confidence: 0.9)
            }
            let window = planner(faces.map(\.box), faces: faces).widestWindow(aspect: 0.6).inFractions(of: wide)
            let shares = faces.map { $0.box.share(inside: window) }
            #expect(shares.allSatisfy { $0 < 0.06 || $0 > 0.94 })
            #expect(shares.contains { $0 > 0.94 })
        }
    }

    @Test func aStandingPersonKeepsHeadroomInAWideCrop() {
        let tall = PixelSize(width: 900, height: 1600)
        let face = Face(box: FractionRect(x: 0.43, y: 0.15, width: 0.14, height: 0.1), confidence: 0.9)
        let body = FractionRect(x: 0.3, y: 0.25, width: 0.4, height: 0.7)
        let look = Look(
            attention: map([face.box, body.scaled(by: 0.3)]), objectness: map([face.head, body]), faces: [face])
        let window = CropPlanner(look: look, size: tall).widestWindow(aspect: 16.0 / 9).inFractions(of: tall)
        #expect(window.y < face.head.y - 0.01)
        #expect(window.maxY > face.head.maxY)
    }

    @Test func headroomIsKeptThoughAttentionLiesLower() {
        let tall = PixelSize(width: 600, height: 900)
        let face = Face(box: FractionRect(x: 0.36, y: 0.14, width: 0.3, height: 0.24), confidence: 0.8)
        let hands = FractionRect(x: 0.2, y: 0.7, width: 0.6, height: 0.06)
        let window = planner([face.box, hands], faces: [face], size: tall).widestWindow(aspect: 1)
        #expect(window.inFractions(of: tall).y <= face.head.y)
    }

    @Test func aCloseCropIsTheBoxWithItsPadding() {
        let planner = planner([FractionRect(x: 0.25, y: 0.25, width: 0.25, height: 0.25)])
        let box = planner.closeWindow(kind: .objectness, padding: 0, aspect: nil)
        // A box reaches out to where the map falls to a quarter, which is a little past a sharp edge.
        #expect(box.overlap(with: PixelRect(x: 400, y: 225, width: 400, height: 225)) > 0.93)
        let padded = planner.closeWindow(kind: .objectness, padding: 0.1, aspect: 1)
        #expect(padded.overlap(with: PixelRect(midX: 600, midY: 337, width: 460, height: 460)) > 0.93)
    }

    @Test(arguments: [(1, 1), (2, 5000), (5000, 3), (641, 479)], [0.01, 1, 100])
    func everyWindowIsWholePixelsInsideThePicture(size: (width: Int, height: Int), aspect: Double) {
        let size = PixelSize(width: size.width, height: size.height)
        let planner = planner([FractionRect(x: 0.9, y: 0, width: 0.1, height: 0.1)], size: size)
        for window in [
            planner.widestWindow(aspect: aspect), planner.closeWindow(kind: .attention, padding: 0.2, aspect: aspect),
        ] {
            #expect(window.area >= 1 && window.intersection(size.bounds) == window)
            #expect([window.x, window.y, window.width, window.height].allSatisfy { $0 == $0.rounded() })
        }
    }
}
