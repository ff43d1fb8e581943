import Foundation
import RostrumMedia
import RostrumPerception

extension Studio {
    /// Describes a photo, or a region of it, for comparing with others. It needs the learned engine.
    public func featurePrint(of photo: PhotoInput, region: FractionRect = .whole, progress: JobProgress.Handler? = nil)
        async throws -> FeaturePrint
    {
        try await job(threads: 1, progress: progress).run { job in
            let seen = try Photo(photo, limits: job.limits).showing(region)
            let engine = try learnedEngine(for: "Comparing pictures", job: job)
            let size = engine.printSize(for: seen.info.size)
            // Twice the pixels needed, so that the decoder's coarse shrinking does not show in the print.
            let least = seen.info.size.scaled(by: min(1, 2 * size.bounds.width / seen.info.size.bounds.width))
            return try engine.print(of: seen.raster(atLeast: least).analysisPicture(size: size))
        }
    }

    /// Describes a photo file, or a region of it, for comparing with others.
    public func featurePrint(of file: URL, region: FractionRect = .whole, progress: JobProgress.Handler? = nil)
        async throws -> FeaturePrint
    {
        try await featurePrint(of: .file(file), region: region, progress: progress)
    }

    /// The distance within which two photos are takes of the same picture.
    private static let retakeDistance: Double = 0.5

    /// The places in `files` that remain when each run of near-identical photos keeps only its best.
    ///
    /// A file that is not a readable photo always remains, and ends a run.
    package func bestOfEachRun(in files: [URL], job: Job) throws -> [Int] {
        let engine = try learnedEngine(for: "Finding near-identical photos", job: job)
        let takes = try job.map(files) { try? Take(of: $0, engine: engine, limits: job.limits) }
        var kept: [Int] = []
        var run: (first: Take, best: Take)?
        for (index, take) in takes.enumerated() {
            // Each is compared with the run's first, so that a slow drift does not swallow different pictures.
            if let take, let (first, best) = run, try take.print.distance(to: first.print) < Self.retakeDistance {
                if take.isBetter(than: best) { (kept[kept.count - 1], run) = (index, (first, take)) }
            } else {
                kept.append(index)
                run = take.map { ($0, $0) }
            }
        }
        return kept
    }
}

/// One photo of a burst.
private struct Take {
    let print: FeaturePrint
    private let sharpness: Double
    /// The capture quality of its faces, if it has any.
    private let portrait: Double?

    init(of file: URL, engine: LearnedEngine, limits: Limits) throws {
        let photo = try Photo(.file(file), limits: limits)
        let size = photo.info.size.scaled(toArea: 500_000)
        let bitmap = try photo.raster(atLeast: size)
        print = try engine.print(of: bitmap.analysisPicture(size: engine.printSize(for: size)))
        let picture = try bitmap.analysisPicture(size: size)
        sharpness = picture.sharpness
        portrait = try CaptureQuality.of(engine.look(at: picture).faces, in: picture)
    }

    func isBetter(than other: Take) -> Bool {
        guard let portrait, let otherPortrait = other.portrait else { return sharpness > other.sharpness }
        return portrait > otherPortrait
    }
}

extension LearnedEngine {
    fileprivate func printSize(for size: PixelSize) -> PixelSize { Self.inputSize(for: size, tokens: Self.printTokens) }

    fileprivate func print(of picture: Picture) throws -> FeaturePrint {
        FeaturePrint(revision: Self.printRevision, values: try featurePrint(of: picture))
    }
}
