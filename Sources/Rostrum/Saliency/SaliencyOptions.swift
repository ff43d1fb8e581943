import Foundation

/// What to find in a photo or a video, and where to draw it.
public struct SaliencyOptions: Sendable {
    /// Which kind of saliency to find.
    public var kind: Saliency.Kind
    /// The part of the picture to look at. Results are in fractions of the whole picture all the same.
    public var region: FractionRect = .whole
    /// Whether a video's boxes are steadied and given ids. Otherwise each frame is analysed alone.
    public var isSteadied: Bool = true
    /// Files in which to draw the result over the input: pictures for a photo, and videos for a video.
    public var overlays: [URL] = []
    /// How the overlays show the result.
    public var style: SaliencyStyle = .heatMap
    /// Whether an overlay may replace an existing file. The input is never replaced.
    public var overwrite: Bool = false
    /// How a video's overlays are encoded.
    public var video: VideoOptions = VideoOptions()

    /// The default options for one kind of saliency.
    public init(kind: Saliency.Kind = .attention) {
        self.kind = kind
    }
}
