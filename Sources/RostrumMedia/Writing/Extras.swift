import CFFmpeg
import CMedia

/// Carries a video's subtitles, chapters and tags into the film, and names whatever cannot come along.
struct Extras {
    let plan: MoviePlan
    let muxer: Muxer
    let job: Job

    /// Tags that describe the old file, and would be false of the new one.
    private static let staleTags: Set<String> = [
        "encoder", "duration", "major_brand", "minor_version", "compatible_brands", "timecode", "rotate",
    ]

    func carry(keepingLocation: Bool) throws -> [any Accompaniment] {
        var subtitles: [any Accompaniment] = []
        for video in plan.videos {
            let packets = try PacketReader(video.source.url, job: job)
            var dropped = losses(of: video, in: packets.demuxer)
            let isCarried = plan.onlyVideo != nil
            let sources = packets.demuxer.streams.filter { $0.parameters.codec_type == AVMEDIA_TYPE_SUBTITLE }
            let carrier = SubtitleCarrier(passages: plan.passages, muxer: muxer)
            for source in sources where try !isCarried || !carrier.add(source) {
                dropped.append("subtitles (\(source.codecName))")
            }
            try carrier.read(from: packets)
            subtitles.append(carrier)
            if isCarried {
                try carryChapters(of: packets.demuxer)
                dropped += carryTags(of: video, in: packets.demuxer, keepingLocation: keepingLocation)
            } else if packets.demuxer.context.pointee.nb_chapters > 0 {
                dropped.append("chapters")
            }
            guard !dropped.isEmpty else { continue }
            job.note(
                "Not carried over from '\(video.source.url.displayPath)': \(Set(dropped).sorted().joined(separator: ", "))."
            )
        }
        return subtitles
    }

    /// What no output can keep.
    private func losses(of video: VideoFile, in demuxer: Demuxer) -> [String] {
        var losses = video.hasCaptions ? ["closed captions"] : []
        if video.hasDynamicHDR { losses.append("HDR10+ data") }
        for stream in demuxer.streams {
            switch stream.parameters.codec_type {
            case AVMEDIA_TYPE_VIDEO where stream.index == video.streamIndex: losses += dolbyVision(in: stream)
            case AVMEDIA_TYPE_VIDEO: losses.append(stream.isMovingPicture ? "a second video track" : "cover art")
            case AVMEDIA_TYPE_AUDIO where !stream.isSound: losses.append("an unreadable sound track")
            case AVMEDIA_TYPE_ATTACHMENT: losses.append("attached files")
            case AVMEDIA_TYPE_DATA:
                // QuickTime keeps timecode and chapters in tracks of their own, which are written afresh.
                let isChapters = demuxer.context.pointee.nb_chapters > 0 && stream.codecName == "bin_data"
                if stream.tags["timecode"] == nil, !isChapters { losses.append("data tracks") }
            default: break
            }
        }
        return losses
    }

    private func dolbyVision(in stream: MediaStream) -> [String] {
        guard let record = ff_stream_side_data(stream, AV_PKT_DATA_DOVI_CONF, 3) else { return [] }
        let needsItsData = record.load(fromByteOffset: 2, as: UInt8.self) == 5
        return [needsItsData ? "Dolby Vision data (without which this video's colours are wrong)" : "Dolby Vision data"]
    }

    /// Returns what was dropped.
    private func carryTags(of video: VideoFile, in demuxer: Demuxer, keepingLocation: Bool) -> [String] {
        var (tags, dropped): ([String: String], [String]) = ([:], [])
        for (key, value) in entries(of: demuxer.context.pointee.metadata).sorted(by: <) {
            let name = key.lowercased()
            let isLocation = name.contains("location") || name.contains("gps")
            if isLocation, !keepingLocation {
                dropped = ["its location"]
            } else if !Self.staleTags.contains(name) {
                // MP4 has a place for Apple's location tag only under the common name.
                tags[name.hasSuffix("location.iso6709") ? "location" : key] = value
            }
        }
        if plan.onlyPassage?.sourceStart == 0 { tags["timecode"] = video.source.timecode }
        for (key, value) in tags.sorted(by: <) { av_dict_set(&muxer.context.pointee.metadata, key, value, 0) }
        if video.streamIndex < demuxer.streams.count, let picture = muxer.context.pointee.streams[0] {
            picture.takeLabels(from: demuxer.streams[video.streamIndex])
        }
        return dropped
    }

    private func carryChapters(of demuxer: Demuxer) throws {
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
        guard !kept.isEmpty else { return }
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
            av_dict_copy(&chapter.pointee.metadata, chapters[index].metadata, 0)
            muxer.context.pointee.chapters[number] = chapter
            muxer.context.pointee.nb_chapters += 1
        }
    }
}

extension MediaStream {
    /// Takes the language, title and role of the stream that this one stands for.
    func takeLabels(from source: MediaStream) {
        pointee.disposition = source.pointee.disposition
        for key in ["language", "title", "handler_name"] {
            av_dict_set(&pointee.metadata, key, av_dict_get(source.pointee.metadata, key, nil, 0)?.pointee.value, 0)
        }
    }
}
