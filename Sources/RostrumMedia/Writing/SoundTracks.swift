import CFFmpeg

/// Chooses how each of a film's sound tracks is made: copied where it can be, and otherwise mixed and encoded.
struct SoundTracks {
    let plan: MoviePlan
    let muxer: Muxer
    let options: VideoOptions
    let job: Job

    private static let stereo: SoundForm = SoundForm(rate: 48000, channels: 2)

    /// Adds the streams to the muxer.
    func add() throws -> [any SideStream] {
        let count = plan.videos.map(\.soundStreams.count).max() ?? 0
        guard count > 0 || plan.music != nil else { return [] }
        guard !options.isForScrubbing else { return [try encoder(ofTrack: 0, form: Self.stereo, music: plan.music)] }
        if let music = plan.music {
            for video in plan.videos where video.soundStreams.count > 1 {
                job.note("Only the first sound track of '\(video.source.url.displayPath)' is heard under the music.")
            }
            _ = try surveys(ofTrack: 0)
            return [try encoder(ofTrack: 0, form: Self.stereo, music: music)]
        }
        guard let video = plan.onlyVideo else {
            return try (0..<count).flatMap { try encoders(ofTrack: $0, surveys: surveys(ofTrack: $0)) }
        }
        return try carry(soundOf: video)
    }

    private func carry(soundOf video: VideoFile) throws -> [any SideStream] {
        let packets = try PacketReader(video.source.url, job: job)
        let name = "'\(video.source.url.displayPath)'"
        var (made, copies): ([any SideStream], [Int: MediaStream]) = ([], [:])
        for (track, index) in video.soundStreams.enumerated() {
            guard let survey = try surveys(ofTrack: track).first else { continue }
            let source = packets.demuxer.streams[index]
            guard let reason = reasonToEncode(source, survey: survey) else {
                copies[index] = try muxer.addStream(copying: source)
                copies[index]?.takeLabels(from: source, keepingLocation: options.keepsLocation)
                continue
            }
            let encoders = try encoders(ofTrack: track, surveys: [survey])
            encoders[0].stream.takeLabels(from: source, keepingLocation: options.keepsLocation)
            made += encoders as [any SideStream]
            let codec = encoders[0].stream.codecName
            if plan.loudness == nil {
                job.note("The \(source.codecName) sound of \(name) was encoded as \(codec), since \(reason).")
            }
            guard encoders.count > 1 else { continue }
            if track == 0 { encoders[0].stream.pointee.disposition |= AV_DISPOSITION_DEFAULT }
            job.note(
                "The \(survey.separateChannels) channels of \(name) are no usual set of loudspeakers, so they are all "
                    + "heard in one stereo track, and follow in pairs on tracks of their own.")
        }
        guard let passage = plan.onlyPassage, !copies.isEmpty else { return made }
        return made + [try SoundCopier(packets, passage: passage, streams: copies, muxer: muxer)]
    }

    private func reasonToEncode(_ source: MediaStream, survey: SoundSurvey) -> String? {
        let container = muxer.container
        guard plan.loudness == nil else { return "its loudness changes" }
        guard plan.onlyPassage != nil else { return "the clips do not run on" }
        guard Muxer.accepts(in: container, { try $0.addStream(copying: source) }) else {
            return "\(container.title) cannot hold it"
        }
        guard container.soundCodecs.contains(source.codecName) else {
            return "many players do not take it in \(container.title)"
        }
        guard survey.isSteady else { return "its rate or channels change on the way" }
        // Vorbis keeps its tags in the header that a copy needs.
        let header = source.codecName == "vorbis" && !options.keepsLocation ? source.headerText : ""
        return Location.isNamed(by: header) || Location.isStated(in: header) ? "its header holds a location" : nil
    }

    /// One for each video that has such a track, unless it cannot be decoded, which is noted.
    private func surveys(ofTrack track: Int) throws -> [SoundSurvey] {
        try plan.videos.filter { track < $0.soundStreams.count }.compactMap { video in
            let survey = try SoundSurvey(video, track: track, passages: plan.passages, job: job)
            guard survey.isUndecodable else { return survey }
            job.note(
                "Sound track \(track + 1) of '\(video.source.url.displayPath)' cannot be decoded, and was left out.")
            return nil
        }
    }

    /// One that holds all of the sound and, where that mixes separate channels, one for each pair of them.
    private func encoders(ofTrack track: Int, surveys: [SoundSurvey]) throws -> [SoundEncoder] {
        guard let rate = surveys.map(\.rate).max(), let speakers = surveys.map(\.speakers).max() else { return [] }
        let end = surveys.map(\.end).max()
        var encoders = [try encoder(ofTrack: track, form: SoundForm(rate: rate, channels: speakers), end: end)]
        let separate = surveys.map(\.separateChannels).max() ?? 0
        for first in stride(from: 0, to: separate, by: 2) {
            var form = SoundForm(rate: rate, channels: 2)
            form.pair = first / 2
            let pair = try encoder(ofTrack: track, form: form, end: end)
            let title = first + 1 < separate ? "Channels \(first + 1) and \(first + 2)" : "Channel \(separate)"
            av_dict_set(&pair.stream.pointee.metadata, muxer.container.isQuickTime ? "handler_name" : "title", title, 0)
            encoders.append(pair)
        }
        return encoders
    }

    /// - Parameter end: When the source's sound ends. What outlasts the last picture is kept, as it is in a copy.
    private func encoder(ofTrack track: Int, form: SoundForm, music: Track.Music? = nil, end: Double? = nil) throws
        -> SoundEncoder
    {
        var (passages, duration) = (plan.passages, plan.duration)
        if let end, let only = plan.onlyPassage, only.reachesEnd, only.fadeOut == 0 {
            duration = max(duration, min(end - only.sourceStart, job.limits.duration))
            passages[0].duration = duration
        }
        return try SoundEncoder(form: form, duration: duration, isLimited: plan.loudness != nil, muxer: muxer) { form in
            let mix: () throws -> any SoundSource = { [passages, duration] in
                try SoundMix(passages, track: track, music: music, duration: duration, form: form, job: job)
            }
            // Pairs of separate channels are kept for an editor, at the levels at which they were recorded.
            guard let loudness = plan.loudness, form.pair == nil else { return try mix() }
            return try Leveller(form: form, length: form.count(in: duration), job: job, sound: mix).levelled(
                to: loudness)
        }
    }
}
