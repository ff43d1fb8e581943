import Rostrum

/// Everything that a command line can say. Most flags write straight into the library's own options.
struct Settings: Sendable {
    var operands: [String] = []

    var studio = Studio.Configuration()
    var onnx = ONNXSettings()
    var output = OutputOptions()
    var reframe = ReframeOptions()
    var slideshow = SlideshowOptions()
    var saliency = SaliencyOptions()
    var crop = CropOptions()
    var read = ReadOptions()
    var languages: [String] = []
    var lift = LiftOptions()
    var classify = ClassifyOptions()

    var isLive = false
    var delay: Double?
    var relinks: [Relink] = []
    var photoDuration: Double?
    var totalDuration: Double?
    var fitsMusic = false
    var saliencyStyle: SaliencyStyle?
    var sighting: Sighting?
    /// What `detect` looks for, with `nil` for faces.
    var detectedKinds: [Subject.Kind?] = []
    var findsLandmarks = false
    var followed: [Followed] = []
    var soughtNames: [String] = []
    var mostLabels: Int?
    var leastPrecision: Double?
    var leastRecall: Double?
    var listsLabels = false
    var liftsMask = false
    var liftsInstances = false
    var subjectNumbers: [Int] = []
    var subjectPoint: FractionPoint?
    var region = FractionRect.whole

    var quality: Int = CropOptions().quality
    var outputNames: [String] = []
    var skipsExisting = false
    var aspects: [AspectRatio] = []
    var sizes: [SizeChoice] = []
    var start: Double?
    var end: Double?
    var parts: [Range<Double>] = []
    var cover: Cover?
    var renderSize: PixelSize?
    var captionsName: String?
    var captionStyle: Captions.Style?
    var captionFont: String?

    var isQuiet = false
    var printsJSON = false
    var printsHeatMaps = false
    var printsTimings = false

    /// The part that `--start` and `--end` ask for.
    var span: Range<Double>? {
        get throws {
            guard start != nil || end != nil else { return nil }
            let (first, last) = (start ?? 0, end ?? .infinity)
            guard first < last else {
                throw RostrumError.usage("--end \(last.clockTime) is not after the start at \(first.clockTime).")
            }
            return first..<last
        }
    }
}
