import Foundation

/// What to detect in a photo or a video, and where to draw it.
public struct DetectOptions: Sendable {
    /// The kinds of subject to give.
    public var kinds: Set<Subject.Kind>
    /// Things to find by English words, such as `a red car`. Any but `person`, `cat` and `dog` need
    /// ``Studio/Model/phrases``, which is fetched on first use.
    public var names: [String] = []
    /// Whether to give the faces too, from a close look at every frame.
    public var findsFaces: Bool = false
    /// Whether those faces have their landmarks, roll, yaw and capture quality.
    public var findsLandmarks: Bool = false
    /// The part of the picture to look at. Results are in fractions of the whole picture all the same.
    public var region: FractionRect = .whole
    /// Files in which to draw the result, numbered, over the input: pictures for a photo, and videos for a video.
    public var overlays: [URL] = []
    /// Whether an overlay may replace an existing file. The input is never replaced.
    public var overwrite: Bool = false
    /// How a video's overlays are encoded.
    public var video: VideoOptions = VideoOptions()

    /// The default options for some kinds of subject.
    public init(kinds: Set<Subject.Kind> = Set(Subject.Kind.allCases)) { self.kinds = kinds }
}

/// What was detected in a photo, or in one frame of a video.
public struct Detections: Hashable, Sendable {
    /// The subjects, most confident first.
    public let subjects: [Subject.State]
    /// The faces, most confident first. Their ids are not those of any subject.
    public let faces: [Face]
    /// What has one of the ``DetectOptions/names``, the best first.
    public let matches: [NameMatch]
}

/// What was detected in one frame of a video.
public struct DetectionFrame: Hashable, Sendable {
    /// The frame's number, counted from 0.
    public let frame: Int
    /// Seconds from the video's first frame.
    public let time: Double
    /// The shot that the frame belongs to, counted from 0.
    public let shot: Int
    /// The subjects and faces.
    public let detections: Detections
}
