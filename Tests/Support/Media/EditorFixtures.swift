import Foundation
import Rostrum
import RostrumExport

/// Tracks for the editors' tests, and short ways to export them.
package enum EditorFixtures {
    package static let ntsc = FrameRate(30000, 1001)
    package static let portrait = PixelSize(width: 90, height: 160)
    package static let extensions = ["fcpxml", "xml", "otio", "mlt", "jsx", "ffmpeg", "css"]
    package static let hostileName = #"a b&c'd"e<f>%d%20;[x],é*:\.mov"#
    package static let python = Tool.root.appendingPathComponent(".build/tools/bin/python").path

    /// A window whose keys are each a time, x, y and width.
    package static func window(_ place: PixelRect, _ keys: [[Double]], _ interpolation: Track.Interpolation = .linear)
        -> Track.Window
    {
        let frames = keys.map { key in
            let rect = PixelRect(x: key[1], y: key[2], width: key[3], height: key[3] / place.aspect)
            return Track.Keyframe(time: key[0], rect: rect, interpolation: interpolation)
        }
        return Track.Window(place: place, keyframes: frames)
    }

    /// A description of a 320×180 video.
    package static func source(_ url: URL = URL(fileURLWithPath: "/footage/talk.mov"), frames: Int = 30) -> Track.Source
    {
        var source = Track.Source(
            id: "v", url: url, size: PixelSize(width: 320, height: 180), frameRate: ntsc, frameCount: frames)
        source.sound = [Track.Sound(channels: 2, sampleRate: 48000)]
        return source
    }

    /// One shot of a whole video.
    package static func shot(frames: Int, _ keys: [[Double]], _ interpolation: Track.Interpolation = .linear) -> Track {
        let clip = Track.Clip(
            source: "v", span: .frames(0..<frames), windows: [window(portrait.bounds, keys, interpolation)])
        return Track(size: portrait, sources: [source(frames: frames)], clips: [clip])
    }

    /// A pan, a cut, and an eased zoom that leaves the centre line. It skips the video's first frames.
    package static func panCutZoom(_ source: Track.Source = source(), from first: Int = 4) -> Track {
        let pan = window(portrait.bounds, [[0, 70, 0, 101.25], [0.4, 135, 0, 101.25]])
        let zoom = window(portrait.bounds, [[0, 100, 0, 101.25], [0.4, 150, 45, 54]], .easeInOut)
        let clips = [
            Track.Clip(source: "v", span: .frames(first..<16), windows: [pan]),
            Track.Clip(source: "v", span: .frames(16..<30), windows: [zoom]),
        ]
        return Track(size: portrait, sources: [source], clips: clips)
    }

    /// A crop, a split with a moving window, a fit on a blurred background and a fit on a colour.
    package static func layouts(_ source: Track.Source = source()) -> Track {
        let top = window(PixelRect(x: 0, y: 0, width: 90, height: 80), [[0, 10, 0, 180], [0.2, 40, 20, 135]])
        let bottom = window(PixelRect(x: 0, y: 80, width: 90, height: 80), [[0, 170, 50, 135]])
        let fit = window(PixelRect(x: 0, y: 50, width: 90, height: 60), [[0, 25, 0, 270]])
        let windows = [[window(portrait.bounds, [[0, 40, 0, 101.25]])], [top, bottom], [fit], [fit]]
        let spans = [0..<6, 6..<16, 16..<22, 22..<30]
        var clips = zip(spans, windows).map { Track.Clip(source: "v", span: .frames($0), windows: $1) }
        clips[3].background = .plain(Colour(red: 32, green: 96, blue: 192))
        return Track(size: portrait, sources: [source], clips: clips)
    }

    /// A stack of three, a stack of four under a band, a face cam and a band around a fit, and a crop under an inset.
    package static func manyWindows(_ source: Track.Source = source()) -> Track {
        func strip(_ top: Double, _ height: Double, _ keys: [Double]...) -> Track.Window {
            window(PixelRect(x: 0, y: top, width: 90, height: height), keys)
        }
        let band = strip(126, 14, [0, 25, 130, 270])
        let windows = [
            [
                strip(0, 54, [0, 0, 0, 100]), strip(54, 52, [0, 200, 100, 90], [0.2, 150, 80, 120]),
                strip(106, 54, [0, 210, 10, 100]),
            ],
            [[0, 0], [220, 120], [220, 0], [0, 120]].enumerated().map { index, corner in
                strip(40 * Double(index), 40, [0, corner[0], corner[1], 90])
            } + [band],
            [strip(0, 50, [0, 220, 10, 90]), strip(50, 60, [0, 25, 0, 270]), band],
            [
                strip(0, 160, [0, 200, 0, 101.25]),
                window(PixelRect(x: 40, y: 10, width: 40, height: 40), [[0, 5, 120, 50]]), band,
            ],
        ]
        let clips = zip([0..<8, 8..<16, 16..<22, 22..<30], windows).map {
            Track.Clip(source: source.id, span: .frames($0), windows: $1)
        }
        return Track(size: portrait, sources: [source], clips: clips)
    }

    /// Three photos at 10 frames a second with dissolves, fades, a fit, and looped music: 26 frames in all.
    package static func slideshow(in scratch: Scratch) throws -> Track {
        let size = PixelSize(width: 160, height: 90)
        let wide = try scratch.make("wide.png", ffmpeg: "-f lavfi -i \(gradient("200x150")) -frames:v 1")
        let odd = scratch[hostileName + ".png"]
        try FileManager.default.moveItem(at: wide, to: odd)
        let tall = try scratch.make("tall.jpg", ffmpeg: "-f lavfi -i \(gradient("150x200")),negate -frames:v 1")
        let sources = [
            Track.Source(id: "wide", url: odd, size: PixelSize(width: 200, height: 150)),
            Track.Source(id: "tall", url: tall, size: PixelSize(width: 150, height: 200)),
        ]
        let windows = [
            window(size.bounds, [[0, 20, 20, 160], [1.2, 30, 30, 140]], .glide),
            window(PixelRect(x: 50, y: 0, width: 60, height: 90), [[0, 10, 0, 130]]),
            window(size.bounds, [[0, 0, 30, 200]]),
        ]
        var clips = zip(["wide", "tall", "wide"], windows).map {
            Track.Clip(source: $0, span: .seconds(1.2), windows: [$1])
        }
        (clips[0].fadeIn, clips[1].dissolve, clips[2].dissolve, clips[2].fadeOut) = (0.4, 0.5, 0.5, 0.4)
        let music = Track.Music(
            files: [try scratch.make("tune.wav", ffmpeg: "-f lavfi -i sine=d=1:r=48000 -ac 2")], fadeOut: 1)
        return Track(size: size, frameRate: FrameRate(10), sources: sources, clips: clips, music: music)
    }

    /// A smooth picture whose colour tells where in it one is.
    package static func gradient(_ size: String) -> String {
        "color=s=\(size):r=30000/1001,format=gbrp,geq=r=255*X/W:g=255*Y/H:b=128+100*sin(X/25)"
    }

    /// The video that ``source(_:frames:)`` describes, under a hostile name.
    package static func video(_ picture: String, in scratch: Scratch) throws -> Track.Source {
        let encoding = "-vf scale=out_color_matrix=bt709 -colorspace bt709 -pix_fmt yuv420p -preset ultrafast -crf 8"
        let made = try scratch.make(
            "made.mov", ffmpeg: "-f lavfi -i \(picture) -f lavfi -i sine=r=48000 -t 1.001 -ac 2 \(encoding)")
        try FileManager.default.moveItem(at: made, to: scratch[hostileName])
        return source(scratch[hostileName])
    }

    /// Exports without looking for the track's videos.
    @discardableResult
    package static func export(_ track: Track, to url: URL, _ adjust: (inout EditorOptions) -> Void = { _ in }) throws
        -> (
            text: String, notes: [String]
        )
    {
        var options = EditorOptions()
        adjust(&options)
        try track.validate()
        let (file, job) = (try OutputFile(url, overwrite: true, inputs: []), Job())
        try EditorExport.write(track, to: file, options: options, job: job)
        try file.commit()
        return (try String(contentsOf: url, encoding: .utf8), job.notes)
    }
}
