/// How a video file is encoded. Its extension picks the container.
public struct VideoOptions: Hashable, Sendable {
    /// `h264`, `hevc`, `vp9`, `av1`, `prores`, or the FFmpeg name of any encoder.
    ///
    /// Without one, WebM gets VP9, HDR video gets HEVC, and all else gets H.264.
    public var codec: String?
    /// The encoder's constant rate factor, where lower is better and larger. Without one, each codec has a default.
    public var crf: Double?
    /// The encoder's trade of speed for size, such as `veryfast` or `slow`.
    public var preset: String?
    /// Whether HDR video is tone-mapped to BT.709, rather than kept.
    public var sdr: Bool = false
    /// Whether the source's tags that say where it was filmed are carried over.
    public var keepsLocation: Bool = false
    /// Whether the file is for a browser to scrub through: frequent key frames, one AAC track, and nothing else.
    package var isForScrubbing: Bool = false
    /// Whether it is a stream: the encoder holds no frame back, is quick unless told otherwise, and makes a key frame
    /// every two seconds.
    package var isLive: Bool = false

    /// The default options.
    public init() {}
}
