import Foundation
import RostrumExport
import RostrumMedia
import RostrumPerception

extension Studio {
    /// Finds the subjects of a photo, or those within a region of it. It needs the learned engine or an ONNX model.
    public func subjects(in photo: PhotoInput, region: FractionRect = .whole, progress: JobProgress.Handler? = nil)
        async throws -> Subjects
    {
        try await job(threads: 1, progress: progress).run {
            try findSubjects(in: photo, region: region, arePeople: false, job: $0).subjects
        }
    }

    /// Finds the subjects of a photo file.
    public func subjects(in file: URL, region: FractionRect = .whole, progress: JobProgress.Handler? = nil) async throws
        -> Subjects
    {
        try await subjects(in: .file(file), region: region, progress: progress)
    }

    /// Finds the subjects of a photo and writes them, as PNG, WebP or JPEG by the output's extension.
    ///
    /// - Throws: ``RostrumError`` of kind `noSubject` when a cut-out would be empty. A mask is then all black instead.
    @discardableResult
    public func lift(
        _ photo: PhotoInput, to output: URL, options: LiftOptions = LiftOptions(), progress: JobProgress.Handler? = nil
    ) async throws -> Subjects {
        try await job(threads: 1, progress: progress).run { job in
            let file = try options.claim(output, source: photo)
            let (subjects, bitmap) = try findSubjects(
                in: photo, region: options.region, arePeople: options.liftsPeople, job: job)
            try file.commit(
                subjects.render(options, decoded: consume bitmap, job: job), quality: options.quality, job: job)
            return subjects
        }
    }

    /// Finds the subjects of a photo file and writes them.
    @discardableResult
    public func lift(
        _ file: URL, to output: URL, options: LiftOptions = LiftOptions(), progress: JobProgress.Handler? = nil
    ) async throws -> Subjects {
        try await lift(.file(file), to: output, options: options, progress: progress)
    }

    /// Writes subjects that have already been found.
    public func lift(_ subjects: Subjects, to output: URL, options: LiftOptions = LiftOptions()) async throws {
        try await job(threads: 1).run { job in
            let file = try options.claim(output, source: subjects.input)
            try file.commit(subjects.render(options, decoded: nil, job: job), quality: options.quality, job: job)
        }
    }

    /// Makes a cut-out or a mask in memory, as 8-bit sRGB.
    public func picture(of subjects: Subjects, options: LiftOptions = LiftOptions()) async throws -> Picture {
        try await job(threads: 1).run { try subjects.render(options, decoded: nil, job: $0).picture() }
    }

    /// - Returns: The subjects, and the whole photo's pixels if those were decoded.
    func findSubjects(in input: PhotoInput, region: FractionRect, arePeople: Bool, job: Job) throws -> (
        subjects: Subjects, bitmap: Bitmap?
    ) {
        let photo = try Photo(input, limits: job.limits)
        let seen = try photo.showing(region)
        let outlines = try outliner(ofPeople: arePeople, job: job)
        let bitmap = try seen.raster()
        try job.checkpoint()
        let found = try outlines(bitmap.analysisPicture(size: bitmap.size))
        try job.checkpoint()
        let subjects = Subjects(
            input: input, photo: photo, found: found.placed(in: seen.region, of: photo.info.size), arePeople: arePeople)
        return (subjects, seen.region == .whole ? bitmap : nil)
    }

    private func outliner(ofPeople arePeople: Bool, job: Job) throws -> (Picture) throws -> SubjectMask {
        if let model = configuration.engine.model, !arePeople {
            return try ModelEngine(model, configuration: configuration).outlines
        }
        let engine = try learnedEngine(for: arePeople ? "Outlining people" : "Lifting a subject", job: job)
        return { try engine.outlines(in: $0, arePeople: arePeople) }
    }
}

extension LearnedEngine {
    /// The mask of a picture's people, or else of its subjects, ready to cut with.
    func outlines(in picture: Picture, arePeople: Bool) throws -> SubjectMask {
        var found = try arePeople ? people(in: picture) : subjects(in: picture)
        found.trimOvershoot(in: picture)
        return found
    }
}
