import CFFmpeg

/// Chooses how each of a film's sound tracks is made: copied where it can be, and otherwise mixed and encoded.
struct SoundTracks {
    let plan: MoviePlan
    let muxer: Muxer
    let job: Job

    /// Adds the streams to the muxer.
    ///
    /// - Parameter forScrubbing: Whether to make only one track, in a form that browsers play.
    func add(forScrubbing: Bool) throws -> [any Accompaniment] {
        let count = plan.videos.map(\.soundStreams.count).max() ?? 0
        guard count > 0 || plan.music != nil else { return [] }
        if forScrubbing || plan.music != nil {
            for video in plan.videos where video.soundStreams.count > 1 && !forScrubbing {
                job.note("Only the first sound track of '\(video.source.url.displayPath)' is heard under the music.")
            }
            return [try encoder(ofTrack: 0, form: SoundForm(rate: 48000, channels: 2), music: plan.music)]
        }
        guard let video = plan.onlyVideo else { return try (0..<count).map { try encoder(ofTrack: $0) } }
        return try carry(soundOf: video)
    }

    private func carry(soundOf video: VideoFile) throws -> [any Accompaniment] {
        let packets = try PacketReader(video.source.url, job: job)
        let name = "'\(video.source.url.displayPath)'"
        var (encoders, copies): ([any Accompaniment], [Int: MediaStream]) = ([], [:])
        for (track, source) in packets.demuxer.streams.filter(\.isSound).prefix(video.soundStreams.count).enumerated() {
            if plan.onlyPassage != nil, Muxer.accepts(in: muxer.container, { try $0.addStream(copying: source) }) {
                let copy = try muxer.addStream(copying: source)
                copy.takeLabels(from: source)
                copies[source.index] = copy
                continue
            }
            let encoder = try encoder(ofTrack: track)
            encoder.stream.takeLabels(from: source)
            encoders.append(encoder)
            let reason = plan.onlyPassage == nil ? "the clips do not run on" : "\(muxer.container.title) cannot hold it"
            job.note(
                "The \(source.codecName) sound of \(name) was encoded as \(encoder.stream.codecName), since \(reason).")
        }
        guard let passage = plan.onlyPassage, !copies.isEmpty else { return encoders }
        return encoders + [try SoundCopier(packets, passage: passage, streams: copies, muxer: muxer)]
    }

    private func encoder(ofTrack track: Int, form: SoundForm? = nil, music: Track.Music? = nil) throws -> SoundEncoder {
        let sounds = plan.videos.compactMap { $0.source.sound.dropFirst(track).first }
        let widest = SoundForm(
            rate: sounds.map(\.sampleRate).max() ?? 48000, channels: sounds.map(\.channels).max() ?? 2)
        return try SoundEncoder(form: form ?? widest, duration: plan.duration, muxer: muxer) { form in
            try SoundMix(plan.passages, track: track, music: music, duration: plan.duration, form: form, job: job)
        }
    }
}
