import Foundation
import RostrumMedia

/// Turns studied slides into a track.
struct FilmPlanner {
    private let options: SlideshowOptions
    private let job: Job
    private let studio: Studio
    private let pacing: Pacing

    /// Reads the music and checks the film's length, so that neither fails after a long analysis.
    init(options: SlideshowOptions, photos: [Slide], studio: Studio, job: Job) throws {
        (self.options, self.studio, self.job) = (options, studio, job)
        pacing = try Pacing(options: options, photos: photos, job: job)
    }

    func track(of subjects: [SlideStudy.Subject], size: PixelSize) throws -> Track {
        let schedule = try pacing.schedule(of: subjects, size: size)
        let planned = try SlideMoves(options: options, size: size, job: job).clips(
            of: subjects, lengths: schedule.lengths)
        let slides = schedule.joined(planned.map(\.clips), sources: subjects.map(\.source))
        var ids: Set<String> = []
        let bare = Track(
            size: size, frameRate: options.frameRate,
            sources: subjects.map(\.source).filter { ids.insert($0.id).inserted }, clips: Array(slides.joined()),
            music: options.music.isEmpty ? nil : Track.Music(files: options.music, fadeOut: options.musicFadeOut)
        ).rounded()
        try bare.validate(limits: job.limits)
        noteEnlargedPhotos(in: bare)
        var end = 0
        let entries: [SlideWords.Entry] = zip(subjects, planned).map { subject, plan in
            end += plan.clips.count
            let names = zip(subject.slide.stops, plan.visits).compactMap { stop, visit in
                stop.name.map { SlideWords.Name(text: $0, box: visit.box, span: visit.span) }
            }
            return SlideWords.Entry(clips: end - plan.clips.count..<end, caption: subject.slide.caption, names: names)
        }
        let words = SlideWords(of: bare, title: options.title, entries: entries)
        // The photos have been studied already. Of the videos, only the framing was kept.
        let filmed = try studio.subjects(in: words.lettered.filter { !$0.source.isStill }, job: job)
        var scenes: [URL: PhotoScene] = [:]
        for subject in subjects {
            if case .photo(let scene) = subject.content { scenes[subject.source.url] = scene }
        }
        return words.track { [scenes] source, time in
            scenes[source.url]?.analysis.subjects(at: 0).map(\.state) ?? filmed(source, time)
        }.rounded()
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
