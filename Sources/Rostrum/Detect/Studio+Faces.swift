import Foundation
import RostrumMedia
import RostrumPerception

/// The faces in one frame of a video.
public struct FaceFrame: Hashable, Sendable {
    /// The frame's number, counted from 0.
    public let frame: Int
    /// Seconds from the video's first frame.
    public let time: Double
    /// The shot that the frame belongs to, counted from 0.
    public let shot: Int
    /// The faces, most confident first.
    public let faces: [Face]
}

extension Studio {
    /// Finds the faces in a photo, most confident first, down to about a twentieth of its height.
    ///
    /// With `landmarks`, each face also has its landmarks, roll, yaw and capture quality. With a `region`, only that part
    /// is looked at, and results are still in fractions of the whole picture.
    ///
    /// - Throws: ``RostrumError``, also when the engine is the classic one, which knows no faces.
    public func faces(
        in photo: PhotoInput, region: FractionRect = .whole, landmarks: Bool = false,
        progress: JobProgress.Handler? = nil
    ) async throws
        -> [Face]
    {
        try await job(threads: 1, progress: progress).run {
            try faces(in: Photo(photo, limits: $0.limits).showing(region), landmarks: landmarks, job: $0)
        }
    }

    /// Finds the faces in a photo file.
    public func faces(
        in file: URL, region: FractionRect = .whole, landmarks: Bool = false, progress: JobProgress.Handler? = nil
    ) async throws
        -> [Face]
    {
        try await faces(in: .file(file), region: region, landmarks: landmarks, progress: progress)
    }

    /// Finds the faces in each frame of a video, each with an id that lasts through its shot. A frame takes about five
    /// times as long as it does for saliency.
    public func faces(
        inVideo url: URL, region: FractionRect = .whole, landmarks: Bool = false, progress: JobProgress.Handler? = nil
    )
        -> VideoAnalysis<FaceFrame>
    {
        analysis(of: url, progress: progress) { video, job, emit in
            try scanFaces(in: video.showing(region), landmarks: landmarks, firstID: 0, job: job, each: emit)
        }
    }

    func faces(in photo: Photo, landmarks: Bool, job: Job) throws -> [Face] {
        let size = Self.faceInputSize(for: photo.info.size)
        let faces = try faceEngine(job: job).faces(in: photo.raster(atLeast: size).analysisPicture(size: size))
        guard landmarks, !faces.isEmpty else { return faces.map { $0.placed(in: photo.region) } }
        let canvas = Canvas(size: photo.info.size, picture: try photo.raster().analysisPicture)
        return try FaceMarker.marked(faces, on: canvas).map { $0.placed(in: photo.region) }
    }

    func scanFaces(in video: VideoRegion, landmarks: Bool, firstID: Int, job: Job, each: (FaceFrame) throws -> Void)
        throws
    {
        let (engine, size) = (try faceEngine(job: job), Self.faceInputSize(for: video.source.size))
        // A small face can blink or speak without changing a glimpse.
        let scan = FrameScan(video: video, skipsRepeats: !landmarks) { frame, _ in
            let faces = try engine.faces(in: frame.picture(size: size, region: .whole))
            return landmarks ? try FaceMarker.marked(faces, on: Canvas(frame, size: video.source.size)) : faces
        }
        var numberer = FaceNumberer(firstID: firstID)
        try scan.run(job: job) {
            let faces = numberer.numbering($0.value, at: $0.time, shot: $0.shot).map { $0.placed(in: video.region) }
            try each(FaceFrame(frame: $0.frame, time: $0.time, shot: $0.shot, faces: faces))
        }
    }

    private static func faceInputSize(for size: PixelSize) -> PixelSize {
        LearnedEngine.inputSize(for: size, tokens: LearnedEngine.closeTokens)
    }

    private func faceEngine(job: Job) throws -> any SaliencyEngine {
        if case .custom(let engine) = configuration.engine.choice { return engine }
        return try learnedEngine(for: "Finding faces", job: job)
    }
}
