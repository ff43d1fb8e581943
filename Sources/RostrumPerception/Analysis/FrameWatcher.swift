import CNetwork

/// Takes a video's frames one by one, and keeps only numbers: its cuts from every frame, its subjects a few times a
/// second, and its mouths while one of several people speaks. The looks are taken on other threads.
package final class FrameWatcher {
    /// When each frame starts, and what has been seen, as far as neither is forgotten.
    package private(set) var times: [Double] = []
    package private(set) var sightings: [Sighting] = []
    /// What has been heard so far, which tells when mouths are worth measuring.
    package var voice: Voice
    /// How many times further apart than asked the looks are. Above 1 it also keeps them from piling up.
    package var slowdown: Double = 1

    private struct Glimpsed: Sendable {
        let time: Double
        let picture: Picture
    }

    /// What comes back from a worker: a new sighting, the time at which the last one holds again, or mouths.
    private enum Result: Sendable {
        case seen(Sighting, faces: [MouthSampler.Target])
        case unchanged(time: Double)
        case mouths([(face: Int, sample: MouthSample)], look: Int)
    }

    private let examiner: FrameExaminer
    /// The most frames that may wait to have their mouths measured.
    private let mostHeld: Int
    private var workers: OrderedWorkers<Result>
    private var detector = ShotDetector()
    private var schedule: LookSchedule
    private var watch = MouthSampler()
    private var recent: [Glimpsed] = []
    private var latest: (any Frame)?
    /// The times of the looks that have not come back.
    private var awaited: [Double] = []
    private var forgotten: (frames: Int, looks: Int) = (0, 0)

    /// Motion is measured over about this many seconds.
    private static let motionBaseline: Double = 0.1
    /// The most frames of a file, for each thread, that may wait to have their mouths measured.
    private static let heldFrames = 5
    /// From this slowdown on, small faces and mouths are given up too.
    private static let hurry: Double = 2
    /// The most looks that are under way while it is slowed down.
    private static let mostHurriedLooks = 2

    /// - Parameter voice: All that is heard in a file, whose reader helps with the looks and is held up by them. For a
    ///   stream it is `nil`, and the caller is never held up.
    package init(size: PixelSize, engine: any SaliencyEngine, looksPerSecond: Double, voice: Voice?, job: Job) {
        (examiner, schedule) = (FrameExaminer(size: size, engine: engine), LookSchedule(looksPerSecond: looksPerSecond))
        self.voice = voice ?? Voice()
        mostHeld = voice == nil ? .max : Self.heldFrames * job.readers.working
        // Mouths are quick work, and must not keep looks from the threads.
        let depth = voice.map { $0.peakLikelihood(in: .allTime) > 0.5 } ?? true ? mostHeld : nil
        workers = OrderedWorkers(job: job, threads: max(voice == nil ? 2 : 1, job.readers.working), depth: depth)
    }

    /// When each shot but the first starts. Near the latest frame, later frames may yet change this.
    package var cuts: [Double] {
        var settled = detector
        settled.finish()
        return settled.cuts.filter { $0 >= forgotten.frames }.map { times[$0 - forgotten.frames] }
    }

    /// The seconds from the oldest look that is still under way to the latest frame.
    package var backlog: Double { awaited.first.map { (times.last ?? $0) - $0 } ?? 0 }

    package func add(_ frame: any Frame) throws {
        let glimpse = try frame.glimpse(size: ShotDetector.glimpseSize(for: examiner.size))
        detector.add(glimpse, time: frame.time)
        let isFull = slowdown > 1 && awaited.count >= Self.mostHurriedLooks
        if detector.mayHaveCut {
            if !isFull { try lookAtLastFrame() }
            recent = []
        }
        recent.append(Glimpsed(time: frame.time, picture: glimpse))
        while recent.count > 2, frame.time - recent[1].time > 0.9 * Self.motionBaseline { recent.removeFirst() }
        schedule.slowdown = slowdown
        switch isFull ? .pass : schedule.decide(time: frame.time, glimpse: glimpse, mayStartShot: detector.mayHaveCut) {
        case .pass: break
        case .repeatLast: try submitLook(at: frame.time) { .unchanged(time: frame.time) }
        case .look(let closely): try look(at: frame, closely: closely && slowdown < Self.hurry)
        }
        if slowdown < Self.hurry { watch.offer(frame, look: forgotten.looks + looks - 1, voice: voice) }
        try watchMouths(holding: mostHeld)
        times.append(frame.time)
        latest = frame
    }

    /// Waits for all that is under way, or until `deadline`.
    package func catchUp(by deadline: ContinuousClock.Instant?) throws {
        for _ in 0..<2 {
            try workers.collect(by: deadline, receive: receive)
            try watchMouths(holding: .max)
        }
    }

    /// Looks at the last frame if that is needed, and waits for every look.
    package func finish() throws {
        try lookAtLastFrame()
        try watchMouths(holding: 0)
        try workers.finish(receive: receive)
    }

    /// Drops what came before `time`, but for the latest look, which the next may repeat.
    package func forget(before time: Double) {
        let frames = times.firstSortedIndex { $0 >= time }
        let looks = min(sightings.firstSortedIndex { $0.time >= time }, max(0, sightings.count - 1))
        times.removeFirst(frames)
        sightings.removeFirst(looks)
        forgotten = (forgotten.frames + frames, forgotten.looks + looks)
    }

    /// The looks that have been asked for and are not forgotten.
    private var looks: Int { sightings.count + awaited.count }

    private func receive(_ result: Result) {
        switch result {
        case .seen(let sighting, let faces):
            awaited.removeFirst()
            watch.add(faces, at: sighting.time)
            sightings.append(sighting)
            // Kept sightings pin the gaps between freed pictures, which come to several times their own size.
            if (forgotten.looks + sightings.count).isMultiple(of: 256) { return_freed_memory() }
        case .unchanged(let time):
            awaited.removeFirst()
            guard var copy = sightings.last else { return }
            (copy.time, copy.motion, copy.drift) = (time, Grid(), FractionPoint(x: 0, y: 0))
            for face in copy.faces.indices { copy.faces[face].mouth = [] }
            watch.add(nil, at: time)
            sightings.append(copy)
        case .mouths(let mouths, let look):
            guard look >= forgotten.looks else { return }
            for (face, sample) in mouths { sightings[look - forgotten.looks].faces[face].mouth.append(sample) }
        }
    }

    private func submitLook(at time: Double, _ task: @escaping @Sendable () throws -> Result) throws {
        awaited.append(time)
        try workers.submit(task, receive: receive)
    }

    private func lookAtLastFrame() throws {
        if let latest, schedule.wantsLastFrame(at: latest.time) { try look(at: latest, closely: false) }
    }

    private func look(at frame: any Frame, closely: Bool) throws {
        let (earlier, own) = (recent[0], recent[recent.count - 1])
        try submitLook(at: frame.time) { [examiner] in
            let seen = try examiner.sighting(
                of: frame, glimpse: own.picture, after: earlier.picture, by: own.time - earlier.time, closely: closely)
            let (sighting, faces) = try examiner.measuringFaces(of: seen, in: frame)
            return .seen(sighting, faces: faces)
        }
    }

    private func watchMouths(holding most: Int) throws {
        while true {
            while let reading = watch.next() {
                try workers.submit(
                    { [size = examiner.size] in .mouths(try reading.mouths(size: size), look: reading.look) },
                    receive: receive)
            }
            guard watch.held > most else { return }
            try workers.wait(receive: receive)
        }
    }
}
