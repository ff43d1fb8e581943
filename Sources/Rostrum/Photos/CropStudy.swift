import RostrumMedia
import RostrumPerception

/// One analysis of a photo, from which any number of crops can be taken.
struct CropStudy {
    private let photo: Photo
    /// What was analysed, whatever the output. It is enough for a thumbnail too, which saves decoding twice.
    private let preview: Bitmap
    private let planner: CropPlanner
    let isBlank: Bool

    /// - Parameter chosen: The box of what the user asked for, if they did.
    init(_ photo: Photo, kind: Saliency.Kind, chosen: FractionRect? = nil, engine: any SaliencyEngine, job: Job) throws
    {
        let size = photo.info.size
        let analyser = PhotoAnalyser(engine: engine, size: size, purpose: .crop(kind))
        let preview = try photo.raster(atLeast: analyser.readingSize)
        func picture(size: PixelSize) throws -> Picture {
            try job.checkpoint()
            return try preview.analysisPicture(size: size)
        }
        let (isBlank, nothing) = (
            try picture(size: engine.inputSize(for: size)).isBlank, HeatMap(Plane(size: HeatMap.size))
        )
        let look = try isBlank ? Look(attention: nothing, objectness: nothing) : analyser.look(at: picture)
        planner = CropPlanner(
            look: look, sighting: try analyser.sighting(of: look, picture: picture), size: size, chosen: chosen)
        (self.photo, self.preview, self.isBlank) = (photo, preview, isBlank)
    }

    func window(aspect: Double?, options: CropOptions) -> PixelRect {
        if isBlank { return planner.widestWindow(aspect: aspect ?? photo.info.size.aspect) }
        if let aspect, options.padding == nil { return planner.widestWindow(aspect: aspect) }
        return planner.closeWindow(kind: options.kind, padding: options.padding ?? 0, aspect: aspect)
    }

    /// What the window shows, at `size` or else unscaled.
    func pixels(in window: PixelRect, size: PixelSize?) throws -> Bitmap {
        let size = size ?? window.wholeSize
        let needed = photo.info.size.scaled(by: min(1, size.bounds.width / window.width))
        let isEnough = preview.size.width >= needed.width && preview.size.height >= needed.height
        let source = isEnough ? preview : try photo.raster(atLeast: needed)
        return try source.resized(to: size, region: window.inFractions(of: photo.info.size))
    }
}

extension PixelRect {
    /// The size of a rectangle of whole pixels.
    var wholeSize: PixelSize { PixelSize(width: Int(width), height: Int(height)) }
}
