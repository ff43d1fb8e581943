import Foundation
import Rostrum
import Testing

/// A region hides the rest of the picture from every request, and results stay in fractions of the whole.
@Suite struct RegionTests {
    private static let right = FractionRect(x: 0.5, y: 0.25, width: 0.5, height: 0.75)

    private let studio = Studio()
    private let scratch: Scratch
    /// One person on each side.
    private let video: URL
    private let photo: URL
    private let rightFace = StagedScene.face(x: 420)

    init() throws {
        scratch = try Scratch()
        video = try StagedScene(seconds: 0.2, props: [.person(x: "60"), .person(x: "420")]).write(in: scratch)
        photo = try scratch.make("pair.png", ffmpeg: "-i \(video.path) -frames:v 1")
    }

    private func holdsRightFace(_ box: FractionRect) -> Bool {
        box.share(inside: Self.right) > 0.95 && rightFace.share(inside: box) > 0.6
    }

    @Test func facesAndTheirLandmarksAreWhereTheWholePictureHasThem() async throws {
        let both = try await studio.faces(in: photo, landmarks: true)
        let one = try await studio.faces(in: photo, region: Self.right, landmarks: true)
        try #require(both.count == 2 && one.count == 1)
        let same = try #require(both.first { $0.box.x > 0.5 })
        #expect(one[0].box.overlap(with: same.box) > 0.7)
        let pupils = try [same, one[0]].map { try #require($0.landmarks)[.leftPupil][0] }
        #expect(hypot(pupils[0].x - pupils[1].x, pupils[0].y - pupils[1].y) < 0.01)
    }

    @Test func peopleAndFacesAreFoundOnlyInTheRegionOfAPhotoOrAVideo() async throws {
        var options = DetectOptions(kinds: [.person])
        (options.findsFaces, options.region) = (true, Self.right)
        var all = [try await studio.detect(in: photo, options: options)]
        for try await frame in studio.detect(inVideo: video, options: options) { all.append(frame.detections) }
        #expect(all.count == 4)
        for found in all {
            let boxes = found.subjects.map(\.box) + found.faces.map(\.box)
            #expect(boxes.count == 2 && boxes.allSatisfy(holdsRightFace), "\(boxes)")
        }
    }

    @Test func aHeatMapCoversTheWholePictureAndIsEmptyOutsideTheRegion() async throws {
        var options = SaliencyOptions()
        options.region = Self.right
        var all = [try await studio.saliency(of: photo, options: options)]
        for try await frame in studio.saliency(inVideo: video, options: options) { all.append(frame.saliency) }
        for saliency in all {
            let lit = saliency.heatMap.values.indices.filter { saliency.heatMap.values[$0] > 0 }
            #expect(lit.allSatisfy { $0 % 68 >= 34 && $0 / 68 >= 17 })
            #expect(try #require(saliency.heatMap.values.max()) > 0.99)
            #expect(try #require(saliency.union).share(inside: rightFace) > 0.7)
        }
    }

    @Test func aMaskHasThePhotosSizeAndOnlyTheRegionsSubject() async throws {
        let subjects = try await studio.subjects(in: photo, region: Self.right)
        #expect(subjects.size == PixelSize(width: 640, height: 360))
        #expect(subjects.bounds.count == 1 && subjects.bounds.allSatisfy(holdsRightFace))
        #expect(subjects.subject(at: FractionPoint(x: rightFace.midX, y: rightFace.midY)) == 1)
        #expect(subjects.mask.indices.allSatisfy { $0 % 640 >= 320 || subjects.mask[$0] == 0 })
    }

    @Test func aTrackedBoxIsGivenAndFoundInTheWholePicture() async throws {
        let boxes = try await studio.track(rightFace, inVideo: video, region: Self.right).reduce(into: []) {
            $0.append($1.box)
        }
        #expect(boxes.count == 3 && boxes.allSatisfy { $0.overlap(with: rightFace) > 0.6 })
        let outside = try scratch.shell("rostrum track scene.mp4 --box 0.1,0.4,0.1,0.2@0 --region 0.5,0,0.5,1")
        #expect(outside.status != 0 && outside.errors.contains("outside the region"))
    }

    @Test(arguments: ["saliency", "detect", "lift"])
    func aCommandTakesARegionOfOnePixelAndRefusesAnEmptyOne(command: String) throws {
        #expect(try scratch.shell("rostrum \(command) pair.png --json --region 0.9999,0,0.0001,0.0001").status == 0)
        let empty = try scratch.shell("rostrum \(command) pair.png --json --region 0.5,0.5,0,0.2")
        #expect(empty.status != 0 && empty.errors.contains("holds none of the picture"))
    }
}
