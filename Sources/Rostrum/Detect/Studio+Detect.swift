import Foundation
import RostrumExport
import RostrumMedia
import RostrumPerception

extension Studio {
    /// Finds who and what is in a video, each followed through its shot. These are what `reframe` chooses among.
    ///
    /// - Throws: ``RostrumError``, or `CancellationError`.
    public func subjects(inVideo url: URL, progress: JobProgress.Handler? = nil) async throws -> [Subject] {
        try await job(progress: progress).run { job in
            try FootageAnalysis(footage(of: VideoFile(url: url, limits: job.limits), job: job)).shots.flatMap(
                \.subjects)
        }
    }

    /// Finds people, animals, text and other subjects in a photo, and draws them in any overlays that `options` name.
    ///
    /// - Throws: ``RostrumError``, also when the engine is the classic one and knows no such kind.
    public func detect(
        in photo: PhotoInput, options: DetectOptions = DetectOptions(), progress: JobProgress.Handler? = nil
    )
        async throws -> Detections
    {
        try await job(threads: 1, progress: progress).run { job in
            let seen = try Photo(photo, limits: job.limits).showing(options.region)
            let overlays = try Overlays(options.overlays, over: photo, overwrite: options.overwrite)
            let subjects: [Subject.State] =
                try options.kinds.isEmpty ? [] : Self.subjects(in: seen, engine: engine(for: options, job: job))
            var faces = options.findsFaces ? try faces(in: seen, landmarks: options.findsLandmarks, job: job) : []
            for index in faces.indices { faces[index].id = subjects.count + index }
            var matches =
                try NameSearch(for: options.names, studio: self, job: job)?.matches(in: seen).flatMap(\.self) ?? []
            for index in matches.indices { matches[index].id = subjects.count + faces.count + index }
            let found = Detections(subjects, of: options.kinds, faces: faces, matches: matches, in: seen.region)
            try overlays.write(over: photo, job: job) { SubjectPainter.draw(found.marks, on: &$0) }
            return found
        }
    }

    /// Finds subjects in a photo file.
    public func detect(in file: URL, options: DetectOptions = DetectOptions(), progress: JobProgress.Handler? = nil)
        async throws -> Detections
    {
        try await detect(in: .file(file), options: options, progress: progress)
    }

    /// Gives the subjects in each frame of a video, with lasting ids and steadied boxes.
    ///
    /// The first frame comes once the whole video has been analysed. Any overlays that `options` name are written after
    /// the last frame and before the loop ends.
    public func detect(inVideo url: URL, options: DetectOptions = DetectOptions(), progress: JobProgress.Handler? = nil)
        -> VideoAnalysis<DetectionFrame>
    {
        analysis(of: url, progress: progress) { video, job, emit in
            let seen = try video.showing(options.region)
            let overlays = try Overlays(
                options.overlays, over: video, options: options.video, overwrite: options.overwrite, job: job)
            if !options.kinds.isEmpty { _ = try engine(for: options, job: job) }
            let search = try NameSearch(for: options.names, studio: self, job: job)
            let analysis =
                try options.kinds.isEmpty && search == nil
                ? nil : FootageAnalysis(footage(of: video, region: seen.region, job: job))
            let shots = analysis?.shots ?? []
            let named =
                try analysis.flatMap { try search?.subjects(in: $0, of: video, region: seen.region, isSingle: false) }
                ?? []
            var marks: [[SubjectPainter.Mark]] = []
            func give(frame: Int, time: Double, shot: Int, faces: [Face]) throws {
                let own = shots.indices.dropFirst(shots.firstSortedIndex { $0.shot.frames.upperBound > frame }).first
                let subjects = own.map { shots[$0].subjects(at: time).map(\.state) } ?? []
                let matches = own.flatMap { search?.matches(among: named, inShot: $0, at: time) } ?? []
                let found = Detections(subjects, of: options.kinds, faces: faces, matches: matches, in: seen.region)
                if !options.overlays.isEmpty { marks.append(found.marks) }
                try emit(DetectionFrame(frame: frame, time: time, shot: shot, detections: found))
            }
            if options.findsFaces {
                let firstID = (shots.map(\.subjects) + named.joined()).joined().map { $0.id + 1 }.max() ?? 0
                try scanFaces(in: seen, landmarks: options.findsLandmarks, firstID: firstID, job: job) {
                    try give(frame: $0.frame, time: $0.time, shot: $0.shot, faces: $0.faces)
                }
            } else if let source = analysis?.source {
                for (index, shot) in shots.enumerated() {
                    for frame in shot.shot.frames {
                        try give(frame: frame, time: source.time(ofFrame: frame), shot: index, faces: [])
                    }
                }
            }
            try overlays.write(over: url, options: options.video, job: job) { [marks] frame, picture in
                if frame < marks.count { SubjectPainter.draw(marks[frame], on: &picture) }
            }
        }
    }

    /// The classic engine and an ONNX model know only what needs no network of ours to be recognised.
    func engine(for options: DetectOptions, job: Job) throws -> any SaliencyEngine {
        if case .custom(let engine) = configuration.engine.choice { return engine }
        if options.kinds.isSubset(of: [.thing, .text, .panel]) { return try engine(job: job) }
        return try learnedEngine(for: "Finding people, animals, balls and vehicles", job: job)
    }
}

extension Detections {
    /// - Parameter region: What the boxes of the subjects and the matches are fractions of.
    fileprivate init(
        _ all: [Subject.State], of kinds: Set<Subject.Kind>, faces: [Face], matches: [NameMatch],
        in region: FractionRect
    ) {
        let subjects = all.filter { kinds.contains($0.kind) }.map { $0.placed(in: region) }
        var placed = matches.sorted { $0.confidence > $1.confidence }
        for index in placed.indices { placed[index].box = placed[index].box.placed(in: region) }
        self.init(subjects: subjects.sorted { $0.confidence > $1.confidence }, faces: faces, matches: placed)
    }

    fileprivate var marks: [SubjectPainter.Mark] {
        let boxes: [(Int, FractionRect)] = subjects.map { ($0.id, $0.box) } + matches.map { ($0.id, $0.box) }
        return boxes.map { SubjectPainter.Mark(number: $0, box: $1) }
            + faces.map { SubjectPainter.Mark(number: $0.id ?? 0, box: $0.box, landmarks: $0.landmarks) }
    }
}
