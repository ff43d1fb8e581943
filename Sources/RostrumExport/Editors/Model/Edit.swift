import Foundation

/// A track as editors think of it: shots on whole frames of one rate, each moving its pictures by a few linear keys.
struct Edit {
    let size: PixelSize
    let rate: FrameRate
    /// The videos and stills that are shown, in the track's order.
    let media: [Media]
    let shots: [Shot]
    let music: MusicTrack
    /// Captions and titles, in lanes whose cards do not overlap, from the bottom up.
    var texts: [[Card]] = []
    /// The file beside the export that holds the text instead.
    var subtitleFile: URL?

    var frameCount: Int { shots.last?.frames.upperBound ?? 0 }

    /// Whether the timeline should count in drop-frame, as its footage does.
    var isDropFrame: Bool { media.contains { $0.source.frameRate == rate && $0.timecode.isDropFrame } }

    init(_ track: Track, export: Export) throws {
        let shown = Set(track.clips.map(\.source))
        var even = track
        even.sources.removeAll { !shown.contains($0.id) }
        if !export.abilities.music, track.music != nil {
            export.note("cannot hold the music, which is left out")
            even.music = nil
        }
        for source in even.sources where source.sound.count > 1 && !export.abilities.soundTracks {
            export.note("plays only one of the \(source.sound.count) sound tracks of '\(source.url.displayPath)'")
        }
        size = track.size
        rate = Self.rate(of: even, export: export)
        even.frameRate = rate
        let placements = Timeline(even).placements.filter { !$0.frames.isEmpty }
        guard !placements.isEmpty else {
            throw RostrumError.writing(
                export.url, cause: "the film is shorter than a frame at \(rate.shown)", remedy: "lengthen it")
        }
        let links = try MediaLink.links(for: even, export: export)
        media = try Media.all(of: even.sources, in: placements, rate: rate, links: links, export: export)
        let builder = ShotBuilder(size: size, rate: rate, export: export)
        shots = try builder.shots(of: placements, media: media)
        music = try MusicTrack(
            even.music, frameCount: shots[shots.count - 1].frames.upperBound, rate: rate, links: links,
            job: export.job)
        for card in Timeline(even).cards(marksWords: false) where !card.text(in: size).isEmpty {
            let lane = texts.firstIndex {
                $0[0].isTitle == card.isTitle && $0[$0.count - 1].frames.upperBound <= card.frames.lowerBound
            }
            if lane == nil { texts.append([]) }
            texts[lane ?? texts.count - 1].append(card)
        }
    }

    /// The one rate of an editor's timeline: the track's own where it has one that the format can hold.
    private static func rate(of track: Track, export: Export) -> FrameRate {
        let opening = track.sources.first { $0.id == track.clips[0].source }
        let wanted = track.frameRate ?? opening?.frameRate ?? FrameRate(30)
        let varies = track.frameRate == nil && opening?.frameTimes != nil
        let rate = export.abilities.rate(varies ? wanted.nearestStandard : wanted)
        for source in track.sources where source.frameTimes != nil {
            export.note(
                "runs at an even \(rate.shown), but the rate of '\(source.url.displayPath)' varies, "
                    + "so a cut may land a frame early or late")
        }
        if !varies, rate != wanted { export.note("cannot hold \(wanted.shown), so it runs at \(rate.shown)") }
        return rate
    }

    /// The standard deviation of a background's blur, in pixels of the output.
    var blur: Double { BlurredBackground.sigma * Double(max(size.width, size.height)) }

    /// The same in pixels of the media, for an editor that blurs before it scales.
    func blur(at key: Layer.Key, of media: Media) -> Double {
        blur * Double(media.source.size.width) / key.picture.width
    }

    /// The first frame of this edit's rate that is not before the start of a video's own clock.
    func clockStart(of media: Media) -> Int {
        let seconds = media.source.frameRate?.seconds(media.timecode.frames) ?? 0
        return Int((seconds * rate.framesPerSecond - 1e-4).rounded(.up))
    }

    /// Whether the shot with this number hides all that lies beneath it. Beyond the film's ends there is black, which does.
    func fillsFrame(shot number: Int) -> Bool {
        !shots.indices.contains(number - 1)
            || size.bounds.area(outside: shots[number - 1].layers.map(\.place)) < 0.001 * size.bounds.area
    }

    /// The shots, grouped wherever one plays straight on from the last and `isAlike` holds of the two.
    func runs(where isAlike: (Shot, Shot) -> Bool = Shot.looksAlike) -> [ArraySlice<Shot>] {
        let starts = shots.indices.filter {
            $0 == 0 || !shots[$0].continues(shots[$0 - 1]) || !isAlike(shots[$0 - 1], shots[$0])
        }
        return zip(starts, starts.dropFirst() + [shots.count]).map { shots[$0..<$1] }
    }
}
