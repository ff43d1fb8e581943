import Foundation
import RostrumExport
import RostrumMedia
import Testing

@Suite struct VideoFaultTests {
    private let bench: VideoBench

    init() throws { bench = try VideoBench() }

    @Test func whatIsNoVideoIsNamedForWhatItIs() throws {
        let scratch = bench.scratch
        try Data().write(to: scratch["empty.mp4"])
        try Data("Just some notes.\n".utf8).write(to: scratch["notes.mp4"])
        mkfifo(scratch["pipe.mp4"].path, 0o600)
        let photo = try bench.make("a.jpg", "\(VideoBench.counting) -frames:v 1")
        let cases: [(URL, String)] = [
            (scratch["missing.mp4"], "no such file"), (scratch["empty.mp4"], "empty"), (scratch.url, "folder"),
            (scratch["notes.mp4"], "not a video"), (scratch["pipe.mp4"], "pipe"), (photo, "slideshow"),
            (try bench.make("a.gif", "\(VideoBench.counting) -frames:v 1"), "slideshow"),
            (try bench.make("a.mp3", "\(VideoBench.tone) -i \(photo.path) -map 0 -map 1"), "sound but no video"),
        ]
        for (url, words) in cases {
            let error = refusal { try bench.open(url) }
            #expect(error?.description.contains(words) == true && error?.file == url, "\(url): \(words)")
        }
    }

    @Test(arguments: [
        "ffconcat version 1.0\nfile other.ts\n",
        "#EXTM3U\n#EXT-X-TARGETDURATION:3\n#EXT-X-MEDIA-SEQUENCE:0\n#EXTINF:3,\nOTHER\n#EXT-X-ENDLIST\n",
    ])
    func aPlaylistLeadsToNoOtherFile(text: String) throws {
        let other = try bench.make("other.ts", VideoBench.counting)
        try Data(text.replacing("OTHER", with: other.path).utf8).write(to: bench.scratch["a.mp4"])
        let error = refusal { try bench.open(bench.scratch["a.mp4"]) }
        #expect(error?.kind == .unreadableInput && error?.description.contains("it is a playlist") == true)
    }

    @Test func awkwardNamesAreJustNames() throws {
        let url = bench.scratch["-x:y %d 映画.mp4"]
        try FileManager.default.moveItem(at: bench.make("a.mp4", "\(VideoBench.counting) -crf 1"), to: url)
        #expect(try bench.numbers(of: bench.render(bench.track(url), to: "a:b %d/c:d.mp4")) == Array(0..<90))
    }

    @Test func aVideoPastALimitIsRefusedOnOpening() throws {
        let url = try bench.make("a.webm", "\(VideoBench.counting) -deadline realtime")
        var (narrow, short, exact) = (Limits(), Limits(), Limits())
        (narrow.videoPixels, short.duration, exact.videoPixels, exact.duration) = (3000, 2, 64 * 48, 3)
        for limits in [narrow, short] {
            #expect(refusal { try VideoFile(url: url, limits: limits) }?.kind == .limitExceeded)
        }
        #expect(try VideoFile(url: url, limits: exact).source.frameCount == 90)
    }

    @Test(arguments: ["a.mp4", "a.mkv"])
    func aTruncatedVideoYieldsItsReadablePart(name: String) throws {
        let url = try bench.make(name, "-f lavfi -i testsrc2=s=64x48:r=30:d=3 \(VideoBench.tone) -movflags +faststart")
        let bytes = try Data(contentsOf: url)
        try bytes.prefix(bytes.count * 6 / 10).write(to: url)
        let count = try bench.frames(of: url).count
        #expect((20..<70).contains(count) && bench.hasNote("cut short"))
        #expect(try bench.times(of: bench.render(bench.track(url))).count == count)
    }

    @Test func aTrackThatOutrunsItsSourceIsRefused() throws {
        var track = try bench.track(bench.make("a.mp4", VideoBench.counting))
        (track.sources[0].frameCount, track.clips[0].span) = (200, .frames(0..<200))
        #expect(refusal { try bench.render(track) }?.kind == .invalidTrack)
        #expect(bench.scratch.contents == ["a.mp4"])
    }

