import Foundation
import RostrumExport
import RostrumMedia

/// Captions that have been read, before any long work, and can be put into any number of tracks.
struct Captioner {
    private let options: Captions
    private let texts: [Track.Text]
    private let job: Job

    /// The share of its place's width that a line may fill, since widths are only estimated.
    private static let fill: Double = 0.97

    /// - Parameter sources: Those of the film. A file's times are those of the only one, and otherwise the film's.
    init(_ options: Captions, for sources: [Track.Source], keepsLocation: Bool, job: Job) throws {
        (self.options, self.job) = (options, job)
        let videos = sources.filter { !$0.isStill }
        if let font = options.font, !(1...200).contains(font.utf8.count) || font.utf8.contains(where: { $0 < 32 }) {
            throw RostrumError(.invalidOption, "'\(font.excerpt)' names no font; give a family such as 'Noto Sans'.")
        }
        guard let file = options.file else {
            texts = try Self.embedded(in: videos, keepsLocation: keepsLocation, job: job)
            return
        }
        let read = try CaptionFile.captions(in: file, limits: job.limits)
        guard sources.count == 1, let video = videos.first else {
            texts = read
            return
        }
        let shift = Self.hours(before: read, in: video)
        if shift > 0 { job.note("'\(file.displayPath)' counts from \(shift.clockTime), which is taken as the start.") }
        texts = read.map { $0.of(video, earlierBy: shift) }
    }

    /// The track with these captions in place of any that it had. Its titles stay.
    ///
    /// - Parameter subjects: Those that are in a source at a time.
    func captioned(_ track: Track, subjects: (Track.Source, Double) -> [Subject.State]) -> Track {
        var track = track
        let places = CaptionPlacer(track).places(subjects: subjects)
        for (index, place) in places.enumerated() { track.clips[index].captionPlace = place }
        let em = max(1, options.style.size * Double(min(track.size.width, track.size.height)))
        var style = Track.TextStyle(id: options.style.description)
        (style.size, style.font, style.highlight) = (em, options.font ?? style.font, options.style.highlight)
        let pager = Pager(style: options.style, width: Self.fill * (places.map(\.width).min() ?? em) / em)

        let titles = track.texts.filter { $0.place != nil }
        let kept = track.textStyles.filter { old in titles.contains { $0.style == old.id } }
        while kept.contains(where: { $0.id == style.id }) { style.id += " captions" }
        track.show(texts)
        track.show(track.texts.flatMap(pager.pages))
        if track.texts.isEmpty {
            let origin = options.file.map { "'\($0.displayPath)'" } ?? "the video's own"
            job.note("A film of \(track.duration.clockTime) has no captions, since none of \(origin) falls within it.")
        }
        for index in track.texts.indices { track.texts[index].style = style.id }
        (track.texts, track.textStyles) = (track.texts + titles, kept + [style])
        return track.rounded()
    }

    /// Editors' timelines start at a whole hour, and so do the captions that they export.
    private static func hours(before captions: [Track.Text], in video: Track.Source) -> Double {
        let first = captions[0].span.lowerBound
        let hours = 3600 * (first / 3600).rounded(.down)
        return first >= video.duration && first - hours < video.duration ? hours : 0
    }

    /// Of several videos, one with no captions is passed over.
    private static func embedded(in videos: [Track.Source], keepsLocation: Bool, job: Job) throws -> [Track.Text] {
        guard !videos.isEmpty else {
            throw RostrumError(.invalidOption, "Photos have no captions of their own; \(Remedy.giveCaptionFile).")
        }
        return try videos.flatMap { (source) -> [Track.Text] in
            let video = try VideoFile(url: source.url, limits: job.limits)
            do {
                return try video.captions(keepingLocation: keepsLocation, job: job).map { $0.of(source, earlierBy: 0) }
            } catch let error as RostrumError where videos.count > 1 {
                job.note(error.description)
                return []
            }
        }
    }
}

extension Track {
    /// Takes as its texts those of `all` that are in some frame. A frame that is held while one of them comes, goes or
    /// marks a word, as in a recording of a screen, is divided there.
    fileprivate mutating func show(_ all: [Text]) {
        for placement in Timeline(self).placements where frameRate == nil && placement.source.frameTimes != nil {
            for text in all where text.source == nil || text.source == placement.source.id {
                let origin = text.source == nil ? placement.start : placement.sourceSpan.lowerBound
                guard text.span.overlaps(origin..<origin + placement.duration) else { continue }
                for time in [text.span.lowerBound, text.span.upperBound] + text.words.map(\.time)
                where (0..<placement.duration).contains(time - origin) {
                    divideHeldFrames(at: placement.start + time - origin)
                }
            }
        }
        texts = all
        texts = Set(Timeline(self).cards(marksWords: false).flatMap(\.parts).map(\.index)).sorted().map { all[$0] }
    }
}

extension Track.Text {
    fileprivate func of(_ video: Track.Source, earlierBy shift: Double) -> Self {
        var copy = Self(text, span: span.lowerBound - shift..<span.upperBound - shift, source: video.id)
        copy.words = words.map { Track.Word($0.text, time: $0.time - shift) }
        return copy
    }
}
