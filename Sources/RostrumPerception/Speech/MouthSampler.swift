/// Picks the frames in which mouths are measured, and holds each until the look before it has found its faces.
struct MouthSampler {
    /// A head's place among the faces of a look, where its landmarks were unless it is turned away, and its height in
    /// pixels.
    typealias Target = (face: Int, crop: FaceCrop?, height: Double)

    /// The mouths to measure in one frame.
    struct Reading: Sendable {
        let frame: any Frame
        /// The place of the look among the video's sightings.
        let look: Int
        let targets: [Target]

        func mouths(size: PixelSize) throws -> [(face: Int, sample: MouthSample)] {
            try targets.compactMap { face, crop, _ in
                guard let crop, let marks = try FaceMarker.marks(near: crop, on: Canvas(frame, size: size)),
                    marks.isFace
                else { return nil }
                return (face, MouthSample(time: frame.time, openness: marks.gap(in: .innerLips)))
            }
        }
    }

    /// The least seconds between frames. It gives ten to thirteen a second, or two to a syllable.
    private static let interval: Double = 0.075
    /// Mouths are measured within this many seconds of a voice, since they open before it is heard.
    private static let earshot: Double = 0.3
    /// A face that is left alone is watched for this many seconds more, in case its company was only missed.
    private static let patience: Double = 2
    /// A head is sizeable from this many pixels, and from this share of the tallest one's height.
    private static let smallestHead: Double = 24
    private static let smallestShare: Double = 0.35
    private static let mostFaces = 6

    private var waiting: [(frame: any Frame, look: Int)] = []
    private var lastFrame = -Double.infinity
    private var lastCompany = -Double.infinity
    /// The targets of the latest looks, the last of which is number `looks - 1`.
    private var targets: [[Target]] = []
    private var looks = 0

    /// How many frames it holds.
    var held: Int { waiting.count }

    /// Offers the next frame, which comes at or after look number `look`.
    mutating func offer(_ frame: any Frame, look: Int, voice: Voice) {
        // A stream's voice is known only up to a little before its latest frame, and is likely to go on.
        let before = frame.time + Self.earshot > voice.end ? Self.patience : Self.earshot
        guard frame.time - lastFrame >= Self.interval, look >= 0,
            voice.peakLikelihood(in: frame.time - before..<frame.time + Self.earshot) > 0.5
        else { return }
        lastFrame = frame.time
        waiting.append((frame, look))
    }

    /// Takes the faces of the next look, or `nil` when they are those of the last.
    mutating func add(_ faces: [Target]?, at time: Double) {
        var sizeable = targets.last ?? []
        if let faces {
            let least = max(Self.smallestHead, Self.smallestShare * (faces.map(\.height).max() ?? 0))
            sizeable = faces.filter { $0.height >= least }.sorted { $0.height > $1.height }
        }
        if sizeable.count > 1 { lastCompany = time }
        targets.append(time - lastCompany <= Self.patience ? Array(sizeable.prefix(Self.mostFaces)) : [])
        looks += 1
    }

    /// The next frame whose look is known and has mouths to measure.
    mutating func next() -> Reading? {
        while let (frame, look) = waiting.first, look < looks {
            waiting.removeFirst()
            let faces = targets[targets.count - (looks - look)]
            if !faces.isEmpty { return Reading(frame: frame, look: look, targets: faces) }
        }
        targets = targets.suffix(1)
        return nil
    }
}
