import Foundation
import Rostrum
import Testing

@Suite struct EditorKeyTests {
    private typealias Fixtures = EditorFixtures

    /// Each way of writing a transform: a format, and whether it is for Resolve.
    private static let dialects = [
        ("fcpxml", false), ("fcpxml", true), ("xml", false), ("xml", true), ("otio", true), ("jsx", false),
    ]

    private func read(
        _ track: Track, as format: String = "xml", isResolve: Bool = false, tolerance: Double = 0.5, clockStart: Int = 0
    )
        throws -> [ReadClip]
    {
        let scratch = try Scratch()
        defer { withExtendedLifetime(scratch) {} }
        let url = scratch["film." + format]
        try Fixtures.export(track, to: url) { ($0.target, $0.tolerance) = (isResolve ? .resolve : nil, tolerance) }
        return try ExportReader(track: track, url: url, isResolve: isResolve, clockStart: clockStart).clips()
    }

    /// The furthest that an edge of a clip's window lies from the track's, in output pixels.
    private func error(of clip: ReadClip, in track: Track, window index: Int = 0, every step: Int = 1) -> Double {
        let timeline = Timeline(track)
        var worst = 0.0
        for frame in stride(from: clip.frames.lowerBound, to: clip.frames.upperBound, by: step) {
            let layer = timeline[frame].layers[0]
            let (wanted, place) = (layer.rects[index], track.clips[layer.clip].windows[index].place)
            let found = clip.window(at: frame, place: place, in: track)
            let gaps = [found.x - wanted.x, found.y - wanted.y, found.maxX - wanted.maxX, found.maxY - wanted.maxY]
            let gap: Double = gaps.map { abs($0) }.max() ?? 0
            worst = max(worst, gap * place.width / found.width)
        }
        return worst
    }

