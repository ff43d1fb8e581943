import Foundation
import Testing

/// The programs behind `make quality` and `make fit`, on a small corpus whose right answers are known.
@Suite struct QualityTests {
    private let scratch: Scratch

    /// One clip of a person at the left, labelled rightly at two moments and wrongly at a third.
    init() throws {
        scratch = try Scratch()
        _ = try StagedScene(seconds: 1, props: [.person(x: "60")]).write(in: scratch)
        let moments = [(2, 0.16), (7, 0.16), (12, 0.8)].map {
            #"{"frame": \#($0), "show": [[[\#($1), 0.42, 0.07, 0.16]]], "faces": [], "read": [], "layouts": ["crop"]}"#
        }
        try #"{"fps": 15, "moments": [\#(moments.joined(separator: ","))]}"#
            .write(to: scratch["scene.json"], atomically: true, encoding: .utf8)
        try #require(scratch.shell("Scorer videos . | xargs Recorder seen").status == 0)
    }

    @Test func scoringGivesTheShareOfRightMomentsAndFailsBelowABound() throws {
        let kept = try scratch.shell("echo 'moments_right >= 0.6' > bounds; Scorer score seen bounds .")
        let figures = try JSONDecoder().decode([String: Double].self, from: kept.data)
        #expect(
            kept.status == 0 && [figures["moments_right"], figures["clips_right"], figures["still"]] == [0.667, 0, 1])
        let fallen = try scratch.shell("echo 'moments_right >= 0.7' > bounds; Scorer score seen bounds .")
        #expect(fallen.status == 1 && fallen.errors.contains("moments_right is 0.667"))
        #expect(try scratch.shell("Scorer explain seen .").text.contains("scene 12 missed"))
    }

    @Test func fittingRewritesTheNumbersOfTheTableAndNothingElse() throws {
        let table = "    /// Its share.\n        case .attention: 77\n        case .shortestTake: 77\n"
        try table.write(to: scratch["table"], atomically: true, encoding: .utf8)
        #expect(try scratch.shell("Scorer fit seen table .").text.contains("cross-validated"))
        let lines = try String(contentsOf: scratch["table"], encoding: .utf8).split(separator: "\n")
        try #require(lines.count == 3)
        #expect(lines[0] == "    /// Its share." && lines[2] == "        case .shortestTake: 2")
        #expect((0.3...2).contains(Double(lines[1].split(separator: " ").last ?? "") ?? 0), "It stays near its guess.")
    }
}
