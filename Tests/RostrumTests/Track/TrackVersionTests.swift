import Foundation
import Rostrum
import Testing

@Suite struct TrackVersionTests {
    private func text(of track: Track) -> String {
        String(decoding: track.json(relativeTo: TrackExamples.folder), as: UTF8.self)
    }

    private func track(windows count: Int) -> Track {
        var track = EditorFixtures.shot(frames: 10, [[0, 0, 0, 90]])
        track.clips[0].windows = Array(repeating: track.clips[0].windows[0], count: count)
        return track
    }

    @Test(arguments: [(1, 1), (2, 1), (3, 2), (64, 2)])
    func aTrackIsWrittenAsTheOldestVersionThatHoldsIt(windows: Int, version: Int) throws {
        let written = text(of: track(windows: windows))
        #expect(written.hasPrefix("{\n  \"version\": \(version),"))
        #expect(try TrackExamples.read(written) == track(windows: windows))
    }

    @Test func aVersionThatIsHigherThanItNeedBeIsRead() throws {
        let raised = try TrackExamples.frozenText().replacing("\"version\": 1", with: "\"version\": 2")
        #expect(try text(of: TrackExamples.read(raised)) == TrackExamples.frozenText())
    }

    @Test(arguments: [
        (3, 1, "holds 3 windows, which version 1 cannot; make the track's version 2."),
        (65, 2, "holds 65 windows; give from 1 to 64."), (3, 0, "is 0; give a number from 1 to 2."),
        (3, 3, "is 3, newer than this rostrum reads; update rostrum."),
    ])
    func whatAVersionCannotHoldIsRefusedByTheReaderAndTheSchema(windows: Int, version: Int, message: String) throws {
        let wrong = text(of: track(windows: windows)).replacing("\"version\": 2", with: "\"version\": \(version)")
        let error = refusal { try TrackExamples.read(wrong) }
        #expect(error?.description.hasSuffix(message) == true, "\(error?.description ?? "")")
        let scratch = try Scratch()
        try Data(wrong.utf8).write(to: scratch["wrong.json"])
        #expect(try TrackExamples.schemaCheck([scratch["wrong.json"]]).status == 1)
    }

    @Test func eachWindowIsDrawnOverThoseBeforeIt() async throws {
        let scratch = try Scratch()
        let track = EditorFixtures.manyWindows(
            try EditorFixtures.video(EditorFixtures.gradient("320x180"), in: scratch))
        let pixels = try await rendered(track, in: scratch, filter: "null")
        let timeline = Timeline(track)
        for frame in [0, 7, 8, 16, 22] {
            let layer = timeline[frame].layers[0]
            let places = track.clips[layer.clip].windows.map(\.place)
            for (place, rect) in zip(places, layer.rects) {
                // The gradient's red and green say where in the source a pixel is from.
                let (x, y) = (Int(place.midX), Int(place.y) + 4)
                let start = 3 * ((160 * frame + y) * 90 + x)
                let (across, down) = (Double(pixels[start]) * 320 / 255, Double(pixels[start + 1]) * 180 / 255)
                let top: Double = rect.y + 4.5 * rect.height / place.height
                #expect(abs(across - rect.midX) < 8 && abs(down - top) < 6, "frame \(frame), \(place)")
            }
        }
    }

    /// The levels are those of the first release's render, and must never be made again by a later one.
    @Test func versionOneRendersAsItFirstDid() async throws {
        let scratch = try Scratch()
        var track = try Track(contentsOf: TrackExamples.folder.appendingPathComponent("layouts-version-1.json"))
        try track.relink(source: "v", to: EditorFixtures.video(EditorFixtures.gradient("320x180"), in: scratch).url)
        let levels = try await rendered(track, in: scratch, filter: "scale=2:8:flags=area")
        let recorded = try String(
            contentsOf: TrackExamples.folder.appendingPathComponent("layouts-version-1.levels"), encoding: .utf8
        ).split(whereSeparator: \.isWhitespace).compactMap { Int($0) }
        try #require(levels.count == recorded.count && recorded.count == 28 * 48)
        #expect(zip(levels, recorded).allSatisfy { abs(Int($0) - $1) <= 3 })
    }

    /// The red, green and blue of every frame, after an FFmpeg filter.
    private func rendered(_ track: Track, in scratch: Scratch, filter: String) async throws -> [UInt8] {
        var options = OutputOptions()
        (options.video.preset, options.video.crf) = ("ultrafast", 0)
        try await Studio().render(track, to: [scratch["own.mkv"]], options: options)
        let raw = [
            "-fps_mode", "passthrough", "-vf", "format=rgb24," + filter, "-pix_fmt", "rgb24", "-f", "rawvideo", "-",
        ]
        return try [UInt8](Tool.output(of: ["ffmpeg", "-v", "error", "-i", scratch["own.mkv"].path] + raw))
    }
}
