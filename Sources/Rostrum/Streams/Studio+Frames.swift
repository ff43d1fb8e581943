import Foundation

extension Studio {
    /// Finds what stands out in frames of your own, and steadies it as for a video.
    ///
    /// A frame's result comes about two seconds of frames after it. Frames are asked for only as fast as the results
    /// are taken, and leaving the loop stops the asking. An error from `frames` is thrown by the loop.
    ///
    /// - Parameters:
    ///   - frames: Pictures of one shape, in order.
    ///   - options: What to find. There can be no overlays.
    public func saliency(
        inFrames frames: some AsyncSequence<TimedPicture, some Error> & Sendable,
        options: SaliencyOptions = SaliencyOptions()
    ) -> VideoAnalysis<SaliencyFrame> {
        analysis(of: frames, in: options.region) {
            try Self.refuse(overlays: options.overlays)
        } work: { feed, job, emit in
            try scan(feed, in: feed.interest.box, options: options, job: job, each: emit)
        }
    }

    /// Gives the subjects in frames of your own, with lasting ids and steadied boxes.
    ///
    /// - Parameters:
    ///   - frames: Pictures of one shape, in order.
    ///   - region: The part of the picture to look at. Results are in fractions of the whole picture all the same.
    ///   - delay: The seconds of later frames, from 0 to 10, that a frame's result waits for.
    public func subjects(
        inFrames frames: some AsyncSequence<TimedPicture, some Error> & Sendable, region: FractionRect = .whole,
        delay: Double = Studio.usualDelay
    )
        -> VideoAnalysis<DetectionFrame>
    {
        let options = ReframeOptions()
        return analysis(of: frames, in: region) {
            try options.validateForStream(delay: delay)
        } work: { feed, job, emit in
            var (subjects, number) = (LiveSubjects(), 0)
            try lookAhead(in: feed, by: delay, options: options, job: job) { frame, recent in
                let found = try subjects.subjects(at: frame.time, recent: recent).sorted {
                    $0.confidence > $1.confidence
                }
                try emit(
                    DetectionFrame(
                        frame: number, time: frame.time, shot: subjects.shot,
                        detections: Detections(
                            subjects: found.map { $0.placed(in: feed.interest.box) }, faces: [], matches: [])))
                number += 1
            }
        }
    }

    /// Moves the camera over frames of your own, and gives the windows of each for you to draw.
    ///
    /// There is no sound to tell who speaks, so people in talk are framed by their looks alone.
    ///
    /// - Parameters:
    ///   - frames: Pictures of one shape, in order.
    ///   - aspect: The new shape; without one, 9:16. The output keeps the frames' short side.
    ///   - delay: The seconds of later frames, from 0 to 10, that a frame's result waits for.
    ///   - options: How the camera behaves. It cannot zoom, follow a chosen subject, take parts or draw captions.
    public func windows(
        inFrames frames: some AsyncSequence<TimedPicture, some Error> & Sendable, aspect: AspectRatio? = nil,
        delay: Double = Studio.usualDelay, options: ReframeOptions = ReframeOptions()
    ) -> VideoAnalysis<FrameWindows> {
        windows(inFrames: frames, shape: .aspect(aspect), delay: delay, options: options)
    }

    /// Gives windows as ``windows(inFrames:aspect:delay:options:)`` does, for an exact size or any other shape.
    public func windows(
        inFrames frames: some AsyncSequence<TimedPicture, some Error> & Sendable, shape: OutputShape,
        delay: Double = Studio.usualDelay, options: ReframeOptions = ReframeOptions()
    ) -> VideoAnalysis<FrameWindows> {
        analysis(of: frames) {
            try options.validateForStream(delay: delay)
        } work: { feed, job, emit in
            let (first, shape) = (feed.source.size, try options.shape(for: shape, limits: job.limits))
            var camera = LiveCamera(
                options.camera, size: Reframer.size(of: shape, source: first, picture: first.bounds, style: .steady))
            try lookAhead(in: feed, by: delay, options: options, job: job) { frame, recent in
                var shown = try camera.windows(at: frame.time, recent: recent)
                for index in shown.windows.indices where frame.picture.size != first {
                    shown.windows[index].rect = shown.windows[index].rect.inFractions(of: first)
                        .inPixels(of: frame.picture.size)
                }
                try emit(shown)
            }
        }
    }

    /// - Parameter check: Throws what can be told before any frame has come.
    private func analysis<Element>(
        of frames: some AsyncSequence<TimedPicture, some Error> & Sendable, in region: FractionRect = .whole,
        checking check: @escaping @Sendable () throws -> Void,
        work: @escaping @Sendable (FrameFeed, Job, _ emit: (Element) throws -> Void) throws -> Void
    ) -> VideoAnalysis<Element> {
        VideoAnalysis(
            makeJob: { job() },
            work: { job, emit in
                try check()
                if let feed = try FrameFeed(frames, region: region, job: job) { try work(feed, job, emit) }
            })
    }

    /// Hands over each frame once `delay` seconds of frames have followed it, with a way to what was seen round it.
    private func lookAhead(
        in feed: FrameFeed, by delay: Double, options: ReframeOptions, job: Job,
        each: (TimedFrame, _ recent: () throws -> FootageAnalysis) throws -> Void
    ) throws {
        let ahead = LookAhead<TimedFrame>(
            interest: feed.interest, seconds: delay, engine: try engine(job: job),
            looksPerSecond: options.looksPerSecond,
            job: job)
        func release(reaching time: Double) throws {
            while let frame = ahead.take(reaching: time) { try each(frame) { try ahead.recent(at: frame.time) } }
        }
        try feed.readFrames(job: job) { frame in
            try ahead.add(frame)
            try release(reaching: frame.time)
        }
        ahead.end()
        try release(reaching: .infinity)
    }

    private static func refuse(overlays: [URL]) throws {
        guard let overlay = overlays.first else { return }
        throw RostrumError.writing(
            overlay, .invalidOption, cause: "frames that you give are not kept to be drawn on", remedy: "leave it out")
    }
}
