import Foundation
import RostrumMedia

/// Times a film's slides by its options and its music.
struct Pacing {
    private let options: SlideshowOptions
    private let job: Job
    /// The seconds that the film is to last, if that was asked for.
    private let total: Double?

    /// The most seconds that a video loses in order to end on a beat.
    private static let longestTrim: Double = 1.5
    /// The seconds of music past a film's end that are listened to, so that its last beats are as sure as the rest.
    private static let runOut: Double = 5

    /// - Parameter photos: Those that are known to be in the film, which must not make it too long.
    init(options: SlideshowOptions, photos: [Slide], job: Job) throws {
        (self.options, self.job) = (options, job)
        let musicLength = try options.music.map { try SoundFile.duration(of: $0) }.sum
        total =
            switch options.length.rule {
            case .each: nil
            case .total(let seconds): seconds
            case .music: musicLength
            }
        if !photos.isEmpty { _ = try evenSchedule(of: photos.map { Schedule.Slot(length: $0.duration) }) }
    }

    func schedule(of subjects: [SlideStudy.Subject], size: PixelSize) throws -> Schedule {
        let slots = subjects.map { slot(for: $0, size: size) }
        let even = try evenSchedule(of: slots)
        let schedule = options.changesOnBeats && slots.count > 1 ? try scheduleOnBeats(of: slots) ?? even : even
        if let total, !lasts(total, even) {
            job.note(
                "Every slide has its own length, so the film lasts \(schedule.duration.clockTime), "
                    + "not \(total.clockTime).")
        }
        return schedule
    }

    private func lasts(_ total: Double, _ schedule: Schedule) -> Bool {
        abs(schedule.duration - total) <= options.frameRate.seconds(1)
    }

    private func evenSchedule(of slots: [Schedule.Slot]) throws -> Schedule {
        let schedule = try Schedule(slots: slots, options: options, total: total ?? 0)
        guard schedule.duration > job.limits.duration else { return schedule }
        throw RostrumError(
            .limitExceeded,
            "A film of \(schedule.duration.shown) seconds is past the limit of \(job.limits.duration.shown); "
                + "make it shorter.")
    }

    /// Gives `nil`, with a note, when no change can be on a beat.
    private func scheduleOnBeats(of slots: [Schedule.Slot]) throws -> Schedule? {
        let planned = try Schedule(
            slots: slots, options: options, total: total ?? 0, transitionShare: Schedule.shareOnBeats)
        let keepsDuration = total.map { lasts($0, planned) } ?? false
        let growth = planned.spans.map { max(Schedule.reach.share * $0, Schedule.reach.slowestBeat) }.sum
        let longest = min(job.limits.duration, planned.duration + (keepsDuration ? 0 : growth))
        let (schedule, missed) = try planned.moved(
            onto: beats(until: longest + Self.runOut), keepsDuration: keepsDuration)
        let changes = slots.count - 1
        guard missed < changes else {
            job.note("No steady beat is heard where the photos change, so they keep their even timing.")
            return nil
        }
        if missed > 0 {
            job.note("No beat is within reach of \(missed) of the \(changes) changes, so they are off the beat.")
        }
        return schedule
    }

    private func beats(until seconds: Double) throws -> [Beat] {
        let (rate, window, hop) = Onsets.sampling
        let spectra = try MusicSpectra(options.music, rate: rate, window: window, hop: hop, job: job)
        var onsets = Onsets()
        for _ in 0..<Int(seconds * Double(Onsets.stepsPerSecond)) {
            try job.checkpoint()
            onsets.add(try spectra.next(inBands: Onsets.edges))
        }
        return onsets.beats
    }

    private func slot(for subject: SlideStudy.Subject, size: PixelSize) -> Schedule.Slot {
        guard case .video(let clips) = subject.content else {
            return Schedule.Slot(length: subject.slide.duration, share: subject.sights)
        }
        let source = subject.source
        let shots = clips[size, default: []].map { Timeline.extent(of: $0.span, in: source) }
        let last = shots.last?.frames ?? 0..<0
        let trims = last.reversed().lazy.map { source.time(ofFrame: last.upperBound) - source.time(ofFrame: $0 + 1) }
        return Schedule.Slot(
            length: shots.map(\.seconds).sum, ends: (shots.first?.seconds ?? 0, shots.last?.seconds ?? 0),
            trims: Array(trims.prefix { $0 <= Self.longestTrim }))
    }
}
