import Foundation
import RostrumMedia

/// Finds the source pictures for each frame of a film in turn, holding only those in view and the next still.
final class SourcePictures {
    private let timeline: Timeline
    private let videos: [String: VideoFile]
    private let format: RasterFormat
    /// The threads that each decoder may use.
    private let threads: Int
    private let job: Job
    /// These two are keyed by clip.
    private var readers: [Int: FrameReader] = [:]
    private var stills: [Int: Raster] = [:]
    private var loader: OrderedWorkers<(clip: Int, still: Raster)>
    /// The clips of stills that have not yet been asked for.
    private var unloaded: ArraySlice<Int>
    private var lastLoaded = -1

    init(_ timeline: Timeline, videos: [String: VideoFile], format: RasterFormat, shares: ThreadShares, job: Job) {
        (self.timeline, self.videos, self.format, self.job) = (timeline, videos, format, job)
        threads = shares.decoding
        loader = OrderedWorkers(job: job, threads: shares.loading, depth: 2)
        let placements = timeline.placements
        unloaded = placements.indices.filter { placements[$0].source.isStill && !placements[$0].frames.isEmpty }[...]
    }

    /// Opens the videos that a film shows, by their ids.
    static func openVideos(of timeline: Timeline, job: Job) throws -> [String: VideoFile] {
        var videos: [String: VideoFile] = [:]
        for source in timeline.placements.map(\.source) where !source.isStill && videos[source.id] == nil {
            try job.checkpoint()
            videos[source.id] = try VideoFile(url: source.url, limits: job.limits)
        }
        return videos
    }

    func layers(of moment: Timeline.Moment) throws -> [Compositor.Layer] {
        let inView = moment.layers.map(\.clip)
        let layers = try moment.layers.map { layer in
            let placement = timeline.placements[layer.clip]
            let picture = try placement.source.isStill ? still(of: layer.clip) : frame(of: layer, inView: inView)
            return Compositor.Layer(picture, as: layer, of: placement)
        }
        readers = readers.filter { inView.contains($0.key) }
        stills = stills.filter { $0.key >= inView[0] }
        // The next still is loaded once a dissolve is over and the one before has been let go.
        if inView.count == 1, let next = unloaded.first, lastLoaded <= inView[0] { try load(next) }
        return layers
    }

    private func still(of clip: Int) throws -> Raster {
        while true {
            if let still = stills[clip] { return still }
            if lastLoaded < clip { try load(unloaded.first ?? clip) }
            try loader.finish { stills[$0.clip] = $0.still }
        }
    }

    private func load(_ clip: Int) throws {
        (unloaded, lastLoaded) = (unloaded.dropFirst(), clip)
        let (placement, format, limits) = (timeline.placements[clip], format, job.limits)
        try loader.submit(
            { (clip, try Raster(stillOf: placement, format: format, limits: limits)) },
            receive: { stills[$0.clip] = $0.still })
    }

    private func frame(of layer: Timeline.Layer, inView: [Int]) throws -> Raster {
        let source = timeline.placements[layer.clip].source
        // The middle of a frame's time finds it however its timestamp was rounded.
        let time = (source.time(ofFrame: layer.sourceFrame) + source.time(ofFrame: layer.sourceFrame + 1)) / 2
        let reader = try reader(for: layer.clip, of: source, inView: inView)
        let frame = try reader.frame(at: time)
        if reader.hasEnded, !reader.hasMetFaults, time > frame.time + 3 * frame.duration + 0.5 {
            throw RostrumError.reading(
                source.url, .invalidTrack, cause: "it ends before frame \(layer.sourceFrame), which the track shows",
                remedy: "put back the original file or make the track again")
        }
        return frame.raster
    }

    /// A clip takes over the reader of the one before when it can, since that is usually at the right place.
    private func reader(for clip: Int, of source: Track.Source, inView: [Int]) throws -> FrameReader {
        if let reader = readers[clip] { return reader }
        let background = timeline.placements[clip].clip.background
        let spare = readers.keys.sorted().last {
            let other = timeline.placements[$0]
            return !inView.contains($0) && other.source.id == source.id && other.clip.background == background
        }
        let reader =
            try spare.flatMap { readers.removeValue(forKey: $0) }
            ?? FrameReader(
                videos[source.id] ?? VideoFile(url: source.url, limits: job.limits), threads: threads,
                background: background.colour, job: job)
        readers[clip] = reader
        return reader
    }
}
