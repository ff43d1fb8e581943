import CNetwork

/// Reads a video once, and keeps only numbers: its cuts from every frame, its subjects a few times a second, its
/// voice, and its mouths while one of several people speaks.
package struct VideoAnalyser: Sendable {
    private let video: any FrameSource
    private let engine: any SaliencyEngine
    private let looksPerSecond: Double

    /// Motion is measured over about this many seconds.
    private static let motionBaseline: Double = 0.1
    /// The mean change in a cell, in levels of brightness, that counts as full motion.
    private static let fullMotion: Float = 24
    /// The most faces of one look that are measured, largest first.
    private static let mostMeasuredFaces = 12
    /// The most frames for each thread that may wait to have their mouths measured.
    private static let heldFrames = 5

    package init(video: any FrameSource, engine: any SaliencyEngine, looksPerSecond: Double) {
        (self.video, self.engine, self.looksPerSecond) = (video, engine, looksPerSecond)
    }

    private struct Glimpsed: Sendable {
        let time: Double
        let picture: Picture
    }

    /// What comes back from a worker: a new sighting, the time at which the last one holds again, or mouths.
    private enum Result: Sendable {
        case seen(Sighting, faces: [MouthWatch.Target])
        case unchanged(time: Double)
        case mouths([(face: Int, sample: MouthSample)], look: Int)
    }

    /// Analyses the frames that start within `span`.
    package func footage(span: Range<Double>, job: Job) throws -> Footage {
        let glimpseSize = ShotDetector.glimpseSize(for: video.source.size)
        var (detector, schedule) = (ShotDetector(), LookSchedule(looksPerSecond: looksPerSecond))
        let voice = try VoiceMeter.voice(in: video, span: span, job: job)
        var (watch, looks) = (MouthWatch(voice: voice), 0)
        let mostHeld = Self.heldFrames * job.readers.working
        // Mouths are quick work, and must not keep looks from the threads.
        var workers = OrderedWorkers<Result>(
            job: job, threads: job.readers.working, depth: voice.peakLikelihood(in: span) > 0.5 ? mostHeld : nil)
        var (times, sightings, recent): ([Double], [Sighting], [Glimpsed]) = ([], [], [])
        var latest: (any Frame)?

        func receive(_ result: Result) {
            switch result {
            case .seen(let sighting, let faces):
                watch.add(faces, at: sighting.time)
                sightings.append(sighting)
                // Kept sightings pin the gaps between freed pictures, which come to several times their own size.
                if sightings.count.isMultiple(of: 256) { return_freed_memory() }
            case .unchanged(let time):
                guard var copy = sightings.last else { return }
                (copy.time, copy.motion, copy.drift) = (time, Grid(), FractionPoint(x: 0, y: 0))
                for face in copy.faces.indices { copy.faces[face].mouth = [] }
                watch.add(nil, at: time)
                sightings.append(copy)
            case .mouths(let mouths, let look):
                for (face, sample) in mouths { sightings[look].faces[face].mouth.append(sample) }
            }
        }
        func submitLook(_ task: @escaping @Sendable () throws -> Result) throws {
            looks += 1
            try workers.submit(task, receive: receive)
        }
        func look(at frame: any Frame, closely: Bool) throws {
            let (earlier, own) = (recent[0], recent[recent.count - 1])
            try submitLook {
                try measuringFaces(of: sighting(of: frame, glimpse: own, after: earlier, closely: closely), in: frame)
            }
        }
        func watchMouths(holding most: Int) throws {
            while true {
                while let reading = watch.next() {
                    try workers.submit(
                        { .mouths(try reading.mouths(size: video.source.size), look: reading.look) }, receive: receive)
                }
                guard watch.held > most else { return }
                try workers.wait(receive: receive)
            }
        }

        let source = try video.read(showing: span, job: job) { frame in
            try checkLength(frame.time - (times.first ?? frame.time), job: job)
            let glimpse = try frame.glimpse(size: glimpseSize)
            detector.add(glimpse, time: frame.time)
            if detector.mayHaveCut {
                if let latest, schedule.wantsLastFrame(at: latest.time) { try look(at: latest, closely: false) }
                recent = []
            }
            recent.append(Glimpsed(time: frame.time, picture: glimpse))
            while recent.count > 2, frame.time - recent[1].time > 0.9 * Self.motionBaseline { recent.removeFirst() }
            switch schedule.decide(time: frame.time, glimpse: glimpse, mayStartShot: detector.mayHaveCut) {
            case .pass: break
            case .repeatLast: try submitLook { .unchanged(time: frame.time) }
            case .look(let closely): try look(at: frame, closely: closely)
            }
            watch.offer(frame, look: looks - 1)
            try watchMouths(holding: mostHeld)
            times.append(frame.time)
            latest = frame
            let end = min(span.upperBound, video.source.duration)
            job.report(.analysing, end > span.lowerBound ? frame.time.ramp(from: span.lowerBound, to: end) : nil)
        }
        guard let latest else { throw nothingToRead(in: span) }
        if schedule.wantsLastFrame(at: latest.time) { try look(at: latest, closely: false) }
        try watchMouths(holding: 0)
        try workers.finish(receive: receive)
        detector.finish()
        job.report(.analysing, 1)

        var footage = Footage(
            source: source, frames: source.frame(nearest: times[0])..<source.frame(nearest: latest.time) + 1,
            cuts: detector.cuts.map { source.frame(nearest: times[$0]) }, sightings: sightings)
        footage.voice = voice
        return footage
    }

    private func measuringFaces(of seen: Sighting, in frame: any Frame) throws -> Result {
        var (sighting, targets): (Sighting, [MouthWatch.Target]) = (seen, [])
        let canvas = Canvas(frame, size: video.source.size)
        let largest = seen.faces.enumerated().sorted { $0.element.box.area > $1.element.box.area }
        for (index, face) in largest.prefix(Self.mostMeasuredFaces) {
            guard let marks = try FaceMarker.marks(of: face, on: canvas) else { continue }
            sighting.faces[index] = try marks.measuring(face, on: canvas)
            targets.append((index, marks.isFace ? marks.crop : nil, face.box.height * Double(canvas.size.height)))
        }
        return .seen(sighting, faces: targets)
    }

    private func sighting(of frame: any Frame, glimpse: Glimpsed, after earlier: Glimpsed, closely: Bool) throws
        -> Sighting
    {
        let size = video.source.size
        let picture = try frame.picture(size: Surface.measuringSize(for: size), region: .whole)
        let input = try frame.picture(size: engine.inputSize(for: size), region: .whole)
        let look = try engine.look(at: input, after: earlier.picture)
        var sighting = Sighting(time: frame.time, look: look)
        sighting.surface = try Surface(picture)
        sighting.detail = picture.detail
        // Small faces do not matter beside a large one.
        if closely, sighting.surface.visibility > 0,
            !sighting.faces.contains(where: { $0.box.height > Face.plainHeight })
        {
            sighting.faces = try engine.faces(in: picture, beside: look)
            sighting.isCloseLook = true
        }
        if earlier.time < glimpse.time {
            let (motion, seconds) = (
                Motion(from: earlier.picture.luma, to: glimpse.picture.luma), glimpse.time - earlier.time
            )
            sighting.motion = Grid(motion.residual, peak: Self.fullMotion)
            sighting.drift = FractionPoint(x: motion.shift.x / seconds, y: motion.shift.y / seconds)
        }
        return sighting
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