    @Test(arguments: dialects) func invertingAFormulaGivesBackTheWindows(format: String, isResolve: Bool) throws {
        var source = Fixtures.source()
        source.timecode = "01:00:00;00"
        let track = Fixtures.panCutZoom(source)
        let clips = try read(track, as: format, isResolve: isResolve, clockStart: 107_892)
        #expect(clips.map(\.frames) == [0..<12, 12..<26])
        #expect(clips.map(\.mediaStart) == [4, 16])
        for clip in clips { #expect(error(of: clip, in: track) < 0.501) }
    }

    @Test(arguments: dialects) func aSplitIsTwoCroppedClips(format: String, isResolve: Bool) throws {
        let track = Fixtures.layouts()
        let halves = try read(track, as: format, isResolve: isResolve).filter { $0.frames == 6..<16 }
        try #require(halves.count == 2)
        for index in 0...1 { #expect(error(of: halves[index], in: track, window: index) < 0.501) }
        // The upper window ends at row 140 of 180, and the lower one starts at row 50.
        #expect(abs(ReadClip.value(of: halves[0].cropBottom, at: 15) - 40.0 / 180) < 1e-4)
        #expect(abs(ReadClip.value(of: halves[1].cropTop, at: 15) - 50.0 / 180) < 1e-4)
    }

    @Test(arguments: dialects) func everyWindowOfAStackIsAClipAboveTheLast(format: String, isResolve: Bool) throws {
        let track = Fixtures.manyWindows()
        let clips = try read(track, as: format, isResolve: isResolve)
        for (frames, count) in [(0..<8, 3), (8..<16, 5), (22..<30, 3)] {
            let layers = clips.filter { $0.frames == frames }
            try #require(layers.count == count)
            for index in layers.indices { #expect(error(of: layers[index], in: track, window: index) < 0.501) }
        }
    }

    @Test(arguments: dialects) func aHeldShotIsOneValue(format: String, isResolve: Bool) throws {
        let track = Fixtures.shot(
            frames: 300, [[0, 30, 0, 101.25], [4, 30, 0, 101.25], [10, 30, 0, 101.25]], .smooth)
        #expect(try read(track, as: format, isResolve: isResolve).map(\.keyCount) == [1])
    }

    @Test func aHeldShotHasNoKeysInTheFormatsThatPlay() throws {
        let scratch = try Scratch()
        let track = Fixtures.shot(frames: 300, [[0, 36, 0, 101.25], [10, 36, 0, 101.25]])
        try Fixtures.export(track, to: scratch["a.mlt"])
        #expect(
            try ExportReader.strings("//*[@name='transition.rect']", in: scratch["a.mlt"]) == ["-32 0 284.444 160 1"])
        #expect(try !Fixtures.export(track, to: scratch["a.ffmpeg"]).text.contains("sendcmd"))
        #expect(try Fixtures.export(track, to: scratch["a.css"]).text.components(separatedBy: "translate(").count == 3)
    }

    @Test func anEvenPanIsTwoKeys() throws {
        let track = Fixtures.shot(frames: 3000, [[0, 0, 0, 101.25], [101, 200, 0, 101.25]])
        #expect(try read(track, tolerance: 0).map(\.keyFrames) == [[0, 2999]])
    }

    @Test func aHoldBesideAnEasedMoveStaysPerfectlyStill() throws {
        let keys: [[Double]] = [[2.002, 0, 0, 101.25], [6.006, 200, 0, 101.25]]
        let clip = try read(Fixtures.shot(frames: 300, keys, .easeInOut), tolerance: 3)[0]
        #expect(clip.across.prefix(2).map(\.frame) == [0, 60] && clip.across.suffix(2).map(\.frame) == [180, 299])
        #expect(clip.across[0].value == clip.across[1].value)
    }

    @Test(arguments: 0..<4) func keysKeepToTheToleranceAndThinWithIt(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        let keys: [[Double]] = (0..<8).map { step in
            let width = Double.random(in: 40...100, using: &random)
            let room: Double = 180 - width * 16 / 9
            return [
                Double(3 * step), .random(in: 0...200, using: &random), .random(in: 0...room, using: &random), width,
            ]
        }
        let track = Fixtures.shot(frames: 600, keys, [.smooth, .glide, .easeInOut, .hold][seed])
        var counts: [Int] = []
        for tolerance in [0.1, 1, 8] {
            let clip = try read(track, tolerance: tolerance)[0]
            #expect(error(of: clip, in: track) < tolerance + 0.001)
            counts.append(clip.keyCount)
        }
        #expect(counts == counts.sorted(by: >) && counts[2] < 60)
    }

    /// Swinging evenly is the worst case for splitting at the furthest point: it would take quadratic time.
    @Test func anHourOfSwingingIsKeyedAtItsTurns() throws {
        let keys: [[Double]] = (0...1800).map { [2.002 * Double($0), $0.isMultiple(of: 2) ? 0 : 200, 0, 101.25] }
        let track = Fixtures.shot(frames: 108_000, keys)
        let clip = try read(track)[0]
        #expect(clip.keyCount == 1801)
        #expect(error(of: clip, in: track, every: 97) < 0.501)
    }

    @Test func aStillsMoveGoesOnThroughItsHandlesWithoutShowingAnEdge() throws {
        let scratch = try Scratch()
        var track = try Fixtures.slideshow(in: scratch)
        let pan = Fixtures.window(track.size.bounds, [[0, 50, 10, 80], [2, 110, 10, 80]])
        (track.clips, track.music) = ([Track.Clip(source: "wide", span: .seconds(2), windows: [pan])], nil)
        let clip = try read(track)[0]
        #expect(clip.frames == 0..<20 && clip.mediaStart == 10)
        #expect(clip.keyFrames.first == -10 && clip.keyFrames.last == 29)
        #expect(abs(clip.window(at: -10, place: pan.place, in: track).x - 20) < 0.01)
        #expect(abs(clip.window(at: 29, place: pan.place, in: track).maxX - 200) < 0.01)
    }

    @Test(arguments: [
        ("00:01:00;02", 30000, 1800), ("00:10:00;00", 30000, 17982), ("01:00:00;00", 60000, 215_784),
        ("01:00:00:00", 30000, 108_000), ("10:00:00:12", 24000, 864_012),
    ])
    func timecodeIsCountedExactly(text: String, numerator: Int, frames: Int) throws {
        let scratch = try Scratch()
        var track = Fixtures.panCutZoom()
        (track.sources[0].timecode, track.sources[0].frameRate) = (text, FrameRate(numerator, 1001))
        for name in ["a.xml", "a.fcpxml"] { try Fixtures.export(track, to: scratch[name]) }
        let fields = try ExportReader.strings("//file/timecode/*[not(*)]", in: scratch["a.xml"])
        #expect(fields == [text, "\(frames)", text.contains(";") ? "DF" : "NDF"])
        #expect(
            try ExportReader.strings("//asset/@start", in: scratch["a.fcpxml"]) == ["\(frames * 1001)/\(numerator)s"])
    }

    @Test func aVariableRateIsLaidOutByTimeAndNamed() throws {
        let scratch = try Scratch()
        var track = Fixtures.panCutZoom(from: 0)
        // The first 16 frames come at half the rate.
        track.sources[0].frameTimes = (0...30).map { Fixtures.ntsc.seconds($0 + min($0, 16)) }
        let clips = try read(track)
        #expect(clips.map(\.frames) == [0..<32, 32..<46] && clips.map(\.mediaStart) == [0, 32])
        #expect(try Fixtures.export(track, to: scratch["a.xml"]).notes.contains { $0.contains("talk.mov' varies") })
    }

    @Test func aTurnedVideoHasItsStoredSizeForPremiereAlone() throws {
        let scratch = try Scratch()
        var track = Fixtures.panCutZoom()
        track.sources[0].rotation = 90
        for (target, width) in [(EditorOptions.Target.premiere, "180"), (.resolve, "320")] {
            let notes = try Fixtures.export(track, to: scratch["a.xml"]) { $0.target = target }.notes
            #expect(try ExportReader.strings("//file//width", in: scratch["a.xml"]) == [width])
            #expect(notes.contains { $0.contains("on its side") } == (target == .premiere))
        }
    }

    @Test func whatAFormatCannotHoldIsNamed() throws {
        let scratch = try Scratch()
        func notes(_ track: Track, _ name: String) throws -> String {
            try Fixtures.export(track, to: scratch[name]).notes.joined()
        }
        let otio = try notes(Fixtures.layouts(), "a.otio")
        #expect(otio.contains("blurred background") && otio.contains("#2060c0") && otio.contains("90x160"))
        #expect(try notes(Fixtures.slideshow(in: scratch), "a.css").contains("music"))
        var dubbed = Fixtures.panCutZoom()
        dubbed.sources[0].sound += dubbed.sources[0].sound
        #expect(try notes(dubbed, "a.jsx").contains("one of the 2 sound tracks"))
        var slow = Fixtures.panCutZoom()
        slow.sources[0].frameRate = FrameRate(25, 2)
        #expect(try notes(slow, "a.xml").contains("cannot hold 12.5 frames a second"))
        for name in ["a.fcpxml", "a.xml", "a.mlt", "a.jsx", "a.ffmpeg"] {
            #expect(try notes(Fixtures.layouts(), name) == "")
        }
    }

    @Test(arguments: ["otio", "xml"]) func openTimelineIOReadsTheClipsAndTimes(format: String) throws {
        let scratch = try Scratch()
        let script = """
            import sys, opentimelineio as otio
            for path in sys.argv[1:]:
                timeline = otio.adapters.read_from_file(path)
                for track in timeline.tracks:
                    parts = []
                    for item in track:
                        if isinstance(item, otio.schema.Transition):
                            parts.append("dissolve %d" % (item.in_offset + item.out_offset).value)
                        elif isinstance(item, otio.schema.Clip):
                            at, used = item.range_in_parent(), item.source_range
                            parts.append("%s %d+%d@%d" % (item.name[-3:], round(used.start_time.value),
                                                          round(used.duration.value), round(at.start_time.value)))
                    print(track.kind, "%.3f" % track.duration().rate, ", ".join(parts))
            """
        var source = Fixtures.source()
        source.timecode = "01:00:00;00"
        let files = [scratch["video." + format], scratch["slides." + format]]
        try Fixtures.export(Fixtures.panCutZoom(source), to: files[0])
        try Fixtures.export(Fixtures.slideshow(in: scratch), to: files[1])
        let listing = try Tool.output(of: [Fixtures.python, "-c", script] + files.map(\.path))
        let lines = String(decoding: listing, as: UTF8.self).split(separator: "\n").map(String.init)
        let shots = "29.970 mov 107896+12@0, mov 107908+14@12"
        #expect(Array(lines.prefix(2)) == ["Video " + shots, "Audio " + shots])
        #expect(lines[2] == "Video 10.000 png 10+9@0, dissolve 5, jpg 12+7@9, dissolve 5, png 12+10@16")
        #expect(lines.last == "Audio 10.000 wav 0+10@0, wav 0+10@10, wav 0+6@20")
    }

    @Test func musicStartsWhereATrimmedFilmLeftItAndFadesOut() throws {
        let scratch = try Scratch()
        var track = try Fixtures.slideshow(in: scratch)
        track.music?.start = 3.7
        try Fixtures.export(track, to: scratch["a.xml"])
        let cues = "//audio/track[1]/clipitem"
        #expect(try ExportReader.strings(cues + "/in", in: scratch["a.xml"]) == ["7", "0", "0", "0"])
        #expect(try ExportReader.strings(cues + "/end", in: scratch["a.xml"]) == ["3", "13", "23", "26"])
        let gain = try ExportReader.strings(cues + "//keyframe/value", in: scratch["a.xml"]).compactMap { Double($0) }
        #expect(gain.first == 1 && gain.last == 0 && gain == gain.sorted(by: >))
    }
}
