import Foundation
import Rostrum
import Testing

private typealias Make = PhotoFixtures

@Suite struct LiftTests {
    private let studio = Studio()
    private let scratch: Scratch

    private static let ground: [UInt8] = [60, 150, 70, 255]
    private static let centres: [(x: Int, y: Int)] = [(40, 50), (120, 62), (200, 50)]

    /// A red, a blue and a yellow ball on green, from the largest to the smallest.
    private static let balls: Picture = Make.picture(240, 112) { x, y in
        for (index, centre) in centres.enumerated() {
            let reach: Double = hypot(Double(x - centre.x), Double(y - centre.y)) / Double(28 - 3 * index)
            let shade: Double = 1 - 0.3 * reach * reach
            if reach < 1 { return Make.quarters[[0, 2, 3][index]].prefix(3).map { UInt8(Double($0) * shade) } + [255] }
        }
        return ground
    }

    private static let found = Task { try await Studio().subjects(in: .picture(balls)) }

    init() throws { scratch = try Scratch() }

    private func point(_ index: Int) -> FractionPoint {
        FractionPoint(x: Double(Self.centres[index].x) / 240, y: Double(Self.centres[index].y) / 112)
    }

    @Test func threeObjectsAreThreeSubjectsAndAPointPicksOne() async throws {
        let subjects = try await Self.found.value
        #expect(subjects.bounds.count == 3)
        #expect((0..<3).map { subjects.subject(at: point($0)) } == [1, 2, 3])
        #expect(subjects.subject(at: FractionPoint(x: 1, y: 1)) == nil)
        #expect(subjects.subject(at: FractionPoint(x: .nan, y: 0.5)) == nil)
        var options = LiftOptions()
        (options.selection, options.cropsToSubjects) = (.at(point(1)), true)
        let cutOut = try await studio.picture(of: subjects, options: options)
        #expect(abs(cutOut.size.width - 50) <= 8 && abs(cutOut.size.height - 50) <= 8)
        #expect(
            Make.gap([Make.colour(of: cutOut, cutOut.size.width / 2, cutOut.size.height / 2)], [Make.quarters[2]]) <= 3)
        #expect(Make.colour(of: cutOut, 0, 0)[3] == 0)
    }

    @Test func aSubsetGivesItsOwnMaskAndInstanceMap() async throws {
        let subjects = try await Self.found.value
        var options = LiftOptions()
        options.selection = .numbers([1, 3])
        for (product, levels) in [(.mask, [255, 0, 255]), (.instanceMap, [1, 0, 3])] as [(LiftOptions.Product, [UInt8])]
        {
            (options.product, options.overwrite) = (product, true)
            try await studio.lift(subjects, to: scratch["a.png"], options: options)
            #expect(try Make.identify(scratch["a.png"], "%wx%h %[png:IHDR.color-type-orig]") == "240x112 0")
            let picture = try Make.read(scratch["a.png"])
            #expect(Self.centres.map { Make.colour(of: picture, $0.x, $0.y)[0] } == levels)
        }
        #expect(refusal { try subjects.mask(of: .numbers([4])) }?.kind == .noSubject)
    }

    @Test(
        arguments: [
            (.plain(Colour(red: 1, green: 2, blue: 3)), [1, 2, 3, 255]),
            (.photo(.picture(Make.quartered)), Make.quarters[0]),
            (.blur, ground), (.dim, [18, 45, 21, 255]), (.grey, [114, 114, 114, 255]),
        ] as [(LiftOptions.Background, [UInt8])])
    func aBackgroundChangesAllButTheSubject(background: LiftOptions.Background, colour: [UInt8]) async throws {
        var options = LiftOptions()
        options.background = background
        let picture = try await studio.picture(of: Self.found.value, options: options)
        #expect(Make.gap([Make.colour(of: picture, 4, 4)], [colour]) <= 4)
        #expect(Make.colour(of: picture, 40, 50) == Make.quarters[0])
    }

    @Test func aCutOutKeepsDepthAndProfileAndAColourIsConvertedToIt() async throws {
        let profile = Make.displayP3(at: scratch["p3.icc"])
        let photo = try Make.save(Self.balls, as: scratch["a.png"], "-define png:bit-depth=16 -profile \(profile.path)")
        let subjects = try await studio.lift(photo, to: scratch["b.png"])
        #expect(try Make.identify(scratch["b.png"], "%[png:IHDR.bit-depth-orig] %[png:IHDR.color-type-orig]") == "16 6")
        #expect(try Data(contentsOf: Make.convert(scratch["b.png"], to: scratch["b.icc"])) == Data(contentsOf: profile))
        var options = LiftOptions()
        options.background = .plain(Colour(red: 200, green: 40, blue: 40))
        try await studio.lift(subjects, to: scratch["c.png"], options: options)
        #expect(Make.gap([Make.colour(of: try Make.read(scratch["c.png"]), 0, 0)], [[200, 40, 40, 255]]) <= 3)
    }

    @Test func withNoSubjectACutOutFailsAndAMaskIsBlack() async throws {
        let blank = PhotoInput.picture(Make.picture(64, 48) { _, _ in Self.ground })
        let error = await refusal { try await studio.lift(blank, to: scratch["a.png"]) }
        #expect(error?.kind == .noSubject)
        #expect(scratch.contents.isEmpty)
        var options = LiftOptions()
        (options.product, options.cropsToSubjects) = (.mask, true)
        #expect(try await studio.lift(blank, to: scratch["a.png"], options: options).bounds.isEmpty)
        #expect(try Make.identify(scratch["a.png"], "%wx%h %[max]") == "64x48 0")
    }

    @Test func aJPEGCannotHoldATransparentCutOut() async {
        let error = await refusal {
            try await studio.lift(.picture(Self.balls), to: scratch["a.jpg"])
        }
        #expect(error?.kind == .invalidOption)
    }
}
