import Foundation
import Rostrum
import RostrumMedia
import Testing

/// Runs the command that rostrum prints for a script, on awkward but ordinary files.
@Suite struct FFmpegScriptTests {
    private let scratch: Scratch

    init() throws { scratch = try Scratch() }

    /// The whole of a video, at its own size, in shots with these frames. Every other one is inset on black.
    private func track(of url: URL, shots: [Range<Int>]) throws -> Track {
        let video = try VideoFile(url: url, limits: Limits())
        var source = video.source
        source.setFrameTimes(try video.frameTimes(job: Job()))
        let size = source.size.roundedUpToEven
        let clips = shots.enumerated().map { index, frames in
            let place = size.bounds.scaled(by: index.isMultiple(of: 2) ? 1 : 0.5)
            let window = Track.Window(place: place, keyframes: [Track.Keyframe(time: 0, rect: source.size.bounds)])
            var clip = Track.Clip(source: source.id, span: .frames(frames), windows: [window])
            clip.background = .plain(.black)
            return clip
        }
        return Track(size: size, sources: [source], clips: clips)
    }

    private func run(_ track: Track, as name: String = "out.mp4", without: String = "") throws {
        try track.json(relativeTo: scratch.url).write(to: scratch["t.json"])
        let said = try scratch.shell("rostrum render t.json -o a.ffmpeg --overwrite").errors
        let command = try #require(said.firstMatch(of: /Run it with: (ffmpeg .*) out.mp4/), "\(said)").1
        // FFmpeg drops the frames in a graph that it starts afresh, and the newer ones fill the gap only when asked.
        let kept = without.isEmpty ? command : command.replacing(without, with: "") + " -fps_mode cfr"
        let result = try scratch.shell("timeout 60 \(kept) -y -v error -nostdin -preset ultrafast \(name)")
        try #require(result.status == 0, "\(result.errors)")
    }

    private func frames(_ size: PixelSize) throws -> [[UInt8]] {
        let raw = ["-fps_mode", "passthrough", "-pix_fmt", "gray", "-f", "rawvideo", "-"]
        let bytes = [UInt8](try Tool.output(of: ["ffmpeg", "-v", "error", "-i", scratch["out.mp4"].path] + raw))
        return stride(from: 0, to: bytes.count, by: size.area).map { Array(bytes[$0..<$0 + size.area]) }
    }

    /// How many columns and rows of a frame hold something bright.
    private func extent(of frame: [UInt8], width: Int) -> (across: Int, down: Int) {
        let bright = frame.indices.filter { frame[$0] > 150 }
        return (Set(bright.map { $0 % width }).count, Set(bright.map { $0 / width }).count)
    }

    @Test func interlacedMotionIsNotCombedAndStillDetailStays() throws {
        let moving =
            "color=s=160x96:r=50:d=0.4,format=yuv420p,geq=lum=if(lt(Y\\,48)\\,235*eq(mod(Y\\,10)\\,5)\\,235*lt(abs(X-20-6*N)\\,10)):cb=128:cr=128"
        let url = try scratch.make(
            "a.mp4", ffmpeg: "-f lavfi -i \(moving),interlace=lowpass=0 -flags +ildct+ilme -crf 1")
        let track = try track(of: url, shots: [0..<10])
        try run(track)
        let all = try frames(track.size)
        try #require(all.count == 10)
        #expect(extent(of: Array(all[5][..<(160 * 40)]), width: 160).down == 4)
        #expect(extent(of: Array(all[5][(160 * 60)...]), width: 160).across <= 20)
    }

    @Test(arguments: [([0..<20], ""), ([0..<20], "-reinit_filter 0"), ([0..<4, 4..<7, 7..<20], "")])
    func aPictureThatChangesSizeKeepsItsShape(shots: [Range<Int>], without: String) throws {
        let square = "drawbox=(iw-32)/2:(ih-32)/2:32:32:white:fill -c:v libx264 -preset ultrafast"
        let parts = try [("160x96", 1), ("96x160", 2)].map { size, start in
            try Data(
                contentsOf: scratch.make(
                    "part.ts", ffmpeg: "-f lavfi -i color=s=\(size):r=10:d=1,\(square) -output_ts_offset \(start)"))
        }
        try (parts[0] + parts[1]).write(to: scratch["a.ts"])
        let track = try track(of: scratch["a.ts"], shots: shots)
        try run(track, without: without)
        let all = try frames(track.size)
        try #require(all.count == 20)
        let (across, down) = extent(of: all[15], width: 160)
        #expect((18...20).contains(across) && (18...20).contains(down))
    }

