import Foundation
import RostrumMedia
import RostrumPerception

/// What is in each slide. Only numbers are kept, so that memory hardly grows with the number of photos.
struct SlideStudy {
    /// One slide that could be read.
    struct Subject: Sendable {
        enum Content {
            case photo(PhotoScene)
            /// The video's clips at each size of the film.
            case video([PixelSize: [Track.Clip]])
        }

        let slide: Slide
        var source: Track.Source
        let content: Content
        /// Where each of the slide's stops is.
        var stops: [FractionRect] = []

        /// The time that it deserves, as a multiple of a plain photo's.
        var sights: Double {
            guard case .photo(let scene) = content else { return 1 }
            return max(scene.sights, Double(stops.count))
        }
    }

    private typealias Seen = (scene: PhotoScene, heat: HeatSample)

    private(set) var subjects: [Subject] = []
    private(set) var heat: [HeatSample] = []
    private(set) var skipped: [RostrumError] = []
    private var ids: [URL: String] = [:]
    private var idsTaken: Set<String> = []

    init(of lineup: Lineup, sizes: [PixelSize], options: SlideshowOptions, studio: Studio, job: Job) throws {
        var entries = lineup.entries
        if options.skipsSimilarPhotos {
            entries = try studio.bestOfEachRun(in: entries.map(\.slide.url), job: job).map { lineup.entries[$0] }
            let count = lineup.entries.count - entries.count
            if count > 0 {
                job.note("Left out \(count) of the photos, each for a better one that is nearly the same.")
            }
        }
        let urls = entries.filter(\.isPhoto).map(\.slide.url)
        let photos = try Self.look(at: urls, engine: studio.engine(job: job), job: job)
        for (slide, _) in entries {
            do {
                if let seen = try photos[slide.url]?.get() {
                    try add(slide, seen: seen, studio: studio, job: job)
                } else {
                    var framing = ReframeOptions()
                    framing.layout = slide.layout ?? options.layout
                    if slide.start != nil || slide.duration != nil {
                        framing.span = (slide.start ?? 0)..<(slide.start ?? 0) + (slide.duration ?? .infinity)
                    }
                    let tracks = try studio.tracks(of: slide.url, sizes: sizes, options: framing, job: job)
                    try add(slide, tracks: tracks, options: options, job: job)
                }
            } catch let error as RostrumError where [.unreadableInput, .limitExceeded].contains(error.kind) {
                skipped.append(error)
            }
        }
        guard subjects.isEmpty, let first = skipped.first else { return }
        let others = skipped.count > 1 ? " No other input could be read either." : ""
        throw RostrumError(first.kind, file: first.file, first.description + others)
    }

    private mutating func add(_ slide: Slide, seen: Seen, studio: Studio, job: Job) throws {
        let stops = try studio.boxes(of: slide.stops.map(\.target), in: slide.url, job: job)
        if slide.start != nil { job.note("'\(slide.url.displayPath)' is a photo, so it has no use for a start.") }
        let isNew = ids[slide.url] == nil
        let source = Track.Source(id: id(for: slide.url), url: slide.url, size: seen.scene.size)
        subjects.append(Subject(slide: slide, source: source, content: .photo(seen.scene), stops: stops))
        if isNew { heat.append(HeatSample(source: source.id, time: 0, cells: seen.heat.cells)) }
    }

    private mutating func add(_ slide: Slide, tracks: [Track], options: SlideshowOptions, job: Job) throws {
        var source = tracks[0].sources[0]
        source.id = id(for: slide.url)
        var clips: [PixelSize: [Track.Clip]] = [:]
        for track in tracks {
            let part = try track.trimmed(to: 0..<(slide.duration ?? .infinity))
            if part.sources[0].frameCount != source.frameCount {
                // It ends inside a held frame, so its frames are not counted as another slide of the file counts them.
                let name = "\(source.id) to \(part.duration.decimal(places: 6))"
                source = part.sources[0]
                source.id = name
            }
            // A shot that is over within one frame of the film might fall between two.
            let shots = part.clips.filter {
                Timeline.extent(of: $0.span, in: source).seconds > 1.001 * options.frameRate.seconds(1)
            }
            guard !shots.isEmpty else {
                throw RostrumError.reading(slide.url, cause: "it is too short to be seen", remedy: "leave it out")
            }
            clips[track.size] = shots
        }
        if slide.move != nil || !slide.stops.isEmpty {
            job.note("'\(slide.url.displayPath)' is a video, so it follows its subject rather than the move given.")
        }
        subjects.append(Subject(slide: slide, source: source, content: .video(clips)))
    }

    /// The file's name, with a number if another file has it too.
    private mutating func id(for url: URL) -> String {
        if let id = ids[url] { return id }
        var (id, number) = (url.lastPathComponent, 1)
        while !idsTaken.insert(id).inserted {
            number += 1
            id = "\(url.lastPathComponent) \(number)"
        }
        ids[url] = id
        return id
    }

    private static func look(at urls: [URL], engine: any SaliencyEngine, job: Job) throws
        -> [URL: Result<Seen, RostrumError>]
    {
        var pending = Set(urls)
        let count = Double(pending.count)
        var results: [URL: Result<Seen, RostrumError>] = [:]
        func receive(_ url: URL, _ result: Result<Seen, RostrumError>) {
            results[url] = result
            job.report(.analysing, Double(results.count) / count)
        }
        var workers = OrderedWorkers<(URL, Result<Seen, RostrumError>)>(job: job)
        for url in urls where pending.remove(url) != nil {
            try workers.submit(
                {
                    do {
                        return (url, .success(try look(at: url, engine: engine, limits: job.limits)))
                    } catch let error as RostrumError {
                        return (url, .failure(error))
                    }
                }, receive: receive)
        }
        try workers.finish(receive: receive)
        return results
    }

    private static func look(at url: URL, engine: any SaliencyEngine, limits: Limits) throws -> Seen {
        guard !MediaFolder.isRaw(url) else {
            throw RostrumError.reading(url, cause: "it is a camera's raw file", remedy: "export it as a JPEG")
        }
        let photo = try Photo(.file(url), limits: limits)
        let size = photo.info.size
        let analyser = PhotoAnalyser(engine: engine, size: size, purpose: .slide)
        let raster = try photo.raster(atLeast: analyser.readingSize)
        let look = try analyser.look { try raster.analysisPicture(size: $0) }
        let sighting = try analyser.sighting(of: look) { try raster.analysisPicture(size: $0) }
        return (
            PhotoScene(look: look, sighting: sighting, size: size), HeatSample(source: "", time: 0, map: look.attention)
        )
    }
}
