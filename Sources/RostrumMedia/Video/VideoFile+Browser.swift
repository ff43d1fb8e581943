import CFFmpeg

extension VideoFile {
    /// The time on a web browser's clock at which the first frame appears, or `nil` unless all of the usual browsers
    /// can be trusted to play and seek the file as it is.
    package func startInBrowser(job: Job) throws -> Double? {
        let packets = try PacketReader(source.url, job: job)
        let streams = packets.demuxer.streams
        let isWebM = packets.demuxer.formatName.hasPrefix("matroska") && source.url.pathExtension.lowercased() == "webm"
        let pictureCodecs = packets.isQuickTime ? ["h264", "vp9"] : isWebM ? ["vp8", "vp9"] : []
        let soundCodecs = isWebM ? ["opus", "vorbis"] : ["aac", "mp3", "opus"]
        let hasKnownCodecs =
            pictureCodecs.contains(streams[header.streamIndex].codecName)
            && streams.count(where: \.isMovingPicture) == 1
            && soundStreams.prefix(1).allSatisfy { soundCodecs.contains(streams[$0].codecName) }
        // Browsers disagree on the clock of a file that starts late, and seek badly in one that states no length.
        let start = Double(packets.demuxer.context.pointee.start_time) / Double(AV_TIME_BASE)
        let hasPlainClock = start < 0.001 && header.origin >= 0 && packets.statedDuration != nil
        return hasKnownCodecs && hasPlainClock && hasPlainPictures ? header.origin : nil
    }

    private var hasPlainPictures: Bool {
        let turn = header.presentation.orientation
        let isMirrored = (turn.reversesX != turn.reversesY) != turn.transposes
        return [AV_PIX_FMT_YUV420P, AV_PIX_FMT_YUVJ420P].contains(header.format.layout) && !header.format.colour.isHDR
            && !isInterlaced && !header.hasAlpha && !isMirrored && header.presentation.visible == .whole
    }
}
