import Foundation
import RostrumExport
import RostrumMedia
import RostrumPerception

/// The people in one frame of a video, pixel by pixel. They are numbered from 1, largest first, anew in each frame.
public struct PeopleFrame: Sendable {
    /// The frame's number, counted from 0.
    public let frame: Int
    /// Seconds from the video's first frame.
    public let time: Double
    fileprivate let found: SubjectMask

    /// The size of the upright frame, and so of the mask and the instance map.
    public var size: PixelSize { found.size }
    /// How much of each pixel shows a person, from 0 to 255, row by row from the top left.
    public var mask: [UInt8] { found.alpha }
    /// The number of the person whom each pixel shows, or 0 for the background, row by row from the top left.
    public var instanceMap: [UInt8] { found.instances }
    /// The bounds of person 1, 2 and so on. It is empty when there is nobody.
    public var bounds: [FractionRect] { found.bounds }
}

extension Studio {
    /// Outlines each person in a photo, or in a region of it, and nothing else. It needs the learned engine.
    public func people(in photo: PhotoInput, region: FractionRect = .whole, progress: JobProgress.Handler? = nil)
        async throws -> Subjects
    {
        try await job(threads: 1, progress: progress).run {
            try findSubjects(in: photo, region: region, arePeople: true, job: $0).subjects
        }
    }

    /// Outlines each person in a photo file.
    public func people(in file: URL, region: FractionRect = .whole, progress: JobProgress.Handler? = nil) async throws
        -> Subjects
    {
        try await people(in: .file(file), region: region, progress: progress)
    }

    /// Outlines each person in each frame of a video. Every frame is analysed alone, as a photo is.
    public func people(inVideo url: URL, region: FractionRect = .whole, progress: JobProgress.Handler? = nil)
        -> VideoAnalysis<PeopleFrame>
    {
        analysis(of: url, progress: progress) { video, job, emit in
            let (source, seen) = (video.source, try video.showing(region))
            let engine = try learnedEngine(for: "Outlining people", job: job)
            var workers = OrderedWorkers<PeopleFrame>(job: job, threads: job.readers.working)
            func give(_ result: PeopleFrame) throws {
                try emit(result)
                job.report(
                    .analysing, source.frameCount > 0 ? Double(result.frame + 1) / Double(source.frameCount) : nil)
            }
            var count = 0
            try seen.read(span: .allTime, job: job) { frame in
                try workers.submit(
                    { [count] in
                        let picture = try frame.picture(size: seen.source.size, region: .whole)
                        let found = try engine.outlines(in: picture, arePeople: true)
                        return PeopleFrame(
                            frame: count, time: frame.time, found: found.placed(in: seen.region, of: source.size))
                    }, receive: give)
                count += 1
            }
            try workers.finish(receive: give)
            job.report(.analysing, 1)
        }
    }

    /// Writes a video, with its sound, of the people's mask or of the people over another background.
    ///
    /// - Throws: ``RostrumError``, also when `options` ask for what only a photo can give: transparency, an instance
    ///   map, a selection or a crop.
    @discardableResult
    public func liftPeople(
        inVideo url: URL, to output: URL, options: LiftOptions, encoding: VideoOptions = VideoOptions(),
        progress: JobProgress.Handler? = nil
    ) async throws -> Outcome {
        try await job(progress: progress).run { job in
            try options.checkForVideo(output)
            let video = try VideoFile(url: url, limits: job.limits)
            let size = video.source.size.roundedUpToEven
            let interest = try RegionOfInterest(options.region, of: size)
            try VideoRenderer.check(output, size: size, sources: [], options: encoding, limits: job.limits)
            let inputs = [url] + [options.background.photo?.url].compactMap { $0 }
            let file = try OutputFile(output, overwrite: options.overwrite, inputs: inputs)
            let background = try options.background.fitted(to: size, limits: job.limits)
            let engine = try learnedEngine(for: "Outlining people", job: job)
            try FileStamp.watching([url]) {
                try VideoRenderer.write(redrawing: url, to: file, options: encoding, job: job) { _, _, picture in
                    let seen = picture.resized(to: interest.size, region: interest.box)
                    let levels = try engine.outlines(in: seen, arePeople: true).placed(in: interest.box, of: size).alpha
                    guard options.product == .cutOut else {
                        picture = Bitmap(grey: levels, size: size).picture()
                        return
                    }
                    var bitmap = Bitmap(picture)
                    background.clear(&bitmap, outside: Coverage(levels: levels, size: size))
                    try background.lay(under: &bitmap, limits: job.limits)
                    picture = bitmap.picture()
                }
            }
            try file.commit()
            return Outcome(tracks: [], files: [output], notes: job.notes, skipped: [])
        }
    }
}

extension LiftOptions {
    fileprivate func checkForVideo(_ output: URL) throws {
        func refusal(_ cause: String, remedy: String) -> RostrumError {
            .writing(output, .invalidOption, cause: cause, remedy: remedy)
        }
        guard product != .instanceMap, selection == .all, !cropsToSubjects else {
            throw refusal(
                "in a video, people can be neither numbered, chosen nor trimmed to",
                remedy: "ask for a mask or a background of the whole frame")
        }
        if product == .cutOut, case .transparent = background.choice {
            throw refusal("a video is written without transparency", remedy: "ask for a mask, or choose a background")
        }
    }
}
