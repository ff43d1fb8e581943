import Foundation
import Rostrum
import RostrumExport
import Synchronization
import Testing

/// A folder with small sources, tracks over them, and their review page.
struct ReviewFixture {
    let scratch: Scratch
    var page: URL { scratch["review.html"] }

    static let size = PixelSize(width: 320, height: 180)
    static let portrait = PixelSize(width: 90, height: 160)

    init() throws { scratch = try Scratch() }

    /// Thirty frames at 10 a second, each 7 levels of luma brighter than the last along its top, over a test pattern.
    func video(_ name: String = "clip.mp4", encoding: String = "-c:v libx264 -preset ultrafast") throws -> Track.Source
    {
        let counter = "color=s=16x16:r=10:d=3,geq=lum=20+7*N:cb=128:cr=128,scale=320:40[top]"
        let graph = "\(counter);testsrc2=s=320x140:r=10:d=3[rest];[top][rest]vstack,setsar=1"
        let url = try scratch.make(name, ffmpeg: "-filter_complex \(graph) -pix_fmt yuv420p \(encoding)")
        return Track.Source(id: "clip", url: url, size: Self.size, frameRate: FrameRate(10), frameCount: 30)
    }

    func photo(_ name: String, colour: String) throws -> Track.Source {
        let url = try scratch.make(name, ffmpeg: "-f lavfi -i color=\(colour):s=320x180,format=rgb24 -frames:v 1")
        return Track.Source(id: name, url: url, size: Self.size)
    }

    /// A full-height portrait window that passes through each left edge at its time.
    static func window(_ path: KeyValuePairs<Double, Double>) -> Track.Window {
        let keys = path.map { time, x in
            Track.Keyframe(time: time, rect: PixelRect(x: x, y: 0, width: 101.25, height: 180), interpolation: .smooth)
        }
        return Track.Window(place: portrait.bounds, keyframes: keys)
    }

    /// Three shots of a second each: a pan, an unsure hold, and a move through four keys.
    static func threeShots(of source: Track.Source) -> Track {
        let windows = [window([0: 10, 0.9: 90]), window([0: 60]), window([0: 0, 0.2: 30, 0.6: 150, 0.9: 200])]
        var clips = windows.enumerated().map { index, window in
            Track.Clip(source: source.id, span: .frames(10 * index..<10 * index + 10), windows: [window])
        }
        (clips[1].confidence, clips[1].reason) = (0.3, "two subjects")
        return Track(size: portrait, sources: [source], clips: clips)
    }

    /// A red and a blue photo of two seconds each, which fade in, dissolve for a second and fade out.
    func slideshow() throws -> Track {
        let sources = [try photo("red.png", colour: "0xC80000"), try photo("blue.png", colour: "0x0000C8")]
        var clips = sources.map {
            Track.Clip(source: $0.id, span: .seconds(2), windows: [Self.window([0: 0, 2: 200])])
        }
        (clips[0].fadeIn, clips[1].dissolve, clips[1].fadeOut) = (0.4, 1, 0.4)
        return Track(size: Self.portrait, frameRate: FrameRate(10), sources: sources, clips: clips)
    }

    @discardableResult
    func write(_ track: Track, heat: [HeatSample] = [], scenes: [ReviewScene] = [], overwrite: Bool = false) throws
        -> [String]
    {
        let (file, job) = (try OutputFile(page, overwrite: true, inputs: []), Job())
        try ReviewPage.write(track, heat: heat, scenes: scenes, to: file, overwrite: overwrite, job: job)
        try file.commit()
        return job.notes
    }

    /// Saves from the page and reads the file as `render` would.
    func saved(from browser: ReviewBrowser) throws -> Track {
        try browser.save()
        defer { try? FileManager.default.removeItem(at: scratch["review.edited.json"]) }
        return try Track(contentsOf: scratch["review.edited.json"])
    }

    /// One browser serves every test, since it takes longer to start than they take to run. It ends with the process.
    private static let shared = Mutex<ReviewBrowser?>(nil)

    /// Opens the page for `body`, and expects that the page reports no error meanwhile.
    func browse(expectingErrors: Bool = false, _ body: (ReviewBrowser) throws -> Void) throws {
        try Self.shared.withLock { shared in
            if shared == nil { shared = try ReviewBrowser() }
            guard let browser = shared else { return }
            let known = browser.errors.count
            try browser.open(page)
            try body(browser)
            #expect(expectingErrors || browser.errors.dropFirst(known).isEmpty, "\(browser.errors)")
        }
    }
}

extension ReviewBrowser {
    /// The number of the frame of ``ReviewFixture/video(_:encoding:)`` that the result shows, once it has arrived.
    func shownFrame() throws -> Int {
        try wait(until: "review.library.picture(review.state.layer, review.state.timeline)")
        let luma: Double = Double(try colour(of: "#result-canvas", down: 0.1)[1]) * 219 / 255 + 16
        return Int(((luma - 20) / 7).rounded())
    }

    /// Clicks the source at a point in its pixels.
    func clickSource(x: Double, y: Double) throws {
        let frame = try box(of: "#source-frame")
        let scale: Double = frame[2] / Double(ReviewFixture.size.width)
        try drag(x: frame[0] + x * scale, y: frame[1] + y * scale, across: 0)
    }

    /// How far down the timeline its rows lie.
    enum Row: Double {
        case ruler = 12
        case shots = 60
        case texts = 96
        case keys = 120
    }

    /// Drags along a row of the timeline of a three-second film, or without `end` clicks there.
    func dragTimeline(_ row: Row, from start: Double, to end: Double? = nil, holdingControl: Bool = false) throws {
        let line = try box(of: "#timeline")
        let second: Double = (line[2] - 16) / 3
        try drag(
            x: line[0] + 8 + start * second, y: line[1] + row.rawValue, across: ((end ?? start) - start) * second,
            holdingControl: holdingControl)
    }

    /// The result at a frame, once it has arrived.
    func result(at frame: Int) throws -> Picture {
        try seek(frame)
        try wait(until: "byId('result-frame').ariaBusy === 'false'")
        let box = try box(of: "#result-canvas")
        return try screenshot(x: box[0], y: box[1], width: box[2], height: box[3])
    }

    func seek(_ frame: Int) throws {
        let _: Bool = try value("review.state.seek(\(frame)) ?? true")
    }
}
