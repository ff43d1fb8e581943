import Foundation
import RostrumMedia

/// Turns studied slides into a track.
struct FilmPlanner {
    private let options: SlideshowOptions
    private let job: Job
    /// The seconds of all the music, played once.
    private let musicLength: Double

    /// Reads the music and checks the film's length, so that neither fails after a long analysis.
    init(options: SlideshowOptions, photos: [Slide], job: Job) throws {
        (self.options, self.job) = (options, job)
        musicLength = try options.music.map { try SoundFile.duration(of: $0) }.sum
        guard !photos.isEmpty else { return }
        let schedule = Schedule(slots: photos.map { Schedule.Slot(length: $0.duration) }, options: options)
        let duration = schedule.duration(of: try lengths(in: schedule))
        guard duration > job.limits.duration else { return }
        throw RostrumError(
            .limitExceeded,
            "A film of \(duration.shown) seconds is past the limit of \(job.limits.duration.shown); make it shorter.")
    }

    func track(of subjects: [SlideStudy.Subject], size: PixelSize) throws -> Track {
        let schedule = Schedule(slots: subjects.map { slot(for: $0, size: size) }, options: options)
        let lengths = try lengths(in: schedule)
        let slides = try clips(of: subjects, lengths: lengths, size: size)
        var ids: Set<String> = []
        let track = Track(
            size: size, frameRate: options.frameRate,
            sources: subjects.map(\.source).filter { ids.insert($0.id).inserted },
            clips: schedule.joined(slides, lengths: lengths),
            music: options.music.isEmpty ? nil : Track.Music(files: options.music, fadeOut: options.musicFadeOut)
        ).rounded()
        try track.validate(limits: job.limits)
        if let total, abs(track.duration - total) > options.frameRate.seconds(1) {
            job.note(
                "Every slide has its own length, so the film lasts \(track.duration.clockTime), not \(total.clockTime)."
            )
        }
        noteEnlargedPhotos(in: track)
        return track
    }

    /// The seconds that the film is to last, if that was asked for.
    private var total: Double? {
        switch options.length.rule {
        case .each: nil
        case .total(let seconds): seconds
        case .music: musicLength
        }
    }

    private func lengths(in schedule: Schedule) throws -> [Double] {
        if case .each(let seconds) = options.length.rule { return schedule.lengths(usual: seconds) }
        return try schedule.lengths(total: total ?? 0)
    }

    private func slot(for subject: SlideStudy.Subject, size: PixelSize) -> Schedule.Slot {
        guard case .video(let clips) = subject.content else { return Schedule.Slot(length: subject.slide.duration) }
        let shots = clips[size, default: []].map { Timeline.extent(of: $0.span, in: subject.source).seconds }
        return Schedule.Slot(length: shots.sum, ends: (shots.first ?? 0, shots.last ?? 0))
    }

    /// Each slide's clips, before any transition.
    private func clips(of subjects: [SlideStudy.Subject], lengths: [Double], size: PixelSize) throws -> [[Track.Clip]] {
        let style = KenBurnsStyle(layout: options.layout, speed: options.speed, zoom: options.zoom)
        let planned: [KenBurnsMove?] = try job.map(zip(subjects, lengths)) { [options] subject, length in
            guard case .photo(let scene) = subject.content else { return nil }
            let slide = subject.slide
            let request = MoveRequest(
                duration: length, move: slide.move ?? options.move,
                end: subject.stops.last.map { FractionPoint(x: $0.midX, y: $0.midY) })
            return KenBurnsMove(scene: scene, request: request, size: size, style: style)
        }
        var moves = KenBurnsMove.varied(planned.compactMap { $0 })[...]
        return subjects.map { subject in
            var clips: [Track.Clip] =
                switch subject.content {
                case .photo: [moves.removeFirst().clip(source: subject.source.id)]
                case .video(let clips): clips[size, default: []]
                }
            for index in clips.indices {
                (clips[index].source, clips[index].background) = (subject.source.id, options.background)
            }
            return clips
        }
    }

    private func noteEnlargedPhotos(in track: Track) {
        let enlarged: [String] = Timeline(track).placements.filter(\.source.isStill).compactMap { placement in
            let window = placement.clip.windows[0]
            let times = window.keyframes.map { window.place.width / $0.rect.width }.max() ?? 1
            return times > 2.5 ? "'\(placement.source.url.displayPath)' (\(times.decimal(places: 1)) times)" : nil
        }
        guard !enlarged.isEmpty else { return }
        job.note("Heavily enlarged at \(track.size), and so likely to look soft: \(enlarged.joined(separator: ", ")).")
    }
}
