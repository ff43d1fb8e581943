import Foundation
import Rostrum
import RostrumPerception
import Testing

@Suite struct ObjectTests {
    /// A look at a sample photo as a frame of 16:9 video.
    private func look(_ name: String, _ filters: String) throws -> Look {
        try Model.engine().look(at: .samplePhoto(name, filters, width: 252, height: 140))
    }

    private func sure(_ look: Look) -> [Detection] { look.objects.filter { $0.confidence >= 0.5 && $0.kind != .hand } }

    @Test(arguments: ["null", "hue=s=0", "gblur=sigma=3"])
    func aPersonIsFoundAtOneSideOfAWideFrame(filter: String) throws {
        let found = sure(try look("astronaut.png", filter + ",pad=1280:720:700:208:gray"))
        try #require(found.map(\.kind) == [.person])
        let wanted = PixelRect(x: 720, y: 225, width: 350, height: 495)
        #expect(found[0].box.inPixels(of: PixelSize(width: 1280, height: 720)).overlap(with: wanted) > 0.6)
    }

    @Test func theSecondLookAtAPhotoIsTurnedBackAndAddsNoDouble() throws {
        let size = PixelSize(width: 1280, height: 720)
        let look = try PhotoAnalyser(engine: Model.engine(), size: size, purpose: .subjects).look {
            try .samplePhoto("astronaut.png", "pad=1280:720:700:208:gray", width: $0.width, height: $0.height)
        }
        let people = sure(look).filter { $0.kind == .person }
        try #require(people.count == 1)
        #expect(people[0].box.x > 0.5 && people[0].confidence > 0.7)
    }

    @Test func aPersonIsFoundWithoutTheirHead() throws {
        let look = try look("astronaut.png", "crop=512:288:0:210")
        #expect(look.faces.isEmpty)
        #expect(look.objects.contains { $0.kind == .person && $0.box.height > 0.7 })
    }

    @Test(arguments: ["crop=451:254", "pad=960:540:60:200:gray"])
    func aCatIsACatAndHasNoFace(filter: String) throws {
        let look = try look("chelsea.png", filter)
        #expect(sure(look).map(\.kind) == [.cat])
        #expect(look.faces.isEmpty)
        #expect(try Model.engine().faces(in: .samplePhoto("chelsea.png", filter, width: 518, height: 294)).isEmpty)
    }

    @Test(arguments: ["null", "drawbox=c=black:t=fill", "drawbox=c=white:t=fill"])
    func aCupOrABlankFrameHoldsNothing(filter: String) throws {
        #expect(sure(try look("coffee.png", filter)).isEmpty)
    }

    @Test func aThingKeepsItsAppearanceWhenItMovesAndShrinks() throws {
        let near = try look("astronaut.png", "pad=910:512:0:0:gray")
        let far = try look("astronaut.png", "pad=1280:720:700:208:gray")
        let cat = try #require(try look("chelsea.png", "crop=451:254").objects.first).appearance
        let person = try #require(sure(near).first).appearance
        #expect(try #require(person.likeness(to: person)) > 0.97)
        #expect(try #require(sure(far).first?.appearance.likeness(to: person)) > 0.7)
        #expect(try #require(person.likeness(to: cat)) < 0.4)
        let close = try Model.engine().faces(
            in: .samplePhoto("astronaut.png", "pad=1280:720:700:208:gray", width: 518, height: 294))
        let face = try #require(close.first).appearance
        #expect(try #require(near.faces.first?.appearance.likeness(to: face)) > 0.6)
    }

    /// Training stores what its own head makes of the probe beside the weights.
    @Test(arguments: [("probe.maps", 4, 13), ("probe.people", 3, 1)])
    func theHeadSeesTheSameNumbersAsInTraining(name: String, taps: Int, maps: Int) throws {
        let engine = try LearnedEngine(weights: Model.store.locate(.dinov2Small, job: Job()), precision: .float32)
        let found = try engine.objectMaps(of: .trainingProbe, taps: taps).suffix(maps).flatMap(\.values)
        let stored = try TensorFile.heads("objects").tensor(name, shape: [maps, 720])
        let wanted = withExtendedLifetime(stored) {
            Array(UnsafeBufferPointer(start: stored.values, count: stored.count))
        }
        #expect(try #require(zip(found, wanted).map { abs($0 - $1) }.max()) < 0.05)
    }

    /// Maps of 8×8 cells on 4×4 patches, in which each cell's box reaches one patch each way.
    private func decoder(_ logits: [(map: Int, cell: Int, logit: Float)]) -> ObjectDecoder {
        let size = PixelSize(width: 8, height: 8)
        var maps = (0..<13).map { Plane(size: size, values: .init(repeating: $0 < 5 || $0 == 12 ? -9 : 0, count: 64)) }
        for (map, cell, logit) in logits { maps[map].values[cell] = logit }
        return ObjectDecoder(maps: maps, grid: PixelSize(width: 4, height: 4))
    }

    @Test func neighbouringCellsMakeOneDetectionAndDoubtfulOnesAreKept() throws {
        let found = decoder([(0, 18, 2), (0, 19, 2), (1, 18, -1), (6, 18, 3), (3, 63, -2)]).detections
        try #require(found.map(\.kind) == [.person, .dog])
        #expect(found[0].box.overlap(with: FractionRect(x: 0.125, y: 0.0625, width: 0.5, height: 0.5)) > 0.999)
        #expect(abs(found[0].confidence - 0.881) < 0.001 && abs(found[1].confidence - 0.269) < 0.001)
    }

    @Test func twoLooksThatAgreeAreTrustedAndALoneFindIsDoubted() throws {
        func find(_ kind: Detection.Kind, x: Double, _ confidence: Double) -> Detection {
            Detection(kind: kind, box: FractionRect(x: x, y: 0, width: 0.4, height: 1), confidence: confidence)
        }
        let joined = ObjectDecoder.joining(
            [find(.cat, x: 0, 0.3), find(.ball, x: 0.6, 0.25)], [find(.dog, x: 0.04, 0.9), find(.person, x: 0, 0.6)])
        try #require(joined.map(\.kind) == [.dog, .person])
        #expect(abs(joined[0].box.x - 0.03) < 1e-9 && joined[0].confidence == 0.9)
        #expect(abs(joined[1].confidence - 0.42) < 1e-9)
    }

    @Test func onlyAFaceOnAPersonIsHuman() {
        let decoder = decoder([(12, 9, 5)])
        func face(x: Double) -> Face {
            Face(box: FractionRect(x: x, y: 0.16, width: 0.05, height: 0.05), confidence: 1)
        }
        #expect(decoder.isHuman(face(x: 0.16)) && !decoder.isHuman(face(x: 0.6)))
    }
}
