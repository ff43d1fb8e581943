import Rostrum
import RostrumPerception
import Testing

/// The picture is 100 by 40, and everyone in it is a band of whole columns.
@Suite struct GroupMaskTests {
    private let size = PixelSize(width: 100, height: 40)

    private func logits(_ columns: Range<Int>, marking bands: [Range<Int>], as sure: Float = 6) -> Plane {
        let row: [Float] = columns.map { x in bands.contains { $0.contains(x) } ? sure : -6 }
        return Plane(
            size: PixelSize(width: columns.count, height: 40), values: Array(repeatElement(row, count: 40).joined()))
    }

    private func portrait(_ columns: Range<Int>, anyone: [Range<Int>], framed: Range<Int>, as sure: Float = 6)
        -> GroupMask.Portrait
    {
        GroupMask.Portrait(
            region: PixelRect(x: Double(columns.lowerBound), y: 0, width: Double(columns.count), height: 40),
            anyone: logits(columns, marking: anyone), framed: logits(columns, marking: [framed], as: sure))
    }

    /// The columns of each person, largest first.
    private func people(_ portraits: [GroupMask.Portrait], scene: [Range<Int>]) throws -> [Range<Int>] {
        let group = try #require(GroupMask(portraits, scene: logits(0..<100, marking: scene), of: size))
        let mask = Plane(size: group.logits.size, values: group.logits.values.map { $0 > 0 ? 1 : 0 })
        return SubjectMap(mask, owners: group.owners).parts.map { pixels in
            let columns = pixels.map { Int(group.region.x) + $0 % mask.size.width }
            return (columns.min() ?? 0)..<(columns.max() ?? 0) + 1
        }
    }

    @Test func peopleWhoTouchAreApartAndTheSurerClaimWins() throws {
        let left = portrait(10..<55, anyone: [20..<80], framed: 20..<50, as: 2)
        let right = portrait(35..<90, anyone: [20..<80], framed: 45..<80)
        #expect(try people([left, right], scene: [20..<80]) == [45..<80, 20..<45])
    }

    @Test func twoLooksAtOnePersonGiveOnePerson() throws {
        let first = portrait(10..<70, anyone: [20..<60], framed: 20..<55, as: 2)
        let second = portrait(15..<70, anyone: [20..<60], framed: 30..<60)
        #expect(try people([first, second], scene: [20..<60]) == [20..<60])
    }

    @Test func aCloserLookOverrulesTheScene() throws {
        #expect(try people([portrait(10..<70, anyone: [], framed: 0..<0)], scene: [25..<55]).isEmpty)
    }

    @Test func someoneWithNoLookOfTheirOwnIsKept() throws {
        let only = portrait(0..<40, anyone: [5..<30], framed: 5..<30)
        #expect(try people([only], scene: [5..<30, 70..<80]) == [5..<30, 70..<80])
    }
}
