import CFFmpeg

/// What a film is made of, apart from its pictures.
package struct MoviePlan {
    /// An unbroken stretch of a video, and its place in the film.
    package struct Passage {
        package let video: VideoFile
        /// Where it starts in the video, in seconds.
        package let sourceStart: Double
        /// Where it starts in the film.
        package let start: Double
        package var duration: Double = 0
        /// Whether it runs to the video's last frame.
        package var reachesEnd: Bool = false
        /// The seconds over which its sound comes in and goes out, when that is mixed.
        package var fadeIn: Double = 0
        package var fadeOut: Double = 0

        package init(video: VideoFile, sourceStart: Double, start: Double) {
            (self.video, self.sourceStart, self.start) = (video, sourceStart, start)
        }

        var end: Double { start + duration }

        /// What to add to a time in the video's file to find it in the film.
        var offset: Double { start - sourceStart - video.header.origin }

        /// The part of a span of the file's own time that is seen in this passage, in the film's time.
        func showing(from first: Double, to last: Double) -> Range<Double>? {
            let (low, high) = (max(start, first + offset), min(end, last + offset))
            return high - low > 0.001 ? low..<high : nil
        }
    }

    package let size: PixelSize
    /// The rate, or the usual rate when that varies.
    package let rate: FrameRate
    package var isConstantRate: Bool = true
    /// Whether the first few frames and the last few differ much in length.
    package var hasUnevenEnds: Bool = false
    package var duration: Double = 0
    /// In order of their starts.
    package var passages: [Passage] = []
    /// The stream that the whole film shows, when it is live and so has no passages.
    var stream: VideoHeader?
    package var music: Track.Music?
    /// The LUFS to which the sound is brought, if it is not left as it is.
    package var loudness: Double?
    /// Whether the pictures have captions drawn in, over which no track of subtitles should come by itself.
    package var hasDrawnCaptions: Bool = false
    package var hasStills: Bool = false
    /// Whether the film must be BT.709, whatever its videos are.
    package var needsStandardColour: Bool = false

    package init(size: PixelSize, rate: FrameRate) { (self.size, self.rate) = (size, rate) }

    /// Each video once.
    var videos: [VideoFile] {
        var seen: Set<ObjectIdentifier> = []
        return passages.map(\.video).filter { seen.insert(ObjectIdentifier($0)).inserted }
    }

    /// What the pictures of each video are like.
    var headers: [VideoHeader] { stream.map { [$0] } ?? videos.map(\.header) }

    /// The video that the whole film is cut from, if there is one.
    var onlyVideo: VideoFile? { videos.count == 1 && !hasStills ? videos.first : nil }

    /// The one stretch that is the whole film and all of its sound, which can then be copied.
    var onlyPassage: Passage? { passages.count == 1 && !hasStills && music == nil ? passages.first : nil }

    /// The colours that all of the film shares, or else BT.709.
    var colour: ColourTags {
        let all = Set(headers.map(\.format.colour))
        guard all.count == 1, let only = all.first, only.matrix != AVCOL_SPC_RGB, !hasStills, !needsStandardColour
        else { return .standard }
        return only
    }

    /// A tick on which every frame falls.
    var timeBase: AVRational {
        if isConstantRate { return av_inv_q(AVRational(rate)) }
        // MPEG's clock, on which the milliseconds of other streams fall too.
        if stream != nil { return AVRational(num: 1, den: 90000) }
        if let own = onlyVideo?.header.timeBase, own.num == 1, (1000...1_000_000).contains(own.den) { return own }
        return AVRational(num: 1, den: 60000)
    }
}
