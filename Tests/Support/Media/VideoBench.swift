import Foundation
import RostrumExport
import RostrumMedia
import Testing

/// Makes tiny clips, renders tracks of them, and reads the results back with the `ffmpeg` command.
package struct VideoBench {
    package let scratch: Scratch
    package let job = Job(threads: 2)

    package init() throws { scratch = try Scratch() }

    /// Frame `n` has the luma `20 + 2n`.
    package static let counting = "-f lavfi -i color=s=64x48:r=30:d=3,geq=lum=20+2*N:cb=128:cr=128"
    package static let tone = "-f lavfi -i sine=d=3:r=48000"

    /// A flash and a beep that start together at each multiple of `period` seconds.
    package static func clapper(seconds: Int, period: Int, rate: String = "30", sampleRate: Int = 48000) -> String {
        "-f lavfi -i color=s=16x16:r=\(rate):d=\(seconds),drawbox=c=white:t=fill:enable='lt(mod(t+0.001,\(period)),0.2)' "
            + "-f lavfi -i sine=f=1000:r=\(sampleRate):d=\(seconds):samples_per_frame=\(sampleRate / 100),"
            + "volume=0:enable='gte(mod(t+0.001,\(period)),0.2)'"
    }

    package func make(_ name: String, _ arguments: String) throws -> URL { try scratch.make(name, ffmpeg: arguments) }

    package func open(_ url: URL) throws -> VideoFile { try VideoFile(url: url, limits: job.limits) }

    package func frames(of url: URL, span: Range<Double> = .allTime) throws -> [any Frame] {
        var frames: [any Frame] = []
        try open(url).read(span: span, job: job) { frames.append($0) }
        return frames
    }

    package func source(_ url: URL) throws -> Track.Source {
        if PhotoReader.isPhoto(url) {
            return Track.Source(
                id: url.lastPathComponent, url: url, size: try PhotoReader.info(at: url, limits: job.limits).size)
        }
        let video = try open(url)
        var source = video.source
        source.setFrameTimes(try video.frameTimes(job: job))
        return source
    }

    /// A track that shows spans of a video, by default all of it, through a window that by default is all of it too.
    package func track(_ url: URL, spans: [Range<Int>]? = nil, size: PixelSize? = nil, window: PixelRect? = nil) throws
        -> Track
    {
        let source = try source(url)
        let size = size ?? source.size.roundedUpToEven
        let window = Track.Window(place: size.bounds, keyframes: [.init(time: 0, rect: window ?? source.size.bounds)])
        let clips = (spans ?? [0..<source.frameCount]).map {
            Track.Clip(source: source.id, span: .frames($0), windows: [window])
        }
        return Track(size: size, sources: [source], clips: clips)
    }

    /// A slideshow at 10 frames a second that shows each file whole: a photo for two seconds, a video to its end.
    package func slideshow(_ urls: [URL], size: PixelSize = PixelSize(width: 64, height: 48)) throws -> Track {
        let sources = try urls.map(source)
        let clips = sources.map { source in
            Track.Clip(
                source: source.id, span: source.isStill ? .seconds(2) : .frames(0..<source.frameCount),
                windows: [Track.Window(place: size.bounds, keyframes: [.init(time: 0, rect: source.size.bounds)])])
        }
        return Track(size: size, frameRate: FrameRate(10), sources: sources, clips: clips)
    }

    /// Renders nearly without loss, unless `adjust` says otherwise.
    package func render(_ track: Track, to name: String = "out.mp4", adjust: (inout VideoOptions) -> Void = { _ in })
        throws
        -> URL
    {
        var options = VideoOptions()
        (options.crf, options.preset) = (1, "superfast")
        adjust(&options)
        let file = try OutputFile(scratch[name], overwrite: true, inputs: track.inputs)
        try VideoRenderer.write(track, to: file, options: options, job: job)
        try file.commit()
        return file.url
    }

    package func hasNote(_ words: String) -> Bool { job.notes.contains { $0.contains(words) } }

    /// The values that `ffprobe` gives for `entries`, in its own order.
    package func probe(_ url: URL, _ entries: String, of streams: String? = "v:0") throws -> [String] {
        let selection = streams.map { ["-select_streams", $0] } ?? []
        let command = [
            "ffprobe", "-v", "error", "-show_data_hash", "crc32", "-of", "default=nw=1:nk=1", "-show_entries", entries,
        ]
        return String(decoding: try Tool.output(of: command + selection + [url.path]), as: UTF8.self)
            .split(separator: "\n").map(String.init)
    }

    package func times(of url: URL) throws -> [Double] {
        try probe(url, "packet=pts_time").compactMap(Double.init).sorted()
    }

    package func decode(_ url: URL, _ arguments: String) throws -> Data {
        try Tool.output(
            of: ["ffmpeg", "-v", "error", "-i", url.path] + arguments.split(separator: " ").map(String.init) + ["-"])
    }

    /// Each frame's luma samples, as they are stored.
    package func lumas(of url: URL, size: PixelSize) throws -> [[UInt8]] {
        let bytes = [UInt8](try decode(url, "-vf extractplanes=y -fps_mode passthrough -f rawvideo"))
        return stride(from: 0, to: bytes.count, by: size.area).map { Array(bytes[$0..<$0 + size.area]) }
    }

    /// The number of each frame of a film that was cut from ``counting``.
    package func numbers(of url: URL) throws -> [Int] {
        try lumas(of: url, size: PixelSize(width: 64, height: 48)).map { Int((Double($0[1500]) / 2 - 10).rounded()) }
    }

    /// The colour at a point of each frame, in fractions of the picture.
    package func colours(of url: URL, x: Double = 0.5, y: Double = 0.5) throws -> [[Int]] {
        let filter = "scale=flags=accurate_rnd+full_chroma_int,format=rgb24,crop=1:1:iw*\(x):ih*\(y)"
        let bytes = try decode(url, "-vf \(filter) -fps_mode passthrough -f rawvideo").map(Int.init)
        return stride(from: 0, to: bytes.count, by: 3).map { Array(bytes[$0..<$0 + 3]) }
    }

    /// The peak of the sound in each hundredth of a second from the file's time 0.
    package func loudness(of url: URL, track: Int = 0) throws -> [Double] {
        let data = try decode(
            url, "-copyts -map 0:a:\(track) -af aresample=4000:async=1:min_hard_comp=0.01:first_pts=0 -ac 1 -f s16le")
        return data.withUnsafeBytes { bytes in
            let samples = bytes.bindMemory(to: Int16.self)
            var peaks = [Double](repeating: 0, count: samples.count / 40)
            var index = 0
            while index < 40 * peaks.count {
                let level = abs(Double(samples[index])) / 32768
                if level > peaks[index / 40] { peaks[index / 40] = level }
                index += 1
            }
            return peaks
        }
    }

    /// Checks that each flash of a film cut from ``clapper`` has its beep within a thirtieth of a second.
    package func expectInStep(_ url: URL, flashes count: Int, sourceLocation: SourceLocation = #_sourceLocation) throws
    {
        func onsets(_ isOn: [Bool]) -> [Int] { isOn.indices.filter { isOn[$0] && ($0 == 0 || !isOn[$0 - 1]) } }
        let shown = try times(of: url).filter { $0 >= 0 }
        let flashes = onsets(try lumas(of: url, size: PixelSize(width: 16, height: 16)).map { $0[100] > 128 }).map {
            shown[$0]
        }
        let beeps = onsets(try loudness(of: url).map { $0 > 0.04 }).map { Double($0) / 100 }
        #expect(flashes.count == count && beeps.count == count, "\(flashes) \(beeps)", sourceLocation: sourceLocation)
        for (flash, beep) in zip(flashes, beeps) { #expect(abs(flash - beep) < 0.034, sourceLocation: sourceLocation) }
    }

    /// The largest difference in any channel.
    package static func distance(_ first: [Int], _ second: [Int]) -> Int {
        zip(first, second).map { abs($0 - $1) }.max() ?? .max
    }

    /// The colour at a point of a picture, in fractions of it.
    package static func colour(of picture: Picture, x: Double = 0.5, y: Double = 0.5) -> [Int] {
        let (column, row) = (Int(x * Double(picture.size.width)), Int(y * Double(picture.size.height)))
        return picture.rgba[(4 * (row * picture.size.width + column))...].prefix(3).map(Int.init)
    }
}
