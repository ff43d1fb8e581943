import Foundation
import RostrumMedia
import RostrumPerception

/// The frame that best stands for a video.
struct Poster {
    /// Seconds from the video's first frame.
    let time: Double
    let frameSize: PixelSize
    /// The frame at its full size, without any black bars.
    let picture: Picture

    /// `engine` and `search` are called once the video has opened, so that a bad file starts no download. With a search,
    /// the frame is one that shows what is sought.
    init(of url: URL, engine: () throws -> any SaliencyEngine, search: () throws -> NameSearch? = { nil }, job: Job)
        throws
    {
        let video = try VideoFile(url: url, limits: job.limits)
        (time, frameSize) = (
            try Self.bestTime(in: video, engine: engine(), search: search(), job: job), video.source.size
        )
        var decoded: Picture?
        try video.pictures(at: [time], size: frameSize, job: job) { decoded = $1 }
        guard let frame = decoded else {
            throw RostrumError.reading(url, cause: "it has no frames", remedy: "give another video")
        }
        let inner = try Self.withoutBars(frame)
        picture = try Bitmap(frame).resized(to: inner.wholeSize, region: inner.inFractions(of: frameSize)).picture()
    }

    /// A window of ``picture``, in pixels of the whole frame.
    func inFrame(_ window: PixelRect) -> PixelRect {
        var moved = window
        moved.x += Double((frameSize.width - picture.size.width) / 2)
        moved.y += Double((frameSize.height - picture.size.height) / 2)
        return moved
    }

    /// The longer side at which frames are judged.
    static let judgingSide: Int = 640
    /// A search costs far more than judging, so then only one in this many of the candidates is taken.
    private static let searchStride: Int = 3

    /// The frames that are judged, evenly spread.
    static func candidates(among frameCount: Int) -> [Int] {
        let count = min(24, max(1, frameCount))
        return (0..<count).map { frameCount * (2 * $0 + 1) / (2 * count) }
    }

    static func judge(_ picture: Picture, at time: Double, engine: any SaliencyEngine) throws -> PosterFrame {
        let look = try engine.look(at: picture.resized(to: engine.inputSize(for: picture.size)))
        let portrait = try CaptureQuality.of(look.faces, in: picture)
        return PosterFrame(time: time, picture: picture, look: look, portrait: portrait)
    }

    private static func bestTime(in video: VideoFile, engine: any SaliencyEngine, search: NameSearch?, job: Job) throws
        -> Double
    {
        var source = video.source
        if source.frameCount == 0 { source.setFrameTimes(try video.frameTimes(job: job)) }
        let frames = Self.candidates(among: source.frameCount)
        let times = stride(from: 0, to: frames.count, by: search == nil ? 1 : searchStride).map {
            source.time(ofFrame: frames[$0])
        }
        var candidates: [(frame: PosterFrame, match: Double)] = []
        try video.pictures(at: times, size: source.size.fitting(longSide: judgingSide), job: job) { index, picture in
            try job.checkpoint()
            job.report(.analysing, Double(index) / Double(times.count))
            let match = try search?.matches(in: Photo(.picture(picture), limits: job.limits))[0].first?.confidence ?? 0
            candidates.append((try judge(picture, at: times[index], engine: engine), match))
        }
        let least = min(Detection.sureConfidence, candidates.map(\.match).max() ?? 0)
        return PosterFrame.best(of: candidates.filter { $0.match >= least }.map(\.frame))?.time ?? 0
    }

    /// Black margins are bars when they match on both sides and end in a straight edge.
    private static func withoutBars(_ frame: Picture) throws -> PixelRect {
        let small = frame.resized(to: Surface.measuringSize(for: frame.size))
        let surface = try Surface(small)
        func inset(_ before: Double, _ after: Double, isStraight: Bool, length: Double) -> Double {
            let bar = Bars.width(before: before, after: after)
            guard isStraight, bar > 0 else { return 0 }
            // The edge is known only to the pixel at which it was measured.
            return (bar * length + frame.size.bounds.width / small.size.bounds.width).rounded()
        }
        let (lit, whole) = (surface.lit, frame.size.bounds)
        let x = inset(lit.x, 1 - lit.maxX, isStraight: surface.hasSideEdges, length: whole.width)
        let y = inset(lit.y, 1 - lit.maxY, isStraight: surface.hasTopAndBottomEdges, length: whole.height)
        let inner = PixelRect(minX: x, minY: y, maxX: whole.width - x, maxY: whole.height - y)
        return inner.area > 0 ? inner : whole
    }
}
