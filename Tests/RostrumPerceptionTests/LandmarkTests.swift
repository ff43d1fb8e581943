import Foundation
import Rostrum
import RostrumMedia
import RostrumPerception
import Testing

@Suite struct LandmarkTests {
    private let scratch: Scratch
    private let studio = Studio()

    /// Places in the astronaut's photo, in pixels, read from an enlargement.
    private static let features: [(region: FaceLandmarks.Region, index: Int, x: Double, y: Double)] = [
        (.leftPupil, 0, 203.3, 101.3), (.rightPupil, 0, 245.8, 103.8), (.leftEye, 0, 193.3, 100.5),
        (.rightEye, 3, 258, 103.8), (.outerLips, 0, 203.8, 140), (.outerLips, 6, 244.3, 141.3),
        (.faceContour, 8, 222.5, 178.8),
    ]
    private static let spanOfTheEyes: Double = 65
    private static let head = FractionRect(x: 0.31, y: 0.04, width: 0.27, height: 0.315)

    init() throws { scratch = try Scratch() }

    private func astronaut(_ options: String, as name: String = "photo.png") throws -> URL {
        try PhotoFixtures.convert(Samples.url("photos/astronaut.png"), to: scratch[name], options)
    }

    private func marked(_ box: FractionRect = head, in url: URL) throws -> Face {
        try FaceMarker.marked([Face(box: box, confidence: 1)], on: Canvas(PhotoFixtures.read(url)))[0]
    }

    @Test(arguments: [
        ("-strip", 512.0), ("-resize 50%", 512), ("-colorspace Gray", 512), ("-crop 290x512+0+0 +repage", 290),
    ])
    func landmarksLieOnTheirFeatures(options: String, width: Double) async throws {
        let face = try #require(try await studio.faces(in: astronaut(options), landmarks: true).first)
        let landmarks = try #require(face.landmarks)
        let misses: [Double] = Self.features.map { region, index, x, y in
            hypot(landmarks[region][index].x * width - x, landmarks[region][index].y * 512 - y) / Self.spanOfTheEyes
        }
        #expect(misses.mean < 0.05 && misses.allSatisfy { $0 < 0.12 }, "\(misses)")
        #expect(landmarks.allPoints.map(\.confidence).mean > 0.6)
    }

    @Test func aHiddenFeatureIsLessSure() throws {
        func confidence(_ options: String) throws -> Double {
            try #require(try marked(in: astronaut(options)).landmarks)[.outerLips].map(\.confidence).mean
        }
        #expect(try confidence("-region 80x55+185+130 -scale 2% -scale 80x55!") < confidence("-strip") - 0.05)
    }

    @Test(arguments: [-30.0, 15, 35])
    func rollFollowsATilt(clockwise: Double) throws {
        let upright = try #require(try marked(in: astronaut("-strip")).roll)
        let tilted = try #require(try marked(in: astronaut("-distort SRT 225,120,\(clockwise)")).roll)
        #expect(abs((upright - tilted) * 180 / .pi - clockwise) < 4)
    }

    @Test func yawIsPositiveWhenTheRightOfTheFaceIsForeshortened() throws {
        let turn =
            "-distort Polynomial 2,165,20,175,20,165,200,175,200,225,20,238,20,225,200,238,200,275,20,270,20,275,200,270,200,225,110,238,110"
        #expect(try #require(try marked(in: astronaut(turn)).yaw) > 0.08)
        #expect(try #require(try marked(in: astronaut(turn + " -flop -roll -62+0")).yaw) < -0.08)
    }

