import Foundation
import RostrumMedia

/// The parts of one video that are wanted, each frame of them analysed once, and the films that they make.
struct Excerpts {
    let reframers: [Reframer]
    /// What each of the reframers covers.
    private let spans: [Range<Double>]
    /// What each of their tracks is for.
    private let shapes: [OutputShape]
    private let platform: Platform?
    private let captioner: Captioner?

    /// A part's edge may lie this far after the frame that it means, as when a video is read.
    private static let slack: Double = 0.0011

    /// - Parameters:
    ///   - isReviewed: Whether a review page is to be made.
    ///   - studio: Asked for its models once all that can be refused quickly has been checked.
    init(
        _ ranges: [Range<Double>], of video: VideoFile, shapes: [OutputShape], options: ReframeOptions,
        keepsLocation: Bool, isReviewed: Bool, studio: Studio, job: Job
    ) throws {
        captioner = try options.captions.map {
            try Captioner($0, for: [video.source], keepsLocation: keepsLocation, job: job)
        }
        let spans = ranges.merged
        (self.spans, platform) = (spans, options.platform)
        try Self.check(options, against: video, job: job)
        let engine = try studio.engine(job: job)
        let names = try NameSearch(for: options.followedNames, studio: studio, job: job)
        let shapes = shapes.enumerated().filter { shapes.firstIndex(of: $1) == $0 }.map(\.element)
        var sizes: [PixelSize]?
        self.shapes = shapes
        reframers = try spans.map { span in
            var own = options
            own.span = span == .allTime ? nil : span
            if !options.parts.isEmpty { own.follow.removeAll { !span.contains($0.time) } }
            let reframer = try Reframer(
                video: video, engine: engine, names: names, options: own,
                keepsSubjects: isReviewed || options.captions != nil,
                job: job
            ) { picture in
                sizes
                    ?? shapes.map {
                        Reframer.size(of: $0, source: video.source.size, picture: picture, style: options.style)
                    }
            }
            sizes = reframer.tracks.map(\.size)
            return reframer
        }
    }

    private static func check(_ options: ReframeOptions, against video: VideoFile, job: Job) throws {
        guard let last = options.parts.map(\.lowerBound).max() else { return }
        let url = video.source.url
        // A header can understate a video's length.
        if last >= video.source.duration, let end = try video.frameTimes(job: job).last, last >= end {
            throw RostrumError.reading(
                url, cause: "it lasts \(end.clockTime), but a part starts at \(last.clockTime)",
                remedy: "give parts within its length")
        }
        guard
            let stray = options.follow.first(where: { target in !options.parts.contains { $0.contains(target.time) } })
        else { return }
        throw RostrumError(
            .invalidOption, file: url,
            "No part of '\(url.displayPath)' holds \(stray.time.clockTime) to follow from; give a time within one.")
    }

    /// The film of some of the ranges, one after another, in one of the shapes.
    func track(of ranges: [Range<Double>], shape: OutputShape) throws -> Track {
        let place = shapes.firstIndex(of: shape) ?? 0
        var track = Track(joining: try ranges.map { try self.track(of: $0, shape: place) })
        (track.safeArea, track.loudness) = (platform?.safeArea.inPixels(of: track.size), platform?.loudness)
        let shots = reframers.flatMap(\.shots)
        return captioner?.captioned(track) { shots.subjects(at: $1) } ?? track.rounded()
    }

    private func track(of range: Range<Double>, shape: Int) throws -> Track {
        let index = spans.firstSortedIndex { $0.upperBound >= range.upperBound }
        let whole = reframers[index].tracks[shape]
        guard range != spans[index] else { return whole }
        let origin = Timeline(whole).placements[0].sourceSpan.lowerBound + Self.slack
        return try whole.trimmed(to: range.lowerBound - origin..<range.upperBound - origin)
    }
}

extension Track {
    /// Joins parts of one video, which differ at most in where its held frames were divided.
    fileprivate init(joining parts: [Track]) {
        self = parts[0]
        let own = parts.map { $0.sources[0] }
        clips = parts.flatMap(\.clips)
        guard Set(own).count > 1 else { return }
        let times = Set(
            own.flatMap { source in (0...source.frameCount).map { source.time(ofFrame: $0).rounded(places: 6) } }
        )
        .sorted()
        (sources[0].frameTimes, sources[0].frameCount) = (times, times.count - 1)
        clips = zip(parts, own).flatMap { part, source in
            part.clips.map { (clip: Clip) -> Clip in
                guard case .frames(let frames) = clip.span else { return clip }
                func moved(_ frame: Int) -> Int { times.firstSortedIndex { $0 > source.time(ofFrame: frame) - 1e-6 } }
                var copy = clip
                copy.span = .frames(moved(frames.lowerBound)..<moved(frames.upperBound))
                return copy
            }
        }
    }
}
