import Foundation
import RostrumMedia
import RostrumPerception

extension Studio {
    /// Says how surely a photo shows each label of ``Classification/vocabulary``.
    ///
    /// It needs ``Model/classification``, which is fetched on first use.
    ///
    /// - Throws: ``RostrumError``, or `CancellationError`.
    public func classify(
        _ photo: PhotoInput, options: ClassifyOptions = ClassifyOptions(), progress: JobProgress.Handler? = nil
    ) async throws -> Classifications {
        try await job(threads: 1, progress: progress).run { job in
            let seen = try Photo(photo, limits: job.limits).showing(options.region)
            let labeller = try Labeller(options, size: seen.info.size, region: seen.region, studio: self, job: job)
            return try labeller.classifications(of: seen.squeezed)
        }
    }

    /// Classifies a photo file.
    public func classify(
        _ file: URL, options: ClassifyOptions = ClassifyOptions(), progress: JobProgress.Handler? = nil
    ) async throws -> Classifications {
        try await classify(.file(file), options: options, progress: progress)
    }

    /// Gives the labels of each frame of a video. Between looks, frames share those of the latest.
    public func classify(
        inVideo url: URL, options: ClassifyOptions = ClassifyOptions(), progress: JobProgress.Handler? = nil
    ) -> VideoAnalysis<ClassificationFrame> {
        analysis(of: url, progress: progress) { video, job, emit in
            let seen = try video.showing(options.region)
            let labeller = try Labeller(options, size: seen.source.size, region: seen.region, studio: self, job: job)
            let scan = FrameScan(video: seen, skipsRepeats: false, interval: 1 / options.looksPerSecond) { frame, _ in
                try labeller.classifications(of: frame.picture)
            }
            try scan.run(job: job) {
                try emit(ClassificationFrame(frame: $0.frame, time: $0.time, shot: $0.shot, classifications: $0.value))
            }
        }
    }
}

/// Classifies pictures of one size, which are `region` of the whole.
private struct Labeller: Sendable {
    private let classifier: Classifier
    /// There is none unless the salient objects are wanted.
    private let engine: (any SaliencyEngine)?
    private let size: PixelSize
    private let region: FractionRect
    private let job: Job

    /// An object is classified with a little of its surroundings: its box is grown by this factor.
    private static let surroundings: Double = 1.15

    init(_ options: ClassifyOptions, size: PixelSize, region: FractionRect, studio: Studio, job: Job) throws {
        try options.validate()
        engine = options.classifiesObjects ? try studio.engine(job: job) : nil
        classifier = try studio.weights.classifier(job: job)
        (self.size, self.region, self.job) = (size, region, job)
    }

    /// - Parameter picture: Gives a part of the picture at a size.
    func classifications(of picture: (PixelSize, FractionRect) throws -> Picture) throws -> Classifications {
        func labels(in part: FractionRect) throws -> [Classification] {
            try job.checkpoint()
            return Classification.all(confidences: try classifier.confidences(in: picture(classifier.inputSize, part)))
        }
        let boxes = try engine.map { engine in
            let look = try PhotoAnalyser(engine: engine, size: size, purpose: .saliency(.objectness))
                .look { try picture($0, .whole) }
            return Saliency(look: look, kind: .objectness, revision: engine.revision).salientObjects.map(\.box)
        }
        let objects = try (boxes ?? []).map { box in
            Classifications.Object(
                box: box.placed(in: region),
                labels: try labels(in: box.scaled(by: Self.surroundings).intersection(.whole)))
        }
        return Classifications(labels: try labels(in: .whole), objects: objects)
    }
}
