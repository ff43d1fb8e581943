import Foundation
import RostrumMedia
import Testing

/// Sound that players accept, with all of it heard.
@Suite struct VideoChannelTests {
    private let bench: VideoBench
    private let picture = "-f lavfi -i color=s=16x16:r=10:d=0.5"

    init() throws { bench = try VideoBench() }

    /// The amplitude of each pitch in a track that is mixed down to one channel.
    private func amplitudes(of pitches: [Int], in url: URL, track: Int = 0) throws -> [Double] {
        let data = try bench.decode(url, "-map 0:a:\(track) -ss 0.1 -t 0.2 -ac 1 -ar 8000 -f s16le")
        let samples = data.withUnsafeBytes { $0.bindMemory(to: Int16.self).map { Double($0) / 32768 } }
        return pitches.map { pitch in
            let angles = samples.indices.map { 2 * Double.pi * Double(pitch * $0) / 8000 }
            return 2 * hypot(samples.dot(angles.map(sin)), samples.dot(angles.map(cos))) / Double(samples.count)
        }
    }

    @Test(arguments: [
        ("libopus", "mp4", "aac"), ("libvorbis", "mp4", "aac"), ("pcm_s16le", "mp4", "aac"), ("mp2", "mp4", "aac"),
        ("flac", "mov", "aac"), ("pcm_s16le", "mov", "pcm_s16le"), ("libopus", "mkv", "opus"), ("wmav2", "mkv", "aac"),
    ])
    func soundIsCopiedOnlyWherePlayersTakeIt(codec: String, ending: String, wanted: String) throws {
        let url = try bench.make("a.mkv", "\(picture) -f lavfi -i sine=500:d=0.5:r=48000 -ac 2 -c:a \(codec)")
        let output = try bench.render(bench.track(url), to: "out.\(ending)")
        #expect(try bench.probe(output, "stream=codec_name", of: "a") == [wanted])
        #expect(try amplitudes(of: [500], in: output)[0] > 0.06)
    }

    /// Matroska holds no layout for PCM, and QuickTime does.
    @Test(arguments: [(3, "a.mkv", ""), (6, "a.mkv", ""), (10, "a.mkv", ""), (12, "a.mkv", ""), (4, "a.mov", ":c=3.1")])
    func everySeparateChannelIsHeardAndKept(count: Int, name: String, layout: String) throws {
        let pitches = (0..<count).map { 400 + 200 * $0 }
        let tones = pitches.map { "0.1*sin(2*PI*\($0)*t)" }.joined(separator: "|")
        let url = try bench.make(name, "\(picture) -f lavfi -i aevalsrc=\(tones):d=0.5:s=16000\(layout) -c:a pcm_s16le")
        let output = try bench.render(bench.track(url))
        #expect(try amplitudes(of: pitches, in: output).allSatisfy { $0 > 0.03 })
        for pair in 0..<(count + 1) / 2 {
            let heard = try amplitudes(of: pitches, in: output, track: pair + 1).map { $0 > 0.02 }
            #expect(heard == pitches.indices.map { $0 / 2 == pair })
        }
    }

    @Test(arguments: [("-ac 6 -ar 48000", "6"), ("-ac 2 -ar 44100", "2")])
    func soundThatChangesOnTheWayIsAllHeard(second: String, channels: String) throws {
        let parts = try ["-ac 2 -ar 48000", second].map {
            try Data(
                contentsOf: bench.make(
                    "part.ts", "\(VideoBench.clapper(seconds: 2, period: 1)) -c:v libx264 -c:a aac \($0)"))
        }
        try (parts[0] + parts[1]).write(to: bench.scratch["a.ts"])
        let output = try bench.render(bench.track(bench.scratch["a.ts"]))
        #expect(try bench.probe(output, "stream=channels", of: "a") == [channels])
        let peaks = try bench.loudness(of: output)
        #expect([10, 110, 210, 310].allSatisfy { peaks[$0] > 0.02 && peaks[$0 + 40] < 0.005 })
    }

    @Test func aTrackThatCannotBeDecodedIsLeftOutAndNamed() throws {
        let url = try bench.make(
            "a.mov", "\(picture) -f lavfi -i sine=500:d=0.5 -map 0 -map 1 -map 1 -c:a:0 pcm_alaw -c:a:1 aac")
        var bytes = try Data(contentsOf: url)
        bytes.replace(Data("alaw".utf8), with: Data("apac".utf8))
        try bytes.write(to: url)
        let output = try bench.render(bench.track(url))
        #expect(try bench.probe(output, "stream=codec_name", of: "a") == ["aac"])
        #expect(try amplitudes(of: [500], in: output)[0] > 0.1 && bench.hasNote("cannot be decoded"))
    }

    @Test func encodedSoundThatOutlastsThePictureIsKept() throws {
        let url = try bench.make("a.mkv", "\(picture) \(VideoBench.tone) -c:a flac")
        #expect(try bench.loudness(of: bench.render(bench.track(url)))[290] > 0.1)
    }

    @Test func musicThatStartsManyRoundsInIsInStep() throws {
        let music = try bench.make("a.wav", "-f lavfi -i sine=d=0.5:r=48000,apad=whole_dur=1")
        var track = try bench.slideshow([bench.make("a.png", "\(picture) -frames:v 1")])
        track.music = Track.Music(files: [music], fadeOut: 0)
        track.music?.start = 9_999_999.25
        let peaks = try bench.loudness(of: bench.render(track))
        #expect([20, 80, 120].allSatisfy { peaks[$0] > 0.05 } && [30, 70, 130].allSatisfy { peaks[$0] < 0.01 })
    }
}
