import Foundation
import Rostrum
import Testing

private typealias Make = PhotoFixtures

@Suite struct PeopleTests {
    private let studio = Studio()
    private let scratch: Scratch

    /// Places in the astronaut's portrait.
    private static let face = FractionPoint(x: 0.44, y: 0.24)
    private static let chest = FractionPoint(x: 0.35, y: 0.6)
    private static let flag = FractionPoint(x: 0.08, y: 0.15)
    private static let shuttle = FractionPoint(x: 0.82, y: 0.3)

    init() throws { scratch = try Scratch() }

    /// Two sample photos, each made square, side by side.
    private func pair(_ left: String, _ right: String) throws -> URL {
        let inputs = try [left, right].map { "-i \(try Samples.url("photos/" + $0).path)" }.joined(separator: " ")
        return try scratch.make(
            "pair.png",
            ffmpeg:
                "\(inputs) -filter_complex [0]crop=ih:ih,scale=200:200[a];[1]crop=ih:ih,scale=200:200[b];[a][b]hstack")
    }

    private func half(_ side: Double, _ point: FractionPoint) -> FractionPoint {
        FractionPoint(x: (side + point.x) / 2, y: point.y)
    }

    /// A frame of the astronaut and then an empty one, with sound.
    private func clip() throws -> URL {
        try scratch.make(
            "a.mp4",
            ffmpeg: "-loop 1 -r 2 -i \(try Samples.url("photos/astronaut.png").path) -f lavfi -i sine -t 1 "
                + "-vf scale=160:160,drawbox=c=gray:t=fill:enable=n -pix_fmt yuv420p")
    }

    @Test func aPersonIsOutlinedWithoutTheThingsBehindOrTheCatBeside() async throws {
        let people = try await studio.people(in: pair("astronaut.png", "chelsea.png"))
        #expect(people.bounds.count == 1)
        let places = [Self.face, Self.chest, Self.flag, Self.shuttle]
        #expect(places.map { people.subject(at: half(0, $0)) } == [1, 1, nil, nil])
        #expect(people.bounds.allSatisfy { $0.maxX < 0.52 })
        #expect(zip(people.mask, people.instanceMap).allSatisfy { ($0 == 0) == ($1 == 0) })
    }

    @Test func eachPersonHasANumberAndARegionLeavesTheOthersOut() async throws {
        let photo = try pair("astronaut.png", "astronaut.png")
        let both = try await studio.people(in: photo)
        let numbers = [0, 1].map { side in [Self.face, Self.chest].map { both.subject(at: half(side, $0)) } }
        #expect(Set(numbers) == [[1, 1], [2, 2]])

        var options = LiftOptions()
        (options.liftsPeople, options.region) = (true, FractionRect(x: 0.5, y: 0, width: 0.5, height: 1))
        options.background = .plain(Colour(red: 0, green: 255, blue: 0))
        #expect(try await studio.lift(photo, to: scratch["b.png"], options: options).bounds.count == 1)
        let written = try Make.read(scratch["b.png"])
        #expect(Make.colour(of: written, 70, 120) == [0, 255, 0, 255])
        let original = try Make.read(photo)
        #expect(Make.colour(of: written, 270, 120) == Make.colour(of: original, 270, 120))
    }

    @Test func withNobodyACutOutFailsAndSaysSo() async throws {
        var options = LiftOptions()
        options.liftsPeople = true
        let photo = try Samples.url("photos/coffee.png")
        let error = await refusal { try await studio.lift(photo, to: scratch["a.png"], options: options) }
        #expect(error?.kind == .noSubject && error?.description.contains("nobody") == true)
        #expect(scratch.contents.isEmpty)
    }

    @Test(arguments: [(1, 1), (3, 700)]) func aSliverHasNobody(width: Int, height: Int) async throws {
        let people = try await studio.people(in: .picture(Make.picture(width, height) { _, _ in [90, 90, 90, 255] }))
        #expect(people.bounds.isEmpty && people.mask.count == width * height)
    }

    @Test func eachFrameOfAVideoHasItsOwnMask() async throws {
        var frames: [PeopleFrame] = []
        for try await frame in studio.people(inVideo: try clip()) { frames.append(frame) }
        #expect(frames.map(\.time) == [0, 0.5])
        #expect(frames.map(\.bounds.count) == [1, 0])
        #expect(frames.map { $0.mask[96 * 160 + 56] } == [255, 0])
    }

    @Test(arguments: [LiftOptions.Product.mask, .cutOut])
    func aVideoIsWrittenWithItsSound(product: LiftOptions.Product) async throws {
        var options = LiftOptions()
        (options.product, options.background) = (
            product, .photo(.picture(Make.picture(8, 8) { _, _ in [0, 0, 255, 255] }))
        )
        let (source, output) = (try clip(), scratch["b.mp4"])
        try await studio.liftPeople(inVideo: source, to: output, options: options)
        func frames(_ video: URL) throws -> Picture {
            try Make.read(scratch.make("tiles.png", ffmpeg: "-i \(video.path) -vf tile=2x1 -frames:v 1"))
        }
        let (before, after) = (try frames(source), try frames(output))
        let ground: [UInt8] = product == .mask ? [0, 0, 0, 255] : [0, 0, 255, 255]
        let person = product == .mask ? [255, 255, 255, 255] : Make.colour(of: before, 56, 96)
        let seen = [(56, 96), (140, 24), (216, 96)].map { Make.colour(of: after, $0.0, $0.1) }
        #expect(Make.gap(seen, [person, ground, ground]) < 24)
        _ = try scratch.make("sound.wav", ffmpeg: "-i \(output.path) -map 0:a")
    }

    @Test func aVideoRefusesWhatOnlyAPhotoCanGive() async throws {
        var mask = LiftOptions()
        mask.product = .mask
        var (numbered, chosen, trimmed) = (mask, mask, mask)
        (numbered.product, chosen.selection, trimmed.cropsToSubjects) = (.instanceMap, .numbers([1]), true)
        let source = try clip()
        for options in [LiftOptions(), numbered, chosen, trimmed] {
            let error = await refusal {
                try await studio.liftPeople(inVideo: source, to: scratch["b.mp4"], options: options)
            }
            #expect(error?.kind == .invalidOption)
        }
        #expect(scratch.contents == ["a.mp4"])
    }
}