    @Test(arguments: [
        ["-blur 0x0.8", "-blur 0x1.6", "-blur 0x4"], ["-motion-blur 0x3+30", "-motion-blur 0x9+30"],
        ["-evaluate multiply 0.7", "-evaluate multiply 0.35", "-evaluate multiply 0.1"], ["-evaluate multiply 2.2"],
    ])
    func eachStepOfHarmLowersQuality(steps: [String]) throws {
        let qualities = try (["-strip"] + steps).map { try #require(try marked(in: astronaut($0)).captureQuality) }
        #expect(zip(qualities, qualities.dropFirst()).allSatisfy { $0 > $1 + 0.01 && $1 >= 0 }, "\(qualities)")
        #expect((0.4...1).contains(qualities[0]))
    }

    @Test func onlyAHumanFaceIsFacing() throws {
        #expect(try #require(try marked(in: astronaut("-strip")).facing) > 0.9)
        for name in ["chelsea.png", "coffee.png"] {
            let box = FractionRect(x: 0.25, y: 0.05, width: 0.55, height: 0.9)
            #expect(try #require(try marked(box, in: Samples.url("photos/\(name)")).facing) < 0.5, "\(name)")
        }
    }

    @Test func anyBoxGivesNumbersInRangeOrNone() throws {
        let (canvas, reach) = (Canvas(try PhotoFixtures.read(astronaut("-resize 64x48!"))), -0.5...1.5)
        var random = SeededRandom(seed: 1)
        let faces = (0..<60).map { index in
            let side = index < 5 ? 0 : pow(Double.random(in: 0...1.3, using: &random), 3)
            let (x, y) = (Double.random(in: reach, using: &random), Double.random(in: reach, using: &random))
            return Face(box: FractionRect(midX: x, midY: y, width: side, height: side), confidence: 1)
        }
        let marked = try FaceMarker.marked(faces, on: canvas)
        #expect(marked.map(\.box) == faces.map(\.box) && marked.contains { $0.landmarks != nil })
        #expect(marked.allSatisfy { (0...1).contains($0.captureQuality ?? 0) })
        let points = marked.flatMap { $0.landmarks?.allPoints ?? [] }
        #expect(points.allSatisfy { $0.x.isFinite && $0.y.isFinite && (0...1).contains($0.confidence) })
    }

    /// The second has the more detail, but not in the face.
    private func sharpFaceAndSharpGround() throws -> [URL] {
        [
            try astronaut("-region 512x300+0+212 -blur 0x1.2", as: "0.png"),
            try astronaut("-region 110x120+170+70 -blur 0x2", as: "1.png"),
        ]
    }

    @Test func aBurstKeepsTheBestFace() throws {
        let takes = try sharpFaceAndSharpGround()
        #expect(try PhotoFixtures.read(takes[0]).sharpness < PhotoFixtures.read(takes[1]).sharpness)
        #expect(try studio.bestOfEachRun(in: takes, job: Job()) == [0])
        #expect(try studio.bestOfEachRun(in: takes.reversed(), job: Job()) == [1])
    }

    @Test func aPosterFrameHasTheBestFace() async throws {
        _ = try sharpFaceAndSharpGround()
        let video = try scratch.make("a.mp4", ffmpeg: "-r 1 -i \(scratch.url.path)/%d.png -vf reverse -crf 8")
        let crop = try await studio.crop(video, to: scratch["poster.jpg"], shape: .aspect(.square))
        #expect(crop.time == 1)
    }

    @Test(arguments: ["photo.png", "clip.mp4"])
    func detectPrintsLandmarksOnlyWhenAsked(name: String) throws {
        _ = try scratch.make(name, ffmpeg: "-i \(Samples.url("photos/astronaut.png").path) -frames:v 1")
        func face(_ flags: String) throws -> [String: Any] {
            let line = try JSONSerialization.jsonObject(
                with: scratch.shell("rostrum detect \(name) --json \(flags)").data)
            return try #require(((line as? [String: Any])?["objects"] as? [[String: Any]])?.first)
        }
        let (plain, full) = (try face(""), try face("--landmarks"))
        #expect(Set(full.keys).subtracting(plain.keys) == ["landmarks", "roll", "yaw", "captureQuality"])
        let regions = try #require(full["landmarks"] as? [String: [[String: Double]]])
        #expect(regions.count == 12 && regions["faceContour"]?.count == 17)
        let pupil = try #require(regions["leftPupil"]?.first)
        #expect(abs(pupil["x", default: 0] * 512 - 203) < 4 && pupil["confidence", default: 0] > 0.6)
    }
}
