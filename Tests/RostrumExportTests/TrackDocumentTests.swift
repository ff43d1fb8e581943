import Foundation
import RostrumExport
import Testing

/// The format's page, schema and samples agree with the code.
@Suite struct TrackDocumentTests {
    /// The track's CSV.
    private func table(of track: Track) throws -> String {
        let scratch = try Scratch()
        let file = try OutputFile(scratch["windows.csv"], overwrite: false, inputs: [])
        try WindowTable.write(track, to: file, job: Job())
        try file.commit()
        return try String(contentsOf: scratch["windows.csv"], encoding: .utf8)
    }

    @Test(arguments: 0..<4) func theSampleScriptReproducesTheTable(seed: Int) throws {
        let scratch = try Scratch()
        try TrackExamples.random(seed: seed).json(relativeTo: scratch.url).write(to: scratch["track.json"])
        let script = Tool.root.appendingPathComponent("samples/track_to_csv.py")
        let printed = try Tool.output(of: ["python3", script.path, scratch["track.json"].path])
        let theirs = String(decoding: printed, as: UTF8.self).split(separator: "\n")
        let ours = try table(of: Track(contentsOf: scratch["track.json"])).split(separator: "\n")
        #expect(ours.count > 100 && ours.count == theirs.count)
        for (row, other) in zip(ours, theirs) {
            let (cells, others) = (row.split(separator: ","), other.split(separator: ","))
            let agree = zip(cells, others).allSatisfy {
                $0 == $1 || abs((Double($0) ?? .nan) - (Double($1) ?? 0)) < 0.002
            }
            #expect(agree && cells.count == others.count, "\(row) against \(other)")
        }
    }

    @Test func versionOneKeepsItsTable() throws {
        let track = try Track(contentsOf: TrackExamples.frozen)
        #expect(
            try table(of: track).contains(
                "\n11,1.100000,1,\"été, \"\"1\"\".jpg\",20.000,40.000,90.000,160.000\n"))
    }

    @Test func aNameThatLooksLikeAFormulaStaysText() throws {
        var track = try Track(contentsOf: TrackExamples.frozen)
        try track.relink(source: "photo", to: URL(fileURLWithPath: "/=1+1.jpg"))
        #expect(try table(of: track).contains(",1,./=1+1.jpg,"))
    }

    @Test func everyExampleIsReadAndFitsTheSchema() throws {
        let scratch = try Scratch()
        let page = try String(contentsOf: Tool.root.appendingPathComponent("docs/track-format.md"), encoding: .utf8)
        let example = try #require(page.firstMatch(of: /```json\n([^`]+)```/)).1
        try Data(example.utf8).write(to: scratch["page.json"])
        let samples = try FileManager.default.contentsOfDirectory(
            at: Tool.root.appendingPathComponent("samples/tracks"), includingPropertiesForKeys: nil)
        let files = samples.filter { $0.pathExtension == "json" } + [scratch["page.json"], TrackExamples.frozen]
        for file in files { _ = try Track(contentsOf: file) }
        #expect(try TrackExamples.schemaCheck(files).status == 0)
        try Data(example.replacing("easeInOut", with: "bounce").utf8).write(to: scratch["wrong.json"])
        #expect(try TrackExamples.schemaCheck([scratch["wrong.json"]]).errors.contains("bounce"))
    }
}
