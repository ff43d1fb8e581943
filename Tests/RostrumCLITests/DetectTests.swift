import Foundation
import Rostrum
import Testing

/// `detect --kind` on real pictures, through the real model.
@Suite struct DetectTests {
    private struct Line: Decodable {
        struct Object: Decodable {
            let label: String
            let id: Int
            let x, width: Double
            let measures: [String: Double]?
        }

        let frame: Int?
        let objects: [Object]
    }

    private let scratch: Scratch

    init() throws { scratch = try Scratch() }

    private func lines(_ command: String) throws -> [Line] {
        let result = try scratch.shell(command + " --json")
        #expect(result.status == 0, "\(result.errors)")
        return try result.data.split(separator: 10).map { try JSONDecoder().decode(Line.self, from: $0) }
    }

    @Test func aPhotoGivesOnlyTheKindsThatAreAskedForAndIsDrawn() throws {
        let (woman, cat) = try (Samples.url("photos/astronaut.png").path, Samples.url("photos/chelsea.png").path)
        let found = try lines("rostrum detect '\(woman)' '\(cat)' --kind person --kind cat -o out/")
        #expect(found.map { $0.objects.map(\.label) } == [["person"], ["cat"]])
        #expect(found.first?.objects.first?.measures?["facing"] ?? 0 > 0.5)
        let changed = try scratch.shell("compare -metric AE '\(cat)' out/chelsea*.png null: 2>&1").text
        #expect((1000..<30000).contains(Int(changed) ?? 0), "A box and its number are drawn, and nothing else.")
    }

    @Test func inVideoAWalkerKeepsOneIDAndEveryFrameIsDrawn() throws {
        let walker = StagedScene.Prop(filters: "[person]scale=195:240", x: "60+100*t")
        _ = try StagedScene(seconds: 2, props: [walker]).write(in: scratch)
        let frames = try lines("rostrum detect scene.mp4 --kind person -o seen.mp4 --preset ultrafast")
        #expect(frames.map(\.frame) == Array(0..<30))
        #expect(frames.allSatisfy { $0.objects.map(\.id) == frames[0].objects.map(\.id) && $0.objects.count == 1 })
        let middles = frames.flatMap(\.objects).map { 640 * ($0.x + $0.width / 2) }
        #expect(middles.enumerated().allSatisfy { abs($1 - 157 - 100 * Double($0) / 15) < 30 })
        let count = "ffprobe -v error -count_frames -show_entries stream=nb_read_frames -of csv=p=0 seen.mp4"
        #expect(try scratch.shell(count).text.hasPrefix("30"))
    }

    @Test func facesInVideoHaveLastingIDs() throws {
        _ = try StagedScene(seconds: 0.3, props: [.person(x: "60"), .person(x: "400")]).write(in: scratch)
        let ids = try lines("rostrum detect scene.mp4").map { $0.objects.sorted { $0.x < $1.x }.map(\.id) }
        #expect(Set(ids).count == 1 && Set(ids[0]).count == 2)
    }

    @Test func theClassicEngineSaysThatItKnowsNoPeople() throws {
        let result = try scratch.shell(
            "rostrum detect '\(Samples.url("photos/chelsea.png").path)' --kind person --engine classic")
        #expect(result.status != 0 && result.errors.contains("needs the learned engine"))
    }
}
