import Foundation
import Rostrum
import Testing

@Suite struct DeliveryTests {
    private typealias Fixtures = EditorFixtures

    private func failure(_ track: Track, to files: [URL], _ adjust: (inout OutputOptions) -> Void = { _ in }) async
        -> RostrumError?
    {
        var options = OutputOptions()
        adjust(&options)
        do {
            try await Studio().render(track, to: files, options: options)
            return nil
        } catch {
            return error as? RostrumError
        }
    }

    @Test func oneTrackBecomesEveryFileInTheOrderGiven() async throws {
        let scratch = try Scratch()
        let track = Fixtures.panCutZoom(try Fixtures.video("color=s=320x180:r=30000/1001", in: scratch))
        let files = (Fixtures.extensions + ["CSV", "json"]).map { scratch["out/film." + $0] }
        let outcome = try await Studio().render(track, to: files, span: 0.2..<0.6)
        #expect(outcome.files == files)
        #expect(outcome.tracks[0].clips.map(\.span) == [.frames(10..<16), .frames(16..<22)])
        #expect(try ExportReader(track: track, url: files[0]).clips().map(\.mediaStart) == [10, 16])
        #expect(try FileManager.default.contentsOfDirectory(atPath: scratch["out"].path).count == files.count)
    }

    @Test func aBadRequestWritesNothing() async throws {
        let scratch = try Scratch()
        let (track, table) = (Fixtures.panCutZoom(), scratch["a.csv"])
        let unknown = await failure(track, to: [table, scratch["a.edl"]])
        #expect(unknown?.kind == .invalidOption && unknown?.description.contains(".fcpxml") == true)
        #expect(await failure(track, to: [table, scratch["./a.csv"]])?.description.contains("twice") == true)
        for tolerance in [-1, .nan, 101] {
            #expect(await failure(track, to: [table]) { $0.editor.tolerance = tolerance }?.kind == .invalidOption)
        }
        for root in ["", "footage", "D:footage"] {
            #expect(await failure(track, to: [table]) { $0.editor.mediaRoot = root }?.kind == .invalidOption)
        }
        #expect(scratch.contents.isEmpty)
    }

    @Test func aFileIsReplacedOnlyWhenAskedAndAnInputNever() async throws {
        let scratch = try Scratch()
        let file = scratch["a.csv"]
        try Data("mine".utf8).write(to: file)
        #expect(await failure(Fixtures.panCutZoom(), to: [file])?.kind == .outputExists)
        let own = await failure(Fixtures.panCutZoom(Fixtures.source(file)), to: [file]) { $0.overwrite = true }
        #expect(own?.description.contains("also an input") == true)
        #expect(try String(contentsOf: file, encoding: .utf8) == "mine")
        #expect(await failure(Fixtures.panCutZoom(), to: [file]) { $0.overwrite = true } == nil)
        #expect(try String(contentsOf: file, encoding: .utf8).hasPrefix("frame,"))
    }

    @Test func onlyFilesThatUseTheMediaMissIt() async throws {
        let scratch = try Scratch()
        let track = Fixtures.panCutZoom(Fixtures.source(scratch["gone.mov"]))
        let missing = await failure(track, to: [scratch["a.json"], scratch["a.mlt"]])
        #expect(missing?.file == scratch["gone.mov"] && missing?.description.contains("Track.relink") == true)
        #expect(await failure(track, to: [scratch["a.json"], scratch["a.csv"]]) == nil)
    }

    @Test func aSourceThatNoLongerMatchesIsReported() async throws {
        let scratch = try Scratch()
        let video = Fixtures.panCutZoom(try Fixtures.video("color=s=320x180:r=30000/1001", in: scratch))
        var tracks = [video, video, video, try Fixtures.slideshow(in: scratch)]
        tracks[0].sources[0].size.width = 640
        tracks[1].sources[0].frameRate = FrameRate(25)
        tracks[2].sources[0].frameCount = 40
        tracks[3].sources[1].size.height = 300
        let causes = [
            "it is 320x180, but the track says 640x180", "rate is 30000/1001", "it has 30 frames", "it is 150x200",
        ]
        for (track, cause) in zip(tracks, causes) {
            let error = await failure(track, to: [scratch["a.otio"]])
            #expect(error?.kind == .invalidTrack && error?.description.contains(cause) == true, "\(cause)")
        }
    }
}
