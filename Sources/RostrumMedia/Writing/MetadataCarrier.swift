import CFFmpeg
import CMedia

/// Carries a video's chapters and tags into the film, and names whatever cannot come along.
struct MetadataCarrier {
    let plan: MoviePlan
    let muxer: Muxer
    let keepsLocation: Bool
    let job: Job

    /// Tags that describe the old file, and would be false of the new one.
    private static let staleTags: Set<String> = [
        "encoder", "duration", "major_brand", "minor_version", "compatible_brands", "timecode", "rotate",
    ]
    /// The tags that are not about a place, by the last part of their names. Any other might be.
    private static let harmlessTags: Set<String> = [
        "title", "artist", "author", "album", "album_artist", "composer", "performer", "director", "producer",
        "publisher", "copyright", "license", "genre", "date", "year", "creation_time", "creationdate", "date_recorded",
        "date_released", "language", "show", "network", "season_number", "episode_id", "episode_sort", "track", "disc",
        "media_type", "comment", "description", "synopsis", "make", "manufacturer", "model", "software", "version",
    ]

    /// How TrueType and OpenType files start.
    private static let fontSignatures: [String] = ["\0\u{1}\0\0", "OTTO", "true", "ttcf"]
    /// The seconds by which sound may start before the picture just because of how the two are packed.
    private static let usualLead: Double = 0.5

    /// - Parameter others: What else of the video was left behind, to be named in the same note.
    func carry(from video: VideoFile, besideLosses others: [String]) throws {
        let demuxer = try PacketReader(video.source.url, job: job).demuxer
        defer { withExtendedLifetime(demuxer) {} }
        var dropped = others + losses(of: video, in: demuxer)
        if plan.onlyVideo != nil {
            dropped += try carryChapters(of: demuxer) + carryTags(of: video, in: demuxer)
        } else if demuxer.context.pointee.nb_chapters > 0 {
            dropped.append("chapters")
        }
        guard !dropped.isEmpty else { return }
        job.note(
            "Not carried over from '\(video.source.url.displayPath)': \(Set(dropped).sorted().joined(separator: ", "))."
        )
    }

    /// Adds the fonts that a video's subtitles are set in. Matroska wants them after every track.
    func carryFonts(of video: VideoFile) throws {
        guard muxer.container == .matroska else { return }
        let demuxer = try PacketReader(video.source.url, job: job).demuxer
        defer { withExtendedLifetime(demuxer) {} }
        for source in demuxer.streams where carries(source) {
            let font = try muxer.addStream(copying: source)
            for key in ["filename", "mimetype"] { av_dict_set(&font.pointee.metadata, key, source.tags[key], 0) }
        }
    }

    private func carries(_ attachment: MediaStream) -> Bool {
        let (bytes, tags) = (attachment.parameters, attachment.tags)
        guard muxer.container == .matroska, plan.onlyVideo != nil, bytes.codec_type == AVMEDIA_TYPE_ATTACHMENT,
            let name = tags["filename"], tags["mimetype"] != nil, keepsLocation || !Location.isStated(in: name)
        else { return false }
        let start = UnsafeBufferPointer(start: bytes.extradata, count: Int(bytes.extradata_size))
        return Self.fontSignatures.contains { start.starts(with: $0.utf8) }
    }

    /// The timecode of the film's first frame, when all of the rest runs on from it.
    private func timecode(of video: VideoFile) -> String? {
        guard let start = plan.onlyPassage?.sourceStart, let first = video.source.timecode else { return nil }
        guard start > 0 else { return first }
        var (clock, text) = (AVTimecode(), [CChar](repeating: 0, count: Int(AV_TIMECODE_STR_SIZE)))
        guard av_timecode_init_from_string(&clock, AVRational(video.header.rate), first, nil) >= 0 else { return nil }
        av_timecode_make_string(&clock, &text, Int32(clamping: video.header.rate.frames(start)))
        return String(decoding: text.prefix { $0 != 0 }.map(UInt8.init(bitPattern:)), as: UTF8.self)
    }

    /// What no output can keep.
    private func losses(of video: VideoFile, in demuxer: Demuxer) -> [String] {
        var losses = video.header.hasDynamicHDR ? ["HDR10+ data"] : []
        for stream in demuxer.streams {
            switch stream.parameters.codec_type {
            case AVMEDIA_TYPE_VIDEO where stream.index == video.header.streamIndex:
                if ff_stream_side_data(stream, AV_PKT_DATA_DOVI_CONF, 1) != nil { losses.append("Dolby Vision data") }
            case AVMEDIA_TYPE_VIDEO: losses.append(stream.isMovingPicture ? "a second video track" : "cover art")
            case AVMEDIA_TYPE_AUDIO where !video.soundStreams.contains(stream.index):
                losses.append("a sound track that cannot be decoded (\(stream.codecLabel))")
            case AVMEDIA_TYPE_AUDIO:
                let lead =
                    video.header.origin
                    - (stream.pointee.time_base.seconds(stream.pointee.start_time) ?? video.header.origin)
                let isFromStart = plan.passages.contains { $0.video === video && $0.sourceStart == 0 }
                if isFromStart, lead > Self.usualLead { losses.append("the sound before its first frame") }
            case AVMEDIA_TYPE_ATTACHMENT where !carries(stream): losses.append("attached files")
            case AVMEDIA_TYPE_DATA:
                // QuickTime keeps timecode and chapters in tracks of their own, which are written afresh.
                let isChapters = demuxer.context.pointee.nb_chapters > 0 && stream.codecName == "bin_data"
                if stream.tags["timecode"] == nil, !isChapters { losses.append("data tracks") }
            default: break
            }
        }
        return losses
    }