    @Test func anOddSizeAndTenBitsAreKept() throws {
        let url = try scratch.make(
            "a.mkv", ffmpeg: "-f lavfi -i testsrc=s=161x97:r=10:d=1 -pix_fmt yuv420p10le -c:v ffv1")
        var track = try track(of: url, shots: [0..<5, 5..<10])
        track.clips[1].background = .blur
        try run(track)
        #expect(try frames(track.size).count == 10)
        #expect(try VideoTraits(of: VideoFile(url: scratch["out.mp4"], limits: Limits()), job: Job()).isDeep)
    }

    @Test(arguments: ["a.png", "a.mov"]) func blackInkOnTransparencyShows(name: String) throws {
        let ink = #"color=s=160x96:r=10:d=1,format=rgba,geq=r=0:g=0:b=0:a=255*lt(X\,40)"#
        let isStill = name == "a.png"
        let url = try scratch.make(name, ffmpeg: "-f lavfi -i \(ink) -c:v png -frames:v \(isStill ? 1 : 10)")
        let size = PixelSize(width: 160, height: 96)
        let window = Track.Window(place: size.bounds, keyframes: [Track.Keyframe(time: 0, rect: size.bounds)])
        let slide = Track(
            size: size, frameRate: FrameRate(10), sources: [Track.Source(id: "a", url: url, size: size)],
            clips: [Track.Clip(source: "a", span: .seconds(1), windows: [window])])
        let film = isStill ? slide : try track(of: url, shots: [0..<10])
        var blurred = film
        blurred.clips[0].background = .blur
        try run(blurred)
        let all = try frames(size)
        try #require(all.count == 10)
        #expect((118...122).contains(extent(of: all[5], width: 160).across))
        #expect(try EditorFixtures.export(blurred, to: scratch["a.mlt"]).text.lowercased().contains("ffffff"))
    }

    @Test func noLocationIsCopied() throws {
        try Data("1\n00:00:00,000 --> 00:00:01,000\nGPS (8.5417, 47.3769)\n\n".utf8).write(to: scratch["a.srt"])
        let url = try scratch.make(
            "it's.mkv",
            ffmpeg:
                "-f lavfi -i color=s=160x96:r=10:d=1 -i \(scratch["a.srt"].path) -metadata location=+47.3769+008.5417/")
        try run(track(of: url, shots: [0..<10]), as: "out.mkv")
        #expect(try Data(contentsOf: url).range(of: Data("47.3769".utf8)) != nil)
        #expect(try Data(contentsOf: scratch["out.mkv"]).range(of: Data("47.3769".utf8)) == nil)
    }

    /// A flash and a beep come together, one second into a file whose picture or sound starts late.
    @Test(arguments: [0.0, 0.4], [0..<12, 2..<12]) func soundStaysInStep(pictureStart: Double, shot: Range<Int>) throws
    {
        let soundStart = 0.4 - pictureStart
        let picture = "color=s=160x96:r=10:d=1.2,drawbox=c=white:t=fill:enable=gte(t\\,\(0.95 - pictureStart))"
        let sound = "aevalsrc=0.5*sin(3000*t)*gte(t\\,\(1 - soundStart)):d=1.3"
        let url = try scratch.make(
            "a.mkv",
            ffmpeg:
                "-itsoffset \(pictureStart) -f lavfi -i \(picture) -itsoffset \(soundStart) -f lavfi -i \(sound) -c:a pcm_s16le"
        )
        try run(track(of: url, shots: [shot]))
        let found = try scratch.shell(
            "ffmpeg -nostdin -i out.mp4 -vf blackdetect=d=0.1 -af silencedetect=d=0.1 -f null -"
        ).errors
        let flash = try #require(found.firstMatch(of: /black_end:([0-9.]+)/).flatMap { Double($0.1) })
        let beep = try #require(found.firstMatch(of: /silence_end: ([0-9.]+)/).flatMap { Double($0.1) })
        #expect(abs(flash - beep) < 0.05, "\(flash) and \(beep)")
    }

    @Test func musicThatEndsInDamageDoesNotEndTheFilm() throws {
        var track = try EditorFixtures.slideshow(in: scratch)
        let tune = try scratch.make("tune.mp3", ffmpeg: "-f lavfi -i sine=d=0.7:r=48000 -write_xing 0")
        try (Data(contentsOf: tune) + [0xFF]).write(to: tune)
        try #require(try SoundFile.isDamaged(tune, job: Job()))
        track.music?.files = [tune]
        for _ in 1...2 { try run(track) }
        #expect(try frames(track.size).count == 26)
        #expect(try FileManager.default.contentsOfDirectory(atPath: scratch["media"].path) == ["tune.wav"])
    }
}
