/// Frames that can be read from start to end once.
package protocol FrameStream: Sendable {
    /// What the video says about itself. Its `frameCount` is an estimate, or 0, until the frames have been read.
    var source: Track.Source { get }

    /// Hands over every frame in order, on the calling thread.
    func read(job: Job, each: (any Frame) throws -> Void) throws
}

/// A video that can be read any number of times, without being held in memory.
///
/// Times are in seconds from the video's first frame.
package protocol FrameSource: FrameStream {
    /// Hands over in order, on the calling thread, each frame that starts within `span`.
    ///
    /// This is decoding for analysis, which may trade a little fidelity for speed. It stops at `job`'s checkpoints,
    /// and tells `job` of damage or truncation.
    func read(span: Range<Double>, job: Job, each: (any Frame) throws -> Void) throws

    /// The start of every frame and then the end of the last, found without decoding where the file allows it.
    func frameTimes(job: Job) throws -> [Double]

    /// Hands over in order the first sound track within `span`, mixed down to one channel at 16 kHz, starting at
    /// `span`'s start (or at 0) with gaps filled by silence. Hands over nothing when there is no sound.
    func readSound(span: Range<Double>, job: Job, each: ([Float]) throws -> Void) throws
}

extension FrameSource {
    package func read(job: Job, each: (any Frame) throws -> Void) throws {
        try read(span: .allTime, job: job, each: each)
    }
}

/// One decoded frame. It may be kept for a while, and used from any thread.
package protocol Frame: Sendable {
    /// When the frame appears. Times rise strictly.
    var time: Double { get }
    /// How long the frame is shown if no other follows it.
    var duration: Double { get }

    /// `region` of the upright frame at `size`, in sRGB, tone-mapped when it is HDR.
    func picture(size: PixelSize, region: FractionRect) throws -> Picture

    /// The whole upright frame at a small `size`, cheaply enough to ask of every frame.
    func glimpse(size: PixelSize) throws -> Picture
}

extension Range where Bound == Double {
    /// The span that holds every frame.
    package static var allTime: Range<Double> { 0..<Double.infinity }
}