    /// Returns what was dropped.
    private func carryTags(of video: VideoFile, in demuxer: Demuxer) -> [String] {
        var (tags, dropped): ([String: String], [String]) = ([:], [])
        for (key, value) in entries(of: demuxer.context.pointee.metadata).sorted(by: <) {
            let name = key.lowercased()
            // QuickTime gives a tag again under its language, as in `title-eng`.
            let word = String(name.split(separator: ".").last?.split(separator: "-").first ?? "")
            guard !Self.staleTags.contains(word) else { continue }
            if keepsLocation {
                // MP4 has a place for Apple's location tag only under the common name.
                tags[name.hasSuffix("location.iso6709") ? "location" : key] = value
            } else if Location.isNamed(by: key) || Location.isStated(in: key + " " + value) {
                dropped.append("its location")
            } else if Self.harmlessTags.contains(word) {
                tags[key] = value
            } else if !muxer.container.isQuickTime {
                dropped.append("tags that might tell its location")
            }
        }
        tags["timecode"] = timecode(of: video)
        for (key, value) in tags.sorted(by: <) { av_dict_set(&muxer.context.pointee.metadata, key, value, 0) }
        if video.header.streamIndex < demuxer.streams.count, let picture = muxer.context.pointee.streams[0] {
            picture.takeLabels(from: demuxer.streams[video.header.streamIndex], keepingLocation: keepsLocation)
        }
        return dropped
    }

    /// Returns what was dropped.
    private func carryChapters(of demuxer: Demuxer) throws -> [String] {
        let source = demuxer.context.pointee
        let chapters = (0..<Int(source.nb_chapters)).compactMap { source.chapters[$0]?.pointee }
        var kept: [(span: Range<Double>, index: Int)] = []
        for passage in plan.passages {
            for (index, chapter) in chapters.enumerated() {
                let (start, end) = (chapter.time_base.seconds(chapter.start), chapter.time_base.seconds(chapter.end))
                guard let span = passage.showing(from: start ?? 0, to: end ?? .infinity) else { continue }
                // A chapter from whose middle a part was cut is still one chapter.
                let earlier = kept.last?.index == index ? kept.removeLast().span : span
                kept.append((earlier.lowerBound..<max(earlier.upperBound, span.upperBound), index))
            }
        }
        guard !kept.isEmpty else { return [] }
        var dropped: [String] = []
        let list = try allocated(av_calloc(kept.count, MemoryLayout<UnsafeRawPointer>.size))
        muxer.context.pointee.chapters = list.assumingMemoryBound(to: UnsafeMutablePointer<AVChapter>?.self)
        for (number, (span, index)) in kept.enumerated() {
            let chapter = try allocated(av_mallocz(MemoryLayout<AVChapter>.size)).assumingMemoryBound(
                to: AVChapter.self)
            let base = AVRational(num: 1, den: 1000)
            chapter.pointee = AVChapter(
                id: Int64(number + 1), time_base: base, start: base.ticks(span.lowerBound),
                end: base.ticks(span.upperBound),
                metadata: nil)
            let title = av_dict_get(chapters[index].metadata, "title", nil, 0).map { String(cString: $0.pointee.value) }
            if keepsLocation {
                av_dict_copy(&chapter.pointee.metadata, chapters[index].metadata, 0)
            } else if let title {
                let isPrivate = Location.isStated(in: title)
                if isPrivate { dropped = ["its location"] }
                av_dict_set(&chapter.pointee.metadata, "title", isPrivate ? "Chapter \(number + 1)" : title, 0)
            }
            muxer.context.pointee.chapters[number] = chapter
            muxer.context.pointee.nb_chapters += 1
        }
        return dropped
    }
}

extension MediaStream {
    /// Takes the language, title and role of the stream that this one stands for.
    func takeLabels(from source: MediaStream, keepingLocation: Bool) {
        pointee.disposition = source.pointee.disposition
        for key in ["language", "title", "handler_name"] {
            guard let entry = av_dict_get(source.pointee.metadata, key, nil, 0) else { continue }
            let label = String(cString: entry.pointee.value)
            if keepingLocation || !Location.isStated(in: label) { av_dict_set(&pointee.metadata, key, label, 0) }
        }
    }
}
