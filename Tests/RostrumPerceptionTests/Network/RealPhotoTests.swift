import Foundation
import Rostrum
import RostrumPerception
import Testing

@Suite struct RealPhotoTests {
    /// The astronaut's head, hair included, in her 512×512 portrait.
    private static let head = PixelRect(x: 150, y: 20, width: 150, height: 165)

    @Test(arguments: ["null", "hue=s=0", "gblur=sigma=3"])
    func anOrdinaryLookFindsAFaceEvenWhenGreyOrBlurred(filter: String) throws {
        let look = try Model.engine().look(at: .samplePhoto("astronaut.png", filter, width: 196, height: 196))
        try #require(look.faces.count == 1)
        #expect(look.faces[0].box.inPixels(of: PixelSize(width: 512, height: 512)).overlap(with: Self.head) > 0.55)
        #expect(look.attention[30, 15] > 0.5, "Viewers look at the face.")
    }

    @Test func theCloseLookFindsASmallFace() throws {
        let wide = try Picture.samplePhoto("astronaut.png", "pad=3200:1800:2500:200:gray", width: 518, height: 294)
        let faces = try Model.engine().faces(in: wide)
        try #require(faces.count == 1)
        var wanted = Self.head
        (wanted.x, wanted.y) = (wanted.x + 2500, wanted.y + 200)
        #expect(faces[0].box.inPixels(of: PixelSize(width: 3200, height: 1800)).overlap(with: wanted) > 0.5)
    }

    @Test(arguments: [("rocket.jpg", "null", 0), ("astronaut.png", "pad=2400:1350:1700:200:gray", 1)])
    func aCloseLookIsTakenOnlyWhereAFaceIsHintedAt(name: String, filter: String, faces: Int) throws {
        let engine = try Model.engine()
        let look = try engine.look(at: .samplePhoto(name, filter, width: 252, height: 140))
        var closeLooks = 0
        func close() throws -> Picture {
            closeLooks += 1
            return try .samplePhoto(name, filter, width: 518, height: 294)
        }
        #expect(try engine.faces(in: close(), beside: look).count == faces)
        #expect(closeLooks == faces)
    }

    @Test func theSecondLookAtAPhotoLeavesAttentionOnAFaceAtOneSide() throws {
        let size = PixelSize(width: 1024, height: 512)
        let look = try PhotoAnalyser(engine: Model.engine(), size: size, purpose: .saliency(.attention)).look {
            try .samplePhoto("astronaut.png", "pad=1024:512:0:0:gray", width: $0.width, height: $0.height)
        }
        #expect(look.attention[15, 15] > 0.5)
        #expect(look.attention[52, 15] < 0.05, "The mirrored look is turned back.")
    }

    @Test func aFaceThatFillsThePictureIsFoundOnceAndWhole() throws {
        let faces = try Model.engine().faces(
            in: .samplePhoto("astronaut.png", "crop=200:200:125:5", width: 392, height: 392))
        try #require(faces.count == 1)
        #expect(faces[0].box.height > 0.65)
    }

    @Test(arguments: ["chelsea.png", "coffee.png", "rocket.jpg"])
    func catsAndThingsHaveNoFaces(name: String) throws {
        #expect(try Model.engine().look(at: .samplePhoto(name, width: 238, height: 154)).faces.isEmpty)
    }

    @Test func aCroppedCopysPrintIsNearestItsOriginal() throws {
        let engine = try Model.engine()
        let copy = try engine.featurePrint(
            of: .samplePhoto("coffee.png", "crop=iw*0.7:ih*0.8:30:0", width: 120, height: 90))
        let cosines: [Float] = try ["coffee.png", "chelsea.png"].map {
            zip(copy, try engine.featurePrint(of: .samplePhoto($0, width: 280, height: 182))).map(*).reduce(0, +)
        }
        #expect(cosines[0] > 0.7 && cosines[1] < 0.3)
    }
}
