import CFFmpeg
import CMedia

extension VideoFile {
    /// The video's own captions, in seconds from its first frame: the text track that a player would choose, or else
    /// its closed captions.
    package func captions(keepingLocation: Bool, job: Job) throws -> [Track.Text] {
        var cues = try subtitles(job: job) ?? closedCaptions(job: job)
        guard !cues.isEmpty else {
            throw RostrumError.reading(
                source.url, cause: "it has no subtitles or closed captions that are text",
                remedy: "\(Remedy.giveCaptionFile)")
        }
        if !keepingLocation, cues.contains(where: { Location.isStated(in: $0.text.plain) }) {
            cues.removeAll { Location.isStated(in: $0.text.plain) }
            job.note(
                "Captions that say where '\(source.url.displayPath)' was filmed are left out; \(Remedy.keepLocation).")
        }
        let spoken = cues.map { cue in
            let start = cue.start - header.origin
            return SpokenCue(cue.text, span: start..<max(start, min(cue.end - header.origin, job.limits.duration)))
        }
        return Transcript.captions(from: spoken)
    }

    private func subtitles(job: Job) throws -> [Cue]? {
        let packets = try PacketReader(source.url, job: job)
        let tracks: [(stream: MediaStream, reader: CueReader)] = packets.demuxer.streams.compactMap { stream in
            guard stream.parameters.codec_type == AVMEDIA_TYPE_SUBTITLE else { return nil }
            return CueReader(stream).map { (stream, $0) }
        }
        // A forced track has only the lines that are in another language.
        let whole = tracks.filter { $0.stream.pointee.disposition & AV_DISPOSITION_FORCED == 0 }
        let usual = whole.first { $0.stream.pointee.disposition & AV_DISPOSITION_DEFAULT != 0 }
        guard let (stream, reader) = usual ?? whole.first ?? tracks.first else { return nil }
        if tracks.count > 1 {
            let number = 1 + (tracks.firstIndex { $0.stream == stream } ?? 0)
            let language = stream.tags["language"].map { " (\($0.excerpt))" } ?? ""
            job.note(
                "The captions are track \(number)\(language) of the \(tracks.count) in '\(source.url.displayPath)'.")
        }
        packets.select([stream.index])
        while let packet = try packets.next() { reader.add(packet) }
        return withExtendedLifetime(packets) { reader.cues.isEmpty ? nil : reader.cues }
    }

    private func closedCaptions(job: Job) throws -> [Cue] {
        var whole = MoviePlan.Passage(video: self, sourceStart: 0, start: 0)
        whole.duration = job.limits.duration
        return try ClosedCaptions(of: self, passages: [whole], job: job)?.cues().first ?? []
    }
}
