import Foundation
import Rostrum
import Testing

/// Exports hold what the editors' own exports hold, and keep within what the editors take.
@Suite struct EditorReferenceTests {
    private typealias Fixtures = EditorFixtures
    private let scratch: Scratch

    init() throws { scratch = try Scratch() }

    private func export(_ track: Track, _ name: String, for target: EditorOptions.Target? = nil) throws -> (String)
        throws -> [String]
    {
        let url = scratch[name]
        try Fixtures.export(track, to: url) { $0.target = target }
        return { try ExportReader.strings($0, in: url) }
    }

    private func seconds(_ text: String) -> Double {
        let parts = text.dropLast().split(separator: "/").compactMap { Double($0) }
        return parts[0] / (parts.count > 1 ? parts[1] : 1)
    }

    /// Stacks of a stereo video at another rate than the film's, with a dissolve, a colour, a photo and music.
    private func everything() throws -> Track {
        let slides = try Fixtures.slideshow(in: scratch)
        var track = Fixtures.manyWindows()
        (track.frameRate, track.music, track.clips[1].dissolve) = (FrameRate(25), slides.music, 0.08)
        track.clips += Fixtures.layouts().clips.suffix(1)
        track.sources.append(slides.sources[1])
        let window = Fixtures.window(Fixtures.portrait.bounds, [[0, 0, 0, 90]])
        track.clips.append(Track.Clip(source: "tall", span: .seconds(1), windows: [window]))
        return track
    }

    @Test(arguments: [
        ("fcpxml", "sequence", "@format @duration @tcStart @tcFormat @audioLayout @audioRate"),
        ("fcpxml", "asset-clip", "@ref @name @offset @duration @format @audioRole"),
        ("fcpxml", "clip", "@name @offset @duration @format @tcFormat video"),
        ("fcpxml", "conform-rate", "@scaleEnabled @srcFrameRate"),
        ("fcpxml", "asset[@hasVideo]", "@name @start @duration @format @videoSources media-rep"),
        ("fcpxml", "format[@width]", "@height @colorSpace"), ("fcpxml", "project", "@name @uid"),
        (
            "xml", "sequence",
            "@explodedTracks uuid media/audio/numOutputChannels media/audio/format media/audio/outputs"
        ),
        ("xml", "clipitem", "masterclipid name enabled duration rate start end in out pproTicksIn pproTicksOut labels"),
        ("xml", "video/track/clipitem", "alphatype"), ("xml", "track", "enabled locked"),
        (
            "xml", "audio/track",
            "@premiereTrackType @currentExplodedTrackIndex @totalExplodedTrackCount outputchannelindex"
        ),
        ("xml", "audio/track/clipitem", "@premiereChannelType sourcetrack link"),
        ("xml", "link", "linkclipref mediatype trackindex clipindex"), ("xml", "file[*]", "name rate timecode media"),
        ("xml", "transitionitem", "alignment cutPointTicks rate effect/wipecode effect/reverse"),
    ])
    func anElementHasWhatTheEditorsOwnAlwaysHas(format: String, element: String, parts: String) throws {
        let read = try export(everything(), "a." + format)
        let count = try read("//" + element).count
        #expect(count > 0)
        for part in parts.split(separator: " ") { #expect(try read("//\(element)[\(part)]").count == count, "\(part)") }
    }

    @Test func everyLinkLeadsToItsClip() throws {
        let read = try export(everything(), "a.xml")
        let (ids, kinds) = (try read("//link/linkclipref"), try read("//link/mediatype"))
        let (tracks, places) = (try read("//link/trackindex"), try read("//link/clipindex"))
        var seen: Set<String> = []
        for index in ids.indices where seen.insert(ids[index]).inserted {
            #expect(
                try read("//sequence/media/\(kinds[index])/track[\(tracks[index])]/*[\(places[index])]/@id") == [
                    ids[index]
                ])
        }
        #expect(seen.count > 15)
    }

    @Test func stereoIsAPairAndOtherChannelsStandAlone() throws {
        var track = Fixtures.panCutZoom()
        track.sources[0].sound = [1, 2, 2].map { Track.Sound(channels: $0, sampleRate: 48000) }
        let read = try export(track, "a.xml")
        #expect(try read("//audio/track/@premiereTrackType") == ["Stereo", "Stereo", "Stereo", "Stereo", "Mono"])
        #expect(try read("//audio/track/@currentExplodedTrackIndex") == ["0", "1", "0", "1", "0"])
        #expect(try read("//audio/track/clipitem[1]/sourcetrack/trackindex") == ["2", "3", "4", "5", "1"])
    }

