import Foundation
import Rostrum
import Testing

/// `--follow` and `--find` with words, through the real models.
@Suite struct NameTests {
    private struct Line: Decodable {
        struct Object: Decodable {
            let label: String
            let id: Int
            let x, y, width, height, confidence: Double

            var box: FractionRect { FractionRect(x: x, y: y, width: width, height: height) }
        }

        let objects: [Object]
    }

    private struct Cropped: Decodable {
        let time: Double?
        let window: [String: Double]
    }

    private static let needsPhrases: ConditionTrait = .enabled(
        if: Model.isServed(.phrases), "The hub does not serve OWL-ViT.")

    private let scratch: Scratch
    private let coffee: String

    init() throws { (scratch, coffee) = try (Scratch(), Samples.url("photos/coffee.png").path) }

    private func lines<Value: Decodable>(_ command: String) throws -> [Value] {
        let result = try scratch.shell(command + " --json")
        #expect(result.status == 0, "\(result.errors)")
        return try result.data.split(separator: 10).map { try JSONDecoder().decode(Value.self, from: $0) }
    }

    /// A person on the right, whom rostrum would choose, and a cup of 150×100 that starts at the left and drifts.
    private func stageCup(seconds: Double, x: String = "20+30*t") throws {
        let cup = StagedScene.Prop(filters: "movie='\(coffee)',scale=150:100,loop=-1:1,setpts=N/15/TB,fps=15", x: x)
        _ = try StagedScene(seconds: seconds, props: [cup, .person(x: "470")]).write(in: scratch)
    }

    /// Writes a track of the scene, and returns its clip with the notes that were printed.
    private func reframe(_ flags: String) throws -> (clip: Track.Clip, notes: String) {
        let result = try scratch.shell("rostrum reframe scene.mp4 -o track.json --overwrite \(flags)")
        #expect(result.status == 0, "\(result.errors)")
        let clips = try Track(contentsOf: scratch["track.json"]).clips
        #expect(clips.count == 1 && clips[0].windows.count == 1)
        return (clips[0], result.errors)
    }

    @Test(needsPhrases) func aNamedThingIsFollowedInPlaceOfAPerson() throws {
        try stageCup(seconds: 1)
        #expect(try reframe("").clip.windows[0].keyframes.allSatisfy { $0.rect.minX > 320 })
        let (clip, _) = try reframe("--follow 'the cup of coffee'")
        #expect(clip.windows[0].keyframes.allSatisfy { $0.rect.minX < 75 && $0.rect.maxX > 145 })
        #expect(clip.reason == "following the named subject" && !clip.isUnsure)
    }

    @Test func aKindNeedsNoFurtherModelAndItsAbsenceIsSaid() throws {
        let cat = StagedScene.Prop(filters: "[cat]scale=240:160", x: "10")
        _ = try StagedScene(seconds: 1, props: [cat, .person(x: "470")]).write(in: scratch)
        try scratch.shell("rostrum fetch --model weights")
        let (followed, _) = try reframe("--model weights --follow 'The cat'")
        #expect(followed.windows[0].keyframes.allSatisfy { $0.rect.maxX < 320 })
        let (usual, notes) = try reframe("--model weights --follow dog")
        #expect(try usual == reframe("--model weights").clip && notes.contains("Found nothing like 'dog'"))

        let refused = try scratch.shell("rostrum reframe scene.mp4 --model weights --follow 'a red car'")
        #expect(refused.status != 0 && refused.errors.contains("rostrum fetch --model"))
        #expect(refused.errors.contains("the model 'phrases'"))
    }

