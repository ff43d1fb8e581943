import Foundation
import RostrumTrack
import Testing

@Suite struct TrackFileTests {
    @Test func versionOneKeepsItsValuesAndItsMeaning() throws {
        let track = try Track(contentsOf: TrackExamples.frozen)
        #expect(track.sources[1].url.path == Tool.root.path + "/Tests/été, \"1\".jpg")
        #expect(track.sources[0].sound == [Track.Sound(channels: 2, sampleRate: 48000)])
        #expect(track.clips[0].background == .plain(Colour(red: 16, green: 32, blue: 48)))
        #expect(track.music?.start == 1.5)
        let timeline = Timeline(track)
        #expect(timeline.count == 16)
        let first = timeline.prefix(8).map { $0.layers[0] }
        #expect(first.map(\.sourceFrame) == [1, 1, 1, 2, 3, 3, 3, 3])
        #expect(first.map { $0.rects[0].x.rounded(places: 3) } == [20, 30, 40, 58.125, 85, 109.375, 120, 200.125])
        #expect(first.map { $0.rects[1].x.rounded(places: 3) } == [0, 10, 40, 70, 80, 90, 112, 134])
        #expect(timeline[6].layers.map(\.opacity) == [1, 0.25])
    }

    @Test func aFileIsWrittenBackAsItWasRead() throws {
        let json = try Track(contentsOf: TrackExamples.frozen).json(relativeTo: TrackExamples.folder)
        #expect(try String(decoding: json, as: UTF8.self) == TrackExamples.frozenText())
    }

    @Test(arguments: 0..<6) func aRoundedTrackComesBackExactly(seed: Int) throws {
        let track = TrackExamples.random(seed: seed)
        let read = try Track(json: track.json(relativeTo: TrackExamples.folder), relativeTo: TrackExamples.folder)
        #expect(read == track.rounded())
        #expect(read != track)
    }

