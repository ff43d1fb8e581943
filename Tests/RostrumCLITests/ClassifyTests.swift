import Foundation
import Rostrum
import Testing

/// `classify` on real pictures, through the real model.
@Suite(.enabled(if: Model.isServed(.classification), "The hub does not serve SigLIP.")) struct ClassifyTests {
    private struct Line: Decodable {
        struct Label: Decodable, Equatable {
            let identifier: String
            let confidence: Double
        }

        struct Object: Decodable {
            let x: Double
            let labels: [Label]
        }

        let shot: Int?
        let labels: [Label]
        let objects: [Object]?

        var names: [String] { labels.map(\.identifier) }
    }

    private let scratch: Scratch
    private let cat: String
    private let coffee: String

    init() throws {
        scratch = try Scratch()
        (cat, coffee) = try (Samples.url("photos/chelsea.png").path, Samples.url("photos/coffee.png").path)
    }

    private func lines(_ arguments: String) throws -> [Line] {
        let result = try scratch.shell("rostrum classify \(arguments) --json")
        #expect(result.status == 0, "\(result.errors)")
        return try result.data.split(separator: 10).map { try JSONDecoder().decode(Line.self, from: $0) }
    }

    @Test func aPhotoHasItsLabelAndTheBroaderOnesBestFirst() throws {
        let found = try lines("'\(cat)' '\(coffee)' --top 6")
        #expect(found.map(\.labels.count) == [6, 6])
        #expect(found[0].names.prefix(3) == ["animal", "mammal", "cat"] && found[1].names.contains("coffee"))
        #expect(
            found.allSatisfy { zip($0.labels, $0.labels.dropFirst()).allSatisfy { $0.confidence >= $1.confidence } })
    }

    @Test func someoneIsNamedInAPhotoThatIsMainlyOfSomethingElse() throws {
        let found = try lines("'\(Samples.url("photos/astronaut.png").path)' '\(cat)'")
        #expect(found.map { $0.labels.contains { $0.identifier == "person" && $0.confidence > 0.5 } } == [true, false])
    }

    @Test func precisionKeepsTheSureLabelsAndRecallKeepsMore() async throws {
        let labels = try await Studio().classify(URL(filePath: cat)).labels
        #expect(labels.count == Classification.vocabulary.count)
        let precise = labels.filter { $0.hasMinimumRecall(0.01, forPrecision: 0.9) }.map(\.identifier)
        #expect(precise.contains("cat") && Set(precise).isSubset(of: ["animal", "mammal", "cat", "tabby cat"]))
        #expect(try lines("'\(cat)' --precision 0.9")[0].names == precise)
        let wide = labels.filter { $0.hasMinimumPrecision(0, forRecall: 0.99) }.map(\.identifier)
        #expect(Set(wide).isStrictSuperset(of: precise) && !wide.contains("airplane"))
        #expect(!labels.contains { $0.hasMinimumRecall(1, forPrecision: 0.99) })
        #expect(!labels.contains { $0.hasMinimumPrecision(0.99, forRecall: 1) })
    }

    @Test func aRegionAndEachSalientObjectAreClassifiedAlone() throws {
        try scratch.shell("convert \\( '\(cat)' -resize 600x400! \\) '\(coffee)' +append pair.png")
        let right = try lines("pair.png --region 0.5,0,0.5,1 --salient")[0]
        #expect(right.names.contains("coffee") && !right.names.contains("cat"))
        let object = try #require(right.objects?.first)
        #expect(object.x >= 0.5 && object.labels.contains { $0.identifier == "coffee" })
    }

    @Test func aVideoIsLookedAtAgainAfterACut() throws {
        let still = "scale=320:200,setsar=1,loop=7:1,setpts=N/10/TB"
        try scratch.shell(
            "ffmpeg -v error -i '\(cat)' -i '\(coffee)' -filter_complex '[0]\(still)[a];[1]\(still)[b];"
                + "[a][b]concat,setpts=N/10/TB' -r 10 -pix_fmt yuv420p two.mp4")
        let frames = try lines("two.mp4 --looks-per-second 0.1 --top 5")
        #expect(Set(frames.map(\.shot)) == [0, 1])
        #expect(frames.allSatisfy { $0.names.contains($0.shot == 0 ? "cat" : "coffee") })
    }
}
