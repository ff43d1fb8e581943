import Foundation
import Testing

/// What the commands print for scripts.
@Suite struct ResultTests {
    private struct Box: Decodable {
        let x, y, width, height: Double
        let confidence: Double?
        let id: Int?
        let label: String?
    }

    private struct Line: Decodable {
        struct Map: Decodable {
            let width, height: Int
            let values: [Double]
        }

        let source: String
        let frame, shot: Int?
        let time, distance, x: Double?
        let visible: Bool?
        let heatMap: Map?
        let window: Box?
        let salientObjects, objects: [Box]?
    }

    private let scratch: Scratch

    init() throws {
        scratch = try Scratch()
        try FileManager.default.copyItem(at: Samples.url("photos"), to: scratch["photos"])
    }

    private func lines(_ command: String, status: Int32 = 0) throws -> [Line] {
        let result = try scratch.shell(command + " --json")
        #expect(result.status == status, "\(result.errors)")
        return try result.data.split(separator: 10).map { try JSONDecoder().decode(Line.self, from: $0) }
    }

    private func makeClip(seconds: Double) throws {
        _ = try scratch.make("a.mp4", ffmpeg: "-f lavfi -i testsrc2=s=160x90:r=10:d=\(seconds) -preset ultrafast")
    }

    @Test func aFolderPrintsInOrderPastABadPhotoAndWritesNothing() throws {
        try scratch.shell(#"cd photos; echo text > bad.jpg; mv rocket.jpg 'r"\.jpg'; touch .hidden.jpg notes.xmp"#)
        let found = try lines("rostrum crop photos --aspect 1:1 --engine classic --threads 3", status: 1)
        #expect(
            found.map(\.source) == ["astronaut.png", "chelsea.png", "coffee.png", #"r"\.jpg"#].map { "photos/" + $0 })
        #expect(found.map(\.window?.width) == [512, 300, 400, 427])
        #expect(try scratch.shell("ls -A photos | wc -l").text == "7\n")
    }

    @Test func aPhotoHasItsHeatMapAndOneBoxOfAttention() throws {
        let line = try #require(try lines("rostrum saliency photos/chelsea.png --engine classic").first)
        let map = try #require(line.heatMap)
        #expect(map.width == 68 && map.height == 68)
        #expect(map.values.count == 4624)
        #expect(map.values.allSatisfy((0...1).contains) && map.values.contains { $0 > 0.9 })
        #expect(line.salientObjects?.count == 1)
        #expect(line.frame == nil)
    }

    @Test func aVideoHasALineForEachFrameAndHeatMapsOnlyWhenAsked() throws {
        try makeClip(seconds: 0.3)
        let frames = try lines("rostrum saliency a.mp4 --engine classic")
        #expect(frames.map(\.frame) == [0, 1, 2])
        #expect(frames.map(\.time) == [0, 0.1, 0.2])
        #expect(frames.allSatisfy { $0.shot == 0 && $0.heatMap == nil && $0.salientObjects?.first?.id != nil })
        #expect(try lines("rostrum saliency a.mp4 --engine classic --heat-map").map(\.heatMap?.width) == [68, 68, 68])
    }

    @Test func aClosedPipeEndsQuietlyWithNoFile() throws {
        try makeClip(seconds: 3)
        let result = try scratch.shell(
            "rostrum saliency a.mp4 --engine classic --raw --json --heat-map -o b.mp4 -q | head -c 1; echo $PIPESTATUS")
        #expect(result.text == "{1\n")
        #expect(result.errors.isEmpty)
        #expect(scratch.contents == ["a.mp4", "photos"])
    }

    @Test func theAstronautHasOneFace() throws {
        let faces = try lines("rostrum detect photos/astronaut.png").first?.objects
        #expect(faces?.map(\.label) == ["face"])
    }

    @Test func aFollowedBoxStartsWhereItWasGiven() throws {
        try makeClip(seconds: 0.3)
        let frames = try lines("rostrum track a.mp4 --box 0.25,0.2,0.3,0.4@0")
        #expect(frames.map(\.frame) == [0, 1, 2])
        #expect(abs((frames.first?.x ?? 0) - 0.25) < 0.02 && frames.first?.visible == true)
    }

    @Test func aCopyIsNearestAndTheFirstPhotoIsLeftOut() throws {
        _ = try scratch.make("photos/copy.jpg", ffmpeg: "-i \(scratch["photos/coffee.png"].path) -vf scale=300:-1")
        let ranked = try lines("rostrum similar photos/coffee.png photos/")
        #expect(ranked.count == 4)
        #expect(ranked.first?.source == "photos/copy.jpg")
        #expect(ranked.compactMap(\.distance) == ranked.compactMap(\.distance).sorted())
    }

    @Test func aMaskIsAGreyPictureOfThePhotosSize() throws {
        let result = try scratch.shell(
            """
            rostrum lift photos/rocket.jpg --mask -o out/ &&
            ffprobe -v error -show_entries stream=width,height,pix_fmt -of csv=p=0 out/rocket.png
            """)
        #expect(result.text == "640,427,gray\n")
    }

    @Test func peopleAreLiftedFromPhotosAndFromVideo() throws {
        let (woman, cat) = try (Samples.url("photos/astronaut.png").path, Samples.url("photos/chelsea.png").path)
        _ = try scratch.make("a.mp4", ffmpeg: "-loop 1 -i \(woman) -frames:v 2 -vf scale=160:160 -pix_fmt yuv420p")
        let result = try scratch.shell(
            """
            rostrum lift a.mp4 '\(cat)' --people --json && rostrum lift a.mp4 --people --mask &&
            ffprobe -v error -show_entries stream=width,height,nb_frames -of csv=p=0 a.mask.mp4
            """)
        let lines = result.text.split(separator: "\n")
        #expect(lines.map { $0.contains("\"id\":1") } == [true, true, false, false], "\(result.errors)")
        #expect(lines.last == "160,160,2" && result.errors.contains("There is nobody in"))
    }

    @Test func missingWeightsStopABatchWithOneSentence() throws {
        let result = try scratch.shell("mkdir empty; rostrum crop photos --json --model empty --offline")
        #expect(result.status == 1)
        #expect(result.errors.count { $0 == "\n" } == 1)
        #expect(result.errors.contains("--engine classic"))
    }

    @Test func aSlideshowTakesPhotosAfterItsMusicAndExits1WhenItLeavesOneOut() throws {
        _ = try scratch.make("song.wav", ffmpeg: "-f lavfi -i sine=d=0.3")
        let result = try scratch.shell(
            """
            echo text > photos/bad.jpg
            rostrum slideshow --music song.wav song.wav photos/ --fit-music --size 64x48 --engine classic
            """)
        #expect(result.status == 1)
        #expect(result.errors.contains("Wrote photos.4x3.mp4 (64x48, 0:00.6, 4 shots)."), "\(result.errors)")
    }
}