    @Test func theWayThatItIsSavedChangesNothing() throws {
        let text = try TrackExamples.frozenText()
        let sorted = try JSONSerialization.data(
            withJSONObject: JSONSerialization.jsonObject(with: Data(text.utf8)), options: .sortedKeys)
        let forms = [
            "\u{FEFF}" + text, text.replacing("\n", with: "\r\n"), text.replacing("  ", with: "\t"),
            text.replacing(": 90,", with: ": 90.0,").replacing("\"version\": 1", with: "\"version\": 1e0"),
            text.replacing("\"10/1\"", with: "10"), String(decoding: sorted, as: UTF8.self),
            text.replacing("\"duration\"", with: "\"reason\": null, \"duration\""),
        ]
        for form in forms { #expect(try TrackExamples.read(form) == TrackExamples.read(text)) }
    }

    @Test(arguments: [
        ("\"fadeIn\"", "\"fadein\"", "clips[0].fadein (line 28) is not a known key; write \"fadeIn\""),
        ("\"x\": 40, \"y\": 0,", "\"x\": \"40\", \"y\": 0,", "keyframes[1].x (line 37) is not a number"),
        ("\"x\": 40, \"y\": 0,", "\"x\": 40,", "keyframes[1].y (line 37) is missing"),
        ("\"x\": 40, \"y\": 0,", "\"x\": 40, \"y\": 0, \"x\": 9,", "keyframes[1].x (line 37) is given twice"),
        ("200.125", "240", "keyframes[3].x (line 39) is 240, which puts the window outside the 320x180 picture"),
        ("\"time\": 0.7", "\"time\": 0.6", "keyframes[3].time (line 39) is 0.6, no later than"),
        ("\"width\": 45", "\"width\": 50", "make the height 88.889 or the width 45"),
        ("\"easeIn\"", "\"ease-in\"", "write \"easeIn\""),
        ("\"source\": \"photo\"", "\"source\": \"phtoo\"", "write \"photo\""),
        ("\"endFrame\": 4", "\"endFrame\": 5", "clips[0].endFrame (line 27) is 5; give a number from 2 to 4"),
        ("\"endFrame\": 4", "\"endFrame\": 0", "give more than startFrame"),
        ("\"endFrame\": 4", "\"endFrame\": 3.5", "give a whole number"),
        ("\"dissolve\": 0.2", "\"dissolve\": 0.9", "have room for 0.8 seconds"),
        (", \"frameRate\": \"10/1\"", "", "needs a frame rate"),
        ("\"duration\": 1", "\"duration\": 90000", "past the limit of 86400"),
        ("\"version\": 1", "\"version\": 3, \"sparkles\": []", "newer than this rostrum reads; update rostrum"),
        ("0.5, 0.6", "0.5, 0.4", "frameTimes[3] (line 13)"),
        ("\"fadeIn\": 0.2,", "\"fadeIn\": 0.2", "line 29"),
    ])
    func aMistakeIsReportedWithItsPlace(right: String, wrong: String, message: String) throws {
        let text = try TrackExamples.frozenText().replacing(right, with: wrong)
        let error = refusal { try TrackExamples.read(text) }
        #expect(error?.description.contains(message) == true, "\(error?.description ?? "")")
    }

    @Test func aFileThatIsTooLargeOrTooDeepIsRefused() throws {
        var limits = Limits()
        limits.trackBytes = 100
        let large = refusal { try Track(contentsOf: TrackExamples.frozen, limits: limits) }
        let deep = refusal { try TrackExamples.read(String(repeating: "[", count: 99999)) }
        #expect(large?.kind == .limitExceeded && deep?.kind == .limitExceeded)
    }

    @Test func aDamagedFileIsRefusedOrWorks() throws {
        let text = try TrackExamples.frozenText()
        let numbers = text.ranges(of: /[0-9]+(\.[0-9]+)?/)
        let wild = [
            "0", "-1", "1e-320", "1e308", "1e999", "9223372036854775807", "0.0001", "7", "null", "[]", "{}", "true",
        ]
        var random = SeededRandom(seed: 1)
        var accepted = 0
        for round in 0..<400 {
            var damaged = text
            damaged.replaceSubrange(numbers.randomElement(using: &random)!, with: wild.randomElement(using: &random)!)
            var bytes = Data(damaged.utf8)
            if round % 3 == 0 {
                bytes[.random(in: bytes.indices, using: &random)] = .random(in: 0...255, using: &random)
            }
            if round % 30 == 1 { bytes = bytes.prefix(.random(in: bytes.indices, using: &random)) }
            do {
                let track = try Track(json: bytes, relativeTo: TrackExamples.folder)
                #expect(Timeline(track).flatMap(\.layers).flatMap(\.rects).allSatisfy { $0.area > 0 && $0.x.isFinite })
                accepted += 1
            } catch let error as RostrumError {
                #expect(!error.description.contains("\n"))
            }
        }
        #expect((20..<200).contains(accepted))
    }

    @Test func aTrackBuiltInCodeIsCheckedToo() throws {
        let changes: [(inout Track) -> Void] = [
            { $0.clips = [] }, { $0.clips[1].span = .seconds(.nan) }, { $0.clips[0].span = .frames(2..<2) },
            { $0.clips[0].span = .frames(Int.min..<Int.max) }, { $0.clips[1].dissolve = .infinity },
            { $0.clips[1].windows[0].keyframes[0].rect.x = .nan }, { $0.clips[1].windows[0].keyframes = [] },
            { $0.clips[0].windows = [] }, { $0.size.width = .max }, { $0.frameRate = FrameRate(0) },
            { $0.sources[0].frameTimes = [] }, { $0.sources[0].frameCount = .max }, { $0.sources[1].id = "talk" },
            { $0.music?.files = [] }, { ($0.clips[1].span, $0.clips[1].dissolve) = (.seconds(0.01), 0) },
        ]
        for (index, change) in changes.enumerated() {
            var track = try Track(contentsOf: TrackExamples.frozen)
            change(&track)
            #expect(throws: RostrumError.self, "change \(index)") { try track.validate() }
        }
    }

    @Test func pathsLeadToTheSourceThroughLinkedFolders() throws {
        let scratch = try Scratch()
        let files = FileManager.default
        for name in ["disk/deep/tracks", "disk/media", "project"] {
            try files.createDirectory(at: scratch[name], withIntermediateDirectories: true)
        }
        try files.createSymbolicLink(at: scratch["project/tracks"], withDestinationURL: scratch["disk/deep/tracks"])
        try files.createSymbolicLink(at: scratch["project/media"], withDestinationURL: scratch["disk/media"])
        let source = scratch["project/media/a.mp4"]
        try Data("film".utf8).write(to: source)
        #expect(source.relativePath(from: scratch["project"]) == "media/a.mp4")
        #expect(source.relativePath(from: scratch["project/tracks"]) == "../../media/a.mp4")
        var track = TrackExamples.random(seed: 1)
        try track.relink(source: "a", to: source)
        try track.json(relativeTo: scratch["project/tracks"]).write(to: scratch["project/tracks/t.json"])
        try files.createSymbolicLink(at: scratch["t.json"], withDestinationURL: scratch["project/tracks/t.json"])
        for name in ["project/tracks/t.json", "disk/deep/tracks/t.json", "t.json"] {
            #expect(try Data(contentsOf: Track(contentsOf: scratch[name]).sources[0].url) == Data("film".utf8))
        }
    }

    @Test func movedFilesAreFoundInAFolder() throws {
        let scratch = try Scratch()
        try FileManager.default.createDirectory(at: scratch["media"], withIntermediateDirectories: true)
        for name in ["media/talk.mov", "talk.mov", "song.mp3"] { try Data().write(to: scratch[name]) }
        var track = try Track(contentsOf: TrackExamples.frozen)
        let lost = track.sources[1].url
        try track.relinkMissingFiles(in: scratch.url)
        #expect(track.inputs.map(\.path) == [scratch["media/talk.mov"].path, lost.path, scratch["song.mp3"].path])
        #expect(throws: RostrumError.self) { try track.relink(source: "nothing", to: lost) }
    }
}
