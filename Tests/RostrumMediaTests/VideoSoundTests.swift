import Foundation
import RostrumMedia
import Testing

@Suite struct VideoSoundTests {
    private let bench: VideoBench

    init() throws { bench = try VideoBench() }

    @Test(arguments: ["out.mp4", "out.mkv"])
    func everyTrackIsCopiedUntouchedAcrossCuts(name: String) throws {
        let labels = "-metadata:s:a:0 language=fra -metadata:s:a:1 language=jpn"
        let url = try bench.make(
            "a.mp4", "\(VideoBench.counting) \(VideoBench.tone) -map 0 -map 1 -map 1 -c:a:1 ac3 \(labels)")
        let output = try bench.render(bench.track(url, spans: [0..<31, 31..<90]), to: name)
        for stream in ["a:0", "a:1"] {
            #expect(
                try bench.probe(output, "packet=data_hash", of: stream)
                    == bench.probe(url, "packet=data_hash", of: stream))
        }
        #expect(try bench.probe(output, "stream_tags=language", of: "a") == ["fra", "jpn"])
        #expect(bench.job.notes.isEmpty)
    }

    @Test(arguments: [("a.mp4", "out.mp4"), ("a.ts", "out.mkv"), ("a.mkv", "out.mov"), ("a.mp4", "out.webm")])
    func soundStaysInStepWhenTrimmedOrRearranged(input: String, output: String) throws {
        let url = try bench.make(input, "\(VideoBench.clapper(seconds: 6, period: 1)) -c:v libx264 -c:a aac")
        try bench.expectInStep(bench.render(bench.track(url, spans: [77..<140]), to: output), flashes: 2)
        try bench.expectInStep(bench.render(bench.track(url, spans: [137..<170, 11..<71]), to: output), flashes: 3)
        #expect(bench.hasNote("was encoded as"))
    }

    @Test func soundStaysInStepAfterTenMinutesAtNTSCRate() throws {
        let clapper = VideoBench.clapper(seconds: 601, period: 100, rate: "30000/1001", sampleRate: 8000)
        let url = try bench.make("a.mkv", "\(clapper) -preset ultrafast -c:a mp2 -ar 16000 -b:a 32k")
        try bench.expectInStep(bench.render(bench.track(url, spans: [17900..<18010]), to: "out.mkv"), flashes: 1)
        try bench.expectInStep(bench.render(bench.track(url, spans: [17950..<18010, 2980..<3030])), flashes: 2)
    }

    @Test func soundStaysInStepInAVariableRateClip() throws {
        let thinning = "-vf select=lt(mod(n\\,30)\\,8)+gt(n\\,100) -fps_mode vfr"
        let url = try bench.make("a.mp4", "\(VideoBench.clapper(seconds: 5, period: 1)) \(thinning)")
        try bench.expectInStep(bench.render(bench.track(url)), flashes: 5)
        try bench.expectInStep(bench.render(bench.track(url, spans: [23..<40, 7..<16])), flashes: 2)
    }

    @Test func joinedRecordingsRunOnInStep() throws {
        let part = try Data(
            contentsOf: bench.make("part.ts", "\(VideoBench.clapper(seconds: 2, period: 1)) -c:v libx264 -c:a aac"))
        try (part + part + part).write(to: bench.scratch["a.ts"])
        let track = try bench.track(bench.scratch["a.ts"])
        #expect(track.sources[0].frameCount == 180 && track.sources[0].frameTimes == nil)
        try bench.expectInStep(bench.render(track, to: "out.webm"), flashes: 6)
    }

    @Test func soundThatTheContainerRefusesIsConvertedWithItsChannels() throws {
        let url = try bench.make(
            "a.mkv", "\(VideoBench.counting) \(VideoBench.tone) -ac 6 -ar 96000 -c:a flac -t 0.5")
        let output = try bench.render(bench.track(url), to: "out.webm")
        #expect(try bench.probe(output, "stream=codec_name,channels", of: "a") == ["opus", "6"])
        #expect(bench.hasNote("WebM cannot hold it"))
    }

    @Test func musicOfMixedRatesLoopsAndFadesOut() throws {
        let loud = try bench.make("loud.wav", "-f lavfi -i sine=d=1:r=22050,volume=4")
        let soft = try bench.make("soft.mp3", "-f lavfi -i sine=d=0.5:r=44100 -ac 2")
        #expect(try abs(SoundFile.duration(of: loud) - 1) < 0.001 && abs(SoundFile.duration(of: soft) - 0.5) < 0.06)
        #expect(try SoundFile.sound(of: soft) == Track.Sound(channels: 2, sampleRate: 44100))
        var track = try bench.slideshow([bench.make("a.png", "\(VideoBench.counting) -frames:v 1")])
        (track.clips[0].span, track.music) = (.seconds(4), Track.Music(files: [loud, soft], fadeOut: 0.5))
        track.music?.start = 0.5
        let peaks = try bench.loudness(of: bench.render(track))
        #expect(abs(peaks.count - 400) <= 3)
        #expect([40, 110, 190, 260, 340].allSatisfy { peaks[$0] > 0.3 })
        #expect([60, 90, 210, 240].allSatisfy { (0.05...0.15).contains(peaks[$0]) })
        #expect(peaks[397] < 0.01)
    }

    @Test func musicGivesWayToAVideosOwnSound() throws {
        let photo = try bench.make("a.png", "\(VideoBench.counting) -frames:v 1")
        let video = try bench.make(
            "a.mp4", "\(VideoBench.counting) \(VideoBench.tone),volume=4:enable=gt(t\\,2),volume=0:enable=lt(t\\,2)")
        var track = try bench.slideshow([photo, video])
        track.music = Track.Music(files: [try bench.make("a.wav", VideoBench.tone)], fadeOut: 0)
        let peaks = try bench.loudness(of: bench.render(track))
        #expect(abs(peaks[300] / peaks[100] - 0.2) < 0.05)
        #expect(peaks[450] > 3 * peaks[100])
    }

    @Test func aFileWithNoSoundIsNoMusic() throws {
        let url = try bench.make("a.mp4", VideoBench.counting)
        #expect(
            refusal { try SoundFile.duration(of: url) }?.description.contains("no sound")
                == true)
    }
}
