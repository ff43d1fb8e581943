import Foundation
import RostrumObservations
import Testing

@Suite struct SalientBoxTests {
    /// A map in which each cell holds the share of it that the boxes cover.
    private func map(_ boxes: [FractionRect]) throws -> HeatMap {
        var values: [Float] = []
        for index in 0..<68 * 68 {
            let cell = PixelRect(x: Double(index % 68), y: Double(index / 68), width: 1, height: 1)
            let place = cell.inFractions(of: HeatMap.size)
            values.append(Float(boxes.map { place.share(inside: $0) }.sum))
        }
        return try HeatMap(width: 68, height: 68, values: values)
    }

    private func objects(_ kind: Saliency.Kind, in map: HeatMap) -> [SalientObject] {
        Saliency(look: Look(attention: map, objectness: map), kind: kind, revision: 1).salientObjects
    }

    @Test func aFlatMapGivesACentralAttentionBoxAndNoObject() throws {
        let flat = try map([])
        #expect(objects(.attention, in: flat).map(\.box) == [FractionRect(x: 0.25, y: 0.25, width: 0.5, height: 0.5)])
        #expect(objects(.objectness, in: flat).isEmpty)
    }

    @Test func edgesFallBetweenCells() throws {
        var previousEdge: Double = 0
        for step in 0..<10 {
            let truth = FractionRect(x: 0.3 + 0.0015 * Double(step), y: 0.2, width: 0.25, height: 0.8)
            let box = try #require(objects(.objectness, in: try map([truth])).first?.box)
            let tolerance: Double = 0.5 / 68
            #expect(abs(box.x - truth.x) < tolerance)
            #expect(abs(box.maxX - truth.maxX) < tolerance)
            #expect(abs(box.maxY - 1) < 1e-9)
            #expect(box.x > previousEdge, "A move of a tenth of a cell moves the box.")
            previousEdge = box.x
        }
    }

    @Test func aFaintPartCountsOnlyWhereItJoinsASureOne() throws {
        let body = try map([FractionRect(x: 0.1, y: 0.25, width: 0.15, height: 0.5)])
        let faint = try map([0.25, 0.7].map { FractionRect(x: $0, y: 0.4, width: 0.25, height: 0.2) })
        let both = try HeatMap(width: 68, height: 68, values: zip(body.values, faint.values).map { $0 + 0.4 * $1 })
        #expect(objects(.objectness, in: both).map { $0.box.maxX.rounded(places: 1) } == [0.5])
    }

    @Test func objectnessKeepsTheThreeLargestInOrder() throws {
        let parts = [0.2, 0.8, 0.4, 0.6].enumerated().map { (index: Int, height: Double) in
            FractionRect(x: 0.05 + 0.24 * Double(index), y: 0.1, width: 0.15, height: height)
        }
        let found = objects(.objectness, in: try map(parts))
        #expect(found.map { $0.box.height.rounded(places: 1) } == [0.8, 0.6, 0.4])
        #expect(found.map(\.confidence) == found.map(\.confidence).sorted(by: >))
    }

    @Test(arguments: 0..<8) func anyMapGivesBoxesWithinThePicture(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        let side = Int.random(in: 1...90, using: &random)
        let values = (0..<side * side).map { _ in Float.random(in: -0.5...1.2, using: &random) }
        let noise = try HeatMap(width: side, height: side, values: [.nan] + values.dropFirst())
        let (attention, foreground) = (objects(.attention, in: noise), objects(.objectness, in: noise))
        #expect(attention.count == 1)
        #expect(foreground.count <= 3)
        for object in attention + foreground {
            #expect(object.box.share(inside: .whole) > 0.999999)
            #expect((0...1).contains(object.confidence))
        }
    }
}