    @Test func aShotIsHeardOnceHoweverManyWindowsItHas() throws {
        let track = Fixtures.manyWindows()
        for target in [EditorOptions.Target.finalCut, .resolve] {
            let read = try export(track, "a.fcpxml", for: target)
            #expect(try read("//asset-clip").count == 4 && read("//@srcEnable").isEmpty)
        }
        #expect(try export(track, "a.xml")("//audio/track/clipitem").count == 2 * 4)
        #expect(
            try Fixtures.export(track, to: scratch["a.jsx"]).text.components(separatedBy: "\"isMuted\"").count - 1 == 15
                - 4)
    }

    @Test(arguments: [24, 25, 50, 60]) func noClipPassesItsMediasEnd(rate: Int) throws {
        for frames in [29, 31, 32, 34] {
            var track = Fixtures.shot(frames: frames, [[0, 0, 0, 90]])
            track.clips.append(track.clips[0])
            track.clips[1].span = .frames(frames - 7..<frames)
            (track.frameRate, track.sources[0].timecode) = (FrameRate(rate), "01:00:00:07")
            let read = try export(track, "a.fcpxml")
            let first = try seconds(read("//asset/@start")[0])
            let end = try first + seconds(read("//asset/@duration")[0])
            let (starts, lengths) = (
                try read("//asset-clip/@start").map(seconds), try read("//asset-clip/@duration").map(seconds)
            )
            #expect(starts[0] == first && zip(starts, lengths).allSatisfy { $0 + $1 < end + 1e-9 })
            #expect(try read("//asset-clip/@offset").map(seconds) == [0, lengths[0]])
            let outs = try export(track, "a.xml")("//out").compactMap { Double($0) }
            #expect(outs.allSatisfy { $0 / Double(rate) < Fixtures.ntsc.seconds(frames) + 1e-9 })
        }
    }

    @Test func resolveIsGivenFramesOfTheFileAndPremiereOfTheSequence() throws {
        var track = Fixtures.panCutZoom()
        track.frameRate = FrameRate(60000, 1001)
        for (target, first, keys) in [
            (EditorOptions.Target.resolve, ["4", "16"], "4"), (.premiere, ["8", "32"], "8"),
        ] {
            let read = try export(track, "a.xml", for: target)
            #expect(try read("//video/track/clipitem/in") == first && read("//when").first == keys)
            #expect(try read("//video/track/clipitem/start") == ["0", "24"])
        }
    }

    @Test(arguments: [("120", "1/60s"), ("119.88", "1001/60000s"), ("12.5", "1/25s"), ("48", "1/24s"), ("27", "1/25s")])
    func finalCutGetsARateThatItOffers(rate: String, frame: String) throws {
        var track = Fixtures.panCutZoom()
        track.sources[0].frameRate = FrameRate(rate)
        let read = try export(track, "a.fcpxml")
        #expect(try read("//format[@id='timeline']/@frameDuration") == [frame])
        #expect(try Set(read("//conform-rate/@srcFrameRate")) == (rate == "48" ? ["48"] : []))
    }

    @Test func afterEffectsIsKeptWithinItsLimits() throws {
        var track = Fixtures.panCutZoom()
        track.sources[0].frameRate = FrameRate(240)
        try Fixtures.export(track, to: scratch["a.jsx"])
        #expect(
            try JSONDecoder().decode(
                Double.self, from: ExportReader.runAfterEffects(scratch["a.jsx"], printing: "rate")) == 80)
        track = Fixtures.shot(frames: 400_000, [[0, 0, 0, 90]])
        track.clips[0].span = .frames(399_000..<400_000)
        let error = refusal { try Fixtures.export(track, to: scratch["b.jsx"]) }
        #expect(error?.description.contains("more than 3 hours into") == true && scratch.contents == ["a.jsx"])
    }

    @Test func aBackdropIsDimmedAsInTheRender() throws {
        #expect(try export(Fixtures.layouts(), "a.fcpxml")("//adjust-blend/@amount") == ["0.7"])
        #expect(try export(Fixtures.layouts(), "a.xml")("//parameter[parameterid='opacity']/value") == ["70"])
    }

    @Test(arguments: [EditorOptions.Target.shotcut, .kdenlive])
    func mltKeepsFurtherSoundTracksMuted(target: EditorOptions.Target) throws {
        var track = Fixtures.panCutZoom()
        track.sources[0].sound += track.sources[0].sound
        let read = try export(track, "a.mlt", for: target)
        #expect(try Set(read("//*[@name='audio_index']")) == ["2"])
        #expect(try read("//playlist[@id=//track[@hide='both']/@producer]/entry/@in") == ["4", "16"])
    }

    @Test func mltNeverSeesAPatternInAPhotosPath() throws {
        var track = try Fixtures.slideshow(in: scratch)
        try FileManager.default.moveItem(at: track.sources[1].url, to: scratch["100% sure.jpg"])
        track.sources[1].url = scratch["100% sure.jpg"]
        let photos = try export(track, "a.mlt")("//producer[*='qimage']/*[@name='resource']")
        #expect(
            photos.count == 4 && photos.allSatisfy { !$0.contains("%") && FileManager.default.fileExists(atPath: $0) })
        #expect(throws: RostrumError.self) { try Fixtures.export(track, to: scratch["50% off/a.mlt"]) }
    }

    @Test func copiesArePrivateIfTheirOriginalsAreAndHaveNoTagsUnasked() throws {
        var track = try Fixtures.slideshow(in: scratch)
        let (original, tag) = (scratch["100% sure.jpg"], Data("47.3769N".utf8))
        let jpeg = try Data(contentsOf: track.sources[1].url)
        try (Data([0xFF, 0xD8, 0xFF, 0xFE, 0, 10]) + tag + jpeg.dropFirst(2)).write(to: original)
        track.sources[1].url = original
        try #require(chmod(original.path, 0o600) == 0)
        for gathers in [false, true] {
            try Fixtures.export(track, to: scratch["\(gathers)/a.mlt"]) { $0.gathersMedia = gathers }
            let copy = scratch["\(gathers)/media/100_ sure.jpg"]
            #expect(try FileManager.default.attributesOfItem(atPath: copy.path)[.posixPermissions] as? Int == 0o600)
            #expect(try (Data(contentsOf: copy).range(of: tag) != nil) == gathers)
        }
    }

    @Test func stereo3DIsRefused() throws {
        let url = try scratch.make(
            "a.mkv", ffmpeg: "-f lavfi -i color=s=640x180:r=30000/1001:d=1 -metadata:s:v stereo_mode=left_right")
        let error = refusal {
            try Fixtures.export(Fixtures.panCutZoom(Fixtures.source(url)), to: scratch["a.xml"])
        }
        #expect(error?.description.contains("is stereo 3D") == true)
    }

    @Test func theEditorsAreToldOfFieldsAndHDR() throws {
        let colours = "color_primaries=bt2020:color_trc=arib-std-b67:colorspace=bt2020nc"
        let tags = "-vf setparams=\(colours):field_mode=bff -flags +ildct+ilme"
        let url = try scratch.make(
            "a.mov", ffmpeg: "-f lavfi -i color=s=320x180:r=30000/1001:d=1 -preset ultrafast \(tags)")
        let track = Fixtures.panCutZoom(Fixtures.source(url))
        let read = try export(track, "a.fcpxml")
        #expect(
            try read("//@fieldOrder") == ["lower first"] && Set(read("//@colorSpace")) == ["9-18-9 (Rec. 2020 HLG)"])
        #expect(try export(track, "a.xml")("//fielddominance") == ["none", "lower"])
    }

    @Test func theClosingLineAndTheSequenceNameTheEditor() throws {
        let track = Fixtures.panCutZoom(try Fixtures.video("color=s=320x180:r=30000/1001", in: scratch))
        try track.json(relativeTo: scratch.url).write(to: scratch["t.json"])
        let said = try scratch.shell(
            "rostrum render t.json -o a.xml -o a.fcpxml; rostrum render t.json -o b.xml --editor resolve"
        ).errors
        #expect(
            said.contains("Wrote a.xml for Premiere Pro and a.fcpxml for Final Cut Pro (")
                && said.contains("b.xml for DaVinci Resolve ("))
        #expect(try ExportReader.strings("//sequence/name", in: scratch["b.xml"]) == ["b for DaVinci Resolve"])
    }
}
