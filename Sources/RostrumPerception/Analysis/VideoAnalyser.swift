/// Reads a file once, for its voice and then for its pictures.
package struct VideoAnalyser: Sendable {
    private let video: any FrameSource
    private let engine: any SaliencyEngine
    private let looksPerSecond: Double

    package init(video: any FrameSource, engine: any SaliencyEngine, looksPerSecond: Double) {
        (self.video, self.engine, self.looksPerSecond) = (video, engine, looksPerSecond)
    }

    /// Analyses the frames that start within `span`, and keeps all that it sees.
    package func footage(span: Range<Double>, job: Job) throws -> Footage {
        try lastChapter(span: span, longest: .infinity, job: job) { _ in }.footage
    }

    /// Analyses the frames that start within `span`, in chapters of at most `longest` seconds.
    ///
    /// - Parameter earlier: Is handed each chapter but the last, as soon as it has been seen.
    package func lastChapter(span: Range<Double>, longest: Double, job: Job, earlier: (Chapter) throws -> Void) throws
        -> Chapter
    {
        let voice = try VoiceMeter.voice(in: video, span: span, job: job)
        let watcher = FrameWatcher(
            size: video.source.size, engine: engine, looksPerSecond: looksPerSecond, voice: voice, job: job)
        var (opening, start): (Double?, Double) = (nil, -.infinity)
        let source = try video.read(showing: span, job: job) { frame in
            let first = opening ?? frame.time
            opening = first
            try checkLength(frame.time - first, job: job)
            try watcher.add(frame)
            if frame.time > max(start, first) + longest + Chapter.margin {
                let chapter = try chapter(from: start, lasting: longest, seenBy: watcher)
                try earlier(chapter)
                start = chapter.own.upperBound
                watcher.forget(before: start - Chapter.margin)
            }
            let end = min(span.upperBound, video.source.duration)
            job.report(.analysing, end > span.lowerBound ? frame.time.ramp(from: span.lowerBound, to: end) : nil)
        }
        guard let first = watcher.times.first, let last = watcher.times.last else { throw nothingToRead(in: span) }
        try watcher.finish()
        job.report(.analysing, 1)

        var footage = Footage(
            source: source, frames: source.frame(nearest: first)..<source.frame(nearest: last) + 1,
            cuts: watcher.cuts.map(source.frame(nearest:)), sightings: watcher.sightings)
        footage.voice = voice
        return Chapter(footage: footage, own: start..<Double.infinity)
    }

    /// It ends at the last cut in its second half, if there is one.
    private func chapter(from start: Double, lasting longest: Double, seenBy watcher: FrameWatcher) throws -> Chapter {
        try watcher.catchUp(by: nil)
        let (times, cuts) = (watcher.times, watcher.cuts)
        let latest = max(start, times[0]) + longest
        let end =
            cuts.last { (latest - longest / 2...latest).contains($0) } ?? times[times.firstSortedIndex { $0 >= latest }]
        let footage = Footage(
            recent: times, size: video.source.size, cuts: cuts, sightings: watcher.sightings, voice: watcher.voice,
            hasEnded: false)
        return Chapter(footage: footage, own: start..<end)
    }

    private func checkLength(_ seconds: Double, job: Job) throws {
        guard seconds > job.limits.duration else { return }
        throw RostrumError.reading(
            video.source.url, .limitExceeded, cause: "it is longer than the limit of \(job.limits.duration.clockTime)",
            remedy: "\(Remedy.takePart)")
    }

    private func nothingToRead(in span: Range<Double>) -> RostrumError {
        guard span != .allTime else {
            return .reading(
                video.source.url, cause: "none of its frames can be decoded", remedy: "try another copy of it")
        }
        return .reading(
            video.source.url, cause: "it has no frame in the part that starts at \(span.lowerBound.clockTime)",
            remedy: "\(Remedy.choosePartWithin)")
    }
}