    @Test(.enabled(if: FileManager.default.fileExists(atPath: "/dev/full")), arguments: ["out.mp4", "out.mkv"])
    func aFullDiskIsNamed(name: String) throws {
        let track = try bench.track(bench.make("a.mp4", "\(VideoBench.counting) \(VideoBench.tone)"))
        let file = try OutputFile(bench.scratch[name], overwrite: false, inputs: [])
        try FileManager.default.removeItem(at: file.temporaryURL)
        try FileManager.default.createSymbolicLink(atPath: file.temporaryURL.path, withDestinationPath: "/dev/full")
        let error = refusal { try VideoRenderer.write(track, to: file, options: VideoOptions(), job: bench.job) }
        #expect(error?.description.contains("free some space") == true)
    }

    @Test func aCancelledRenderStops() throws {
        let url = try bench.make("a.mp4", VideoBench.counting)
        let (file, job) = (try OutputFile(bench.scratch["out.mp4"], overwrite: false, inputs: []), bench.job)
        #expect(throws: CancellationError.self) {
            try VideoRenderer.write(redrawing: url, to: file, options: VideoOptions(), job: job) { index, _, _ in
                if index == 5 { job.cancel() }
                #expect(index < 20)
            }
        }
    }

    /// `ROSTRUM_DAMAGED_FILES` sets how many are tried.
    @Test func damagedFilesGiveAWholeFilmOrOneSentence() throws {
        let inputs = "-f lavfi -i testsrc2=s=64x48:r=12:d=1 -f lavfi -i sine=d=1:r=16000 -g 5"
        let originals = try [
            ("a.mp4", "-movflags +faststart"), ("a.mkv", "-c:a flac"), ("a.ts", "-c:v libx264 -c:a aac"), ("a.avi", ""),
            ("a.webm", "-deadline realtime"), ("a.mov", "-c:v libx265 -x265-params log-level=none -c:a pcm_s16le"),
        ].map { try Data(contentsOf: bench.make($0, "\(inputs) \($1)")) }
        let count = ProcessInfo.processInfo.environment["ROSTRUM_DAMAGED_FILES"].flatMap(Int.init) ?? 24
        var films = 0
        for seed in 0..<count {
            try damaged(originals[seed % originals.count], seed: seed).write(to: bench.scratch["damaged"])
            do {
                let track = try bench.track(bench.scratch["damaged"], size: PixelSize(width: 32, height: 24))
                try bench.open(bench.scratch["damaged"]).readSound(span: 0..<2, job: bench.job) { _ in }
                try track.validate()
                let output = try bench.render(track, to: seed % 5 == 0 ? "out.mkv" : "out.mp4")
                #expect(try bench.frames(of: output).count == track.sources[0].frameCount, "seed \(seed)")
                films += 1
            } catch let error as RostrumError {
                #expect(error.kind != .invalidTrack, "seed \(seed): \(error)")
            }
            #expect(!bench.scratch.contents.contains { $0.hasPrefix(".") })
        }
        #expect(films > count / 2)
    }

    private func damaged(_ original: Data, seed: Int) -> Data {
        var (bytes, random) = (original, SeededRandom(seed: seed))
        let place = Int.random(in: 1..<bytes.count, using: &random)
        let stretch = place..<min(bytes.count, place + Int.random(in: 1...400, using: &random))
        switch Int.random(in: 0..<5, using: &random) {
        case 0: bytes.removeSubrange(place...)
        case 1: bytes.resetBytes(in: stretch)
        case 2: bytes.removeSubrange(stretch)
        case let kind:
            let reach = kind == 3 ? min(1500, bytes.count) : bytes.count
            for _ in 0..<12 {
                bytes[Int.random(in: 0..<reach, using: &random)] = UInt8.random(in: 0...255, using: &random)
            }
        }
        return bytes
    }
}