    @Test(needsPhrases) func inAPhotoTheLabelIsThePhraseAndBoxesAreOfTheWholePicture() throws {
        let found: [Line] = try lines(
            #"rostrum detect '\#(coffee)' --find 'a "spoon"' --find 'a giraffe' --region 0.4,0,0.6,1"#)
        let best = try #require(found.first?.objects.first)
        #expect(best.label == #"a "spoon""# && best.confidence > 0.5)
        #expect(best.box.overlap(with: FractionRect(x: 0.54, y: 0.16, width: 0.17, height: 0.66)) > 0.6, "\(best)")
        #expect(found[0].objects.allSatisfy { $0.label == best.label || $0.confidence < 0.5 })
    }

    @Test(needsPhrases) func inVideoAMatchHasOneIDAndMovesWithItsThing() throws {
        try stageCup(seconds: 1, x: "20+120*t")
        let frames: [Line] = try lines("rostrum detect scene.mp4 --find 'a cup of coffee'")
        let best = frames.compactMap(\.objects.first)
        #expect(best.count == 15 && Set(best.map(\.id)).count == 1)
        #expect(best.enumerated().allSatisfy { abs(640 * $1.box.midX - 95 - 8 * Double($0)) < 35 }, "\(best)")
    }

    @Test(needsPhrases) func aCropIsMadeRoundWhatIsNamed() throws {
        let crops: [Cropped] = try lines("rostrum crop '\(coffee)' --find 'the spoon'")
        let window = try #require(crops.first?.window)
        // The spoon lies from 325 to 420 across the photo's 600 pixels, and the cup's left side at 170.
        let (left, width) = (window["x", default: 0], window["width", default: 0])
        #expect((200...330).contains(left) && (410...450).contains(left + width), "\(window)")
    }

    @Test func aVideoIsCroppedAtAFrameThatShowsWhatIsNamed() throws {
        let cat = StagedScene.Prop(filters: "[cat]scale=240:160", x: "if(gt(t,1.2),10,-300)")
        _ = try StagedScene(seconds: 1.6, props: [cat, .person(x: "470")]).write(in: scratch)
        let crops: [Cropped] = try lines("rostrum crop scene.mp4 --find cat --aspect 9:16")
        #expect(crops.first?.time ?? 0 > 1.2 && crops.first?.window["x"] ?? 640 < 100)
    }

    @Test(arguments: [
        #"pair.png 6 @"the cat" zoom=2 @“a person” zoom=2"#,
        "file,stops\npair.png,\"@\"\"cat\"\" zoom=2 @'person' zoom=2\"",
    ])
    func aSlideVisitsWhatItsStopsName(list: String) throws {
        let (cat, person) = try (Samples.url("photos/chelsea.png").path, Samples.url("photos/astronaut.png").path)
        try scratch.shell("convert '\(person)' \\( '\(cat)' -resize x512 \\) +append pair.png")
        try list.write(to: scratch["list.txt"], atomically: true, encoding: .utf8)
        let result = try scratch.shell("rostrum slideshow list.txt --size 320x180 -o film.json")
        #expect(result.status == 0, "\(result.errors)")
        let middles = try Track(contentsOf: scratch["film.json"]).clips[0].windows[0].keyframes.map(\.rect.midX)
        #expect(middles.first ?? 0 > 700 && middles.last ?? 999 < 400, "\(middles)")
    }

    @Test func aStopThatIsNotInItsPhotoIsRefused() throws {
        try scratch.shell("cp '\(coffee)' cup.png; echo 'cup.png @\"dog\"' > list.txt")
        let result = try scratch.shell("rostrum slideshow list.txt -o film.json")
        #expect(result.status != 0 && result.errors.contains("'cup.png' shows nothing like 'dog'"))
    }

    @Test(arguments: ["0.2,0.5", "0.2,0.5@soon", "0.2,O.5@3", "''", "'?!'"])
    func aSlipInAPointIsNotTakenForWords(value: String) throws {
        let result = try scratch.shell("rostrum reframe scene.mp4 --follow \(value)")
        #expect(result.status != 0 && result.errors.contains("--follow takes words such as"))
    }

    @Test(needsPhrases) func wordsThatNameNothingOrAreTooManyAreRefused() throws {
        #expect(try scratch.shell("rostrum crop '\(coffee)' --find the").errors.contains("names nothing"))
        let speech = String(repeating: "very ", count: 20) + "red car"
        #expect(try scratch.shell("rostrum detect '\(coffee)' --find '\(speech)'").errors.contains("is too long"))
    }

    @Test func wordsCannotBeFollowedLive() throws {
        let result = try scratch.shell("rostrum reframe scene.mp4 --live --follow 'the red car'")
        #expect(result.status != 0 && result.errors.contains("--follow needs the whole of a video"))
    }

    @Test func fetchKnowsItsModels() throws {
        let result = try scratch.shell("rostrum fetch words")
        #expect(result.status != 0 && result.errors.contains("saliency, classification, phrases or all"))
    }
}
