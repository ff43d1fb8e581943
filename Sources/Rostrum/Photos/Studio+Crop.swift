import Foundation
import RostrumMedia

extension Studio {
    /// Finds the best crop of a photo, and writes it if there is an `output`.
    ///
    /// The output is JPEG, PNG or WebP by its extension. It is upright, keeps the photo's profile and as much of its
    /// depth and transparency as the format holds, and has no other metadata.
    ///
    /// A file may also be a video, from which a sharp, representative frame with a clear subject is taken.
    ///
    /// - Parameter shape: The window's shape, or `.automatic` for the salient box. Only an exact size scales pixels.
    @discardableResult
    public func crop(
        _ photo: PhotoInput, to output: URL? = nil, shape: OutputShape = .automatic,
        options: CropOptions = CropOptions(), progress: JobProgress.Handler? = nil
    ) async throws -> Crop {
        try await crop(photo, orders: [(output, shape)], options: options, progress: progress)[0]
    }

    /// Finds the best crop of a photo or video file, and writes it if there is an `output`.
    @discardableResult
    public func crop(
        _ file: URL, to output: URL? = nil, shape: OutputShape = .automatic, options: CropOptions = CropOptions(),
        progress: JobProgress.Handler? = nil
    ) async throws -> Crop {
        try await crop(.file(file), to: output, shape: shape, options: options, progress: progress)
    }

    /// Writes several crops from one analysis, and returns one for each destination.
    @discardableResult
    public func crop(
        _ photo: PhotoInput, to destinations: [Destination], options: CropOptions = CropOptions(),
        progress: JobProgress.Handler? = nil
    ) async throws -> [Crop] {
        try await crop(photo, orders: destinations.map { ($0.url, $0.shape) }, options: options, progress: progress)
    }

    /// Finds the best crop of each shape from one analysis, and writes nothing.
    public func crop(
        _ photo: PhotoInput, shapes: [OutputShape], options: CropOptions = CropOptions(),
        progress: JobProgress.Handler? = nil
    ) async throws -> [Crop] {
        try await crop(photo, orders: shapes.map { (nil, $0) }, options: options, progress: progress)
    }

    private func crop(
        _ input: PhotoInput, orders: [(url: URL?, shape: OutputShape)], options: CropOptions,
        progress: JobProgress.Handler?
    ) async throws -> [Crop] {
        try options.validate()
        for order in orders { try order.shape.validate(limits: configuration.limits) }
        try Delivery.checkDistinct(orders.compactMap(\.url))
        let video = input.url.flatMap { MediaFolder.isPhoto($0) ? nil : $0 }
        return try await job(threads: video == nil ? 1 : nil, progress: progress).run { job in
            let files = try orders.map { order in try order.url.map { try options.claim($0, source: input) } }
            func search() throws -> NameSearch? {
                try NameSearch(for: options.name.map { [$0] } ?? [], studio: self, job: job)
            }
            let poster = try video.map { video in
                try FileStamp.watching([video]) {
                    try Poster(of: video, engine: { try engine(job: job) }, search: search, job: job)
                }
            }
            let photo = try Photo(poster.map { .picture($0.picture) } ?? input, limits: job.limits)
            let chosen = try search()?.bestPlaces(in: photo, called: input.name)[0]
            if let name = options.name, chosen == nil {
                job.note("Found nothing like '\(name.excerpt)' in \(input.name), so it is cropped as usual.")
            }
            let study = try CropStudy(photo, kind: options.kind, chosen: chosen, engine: engine(job: job), job: job)
            if study.isBlank {
                job.note("Found no subject in \(input.name), which is blank, so the crop is its centre.")
            }
            if photo.info.hasMorePictures { job.note(input.firstPictureNote) }
            return try zip(orders, files).map { order, file in
                let window = study.window(aspect: order.shape.aspect?.value, options: options)
                try file?.commit(study.pixels(in: window, size: order.shape.size), quality: options.quality, job: job)
                return Crop(
                    window: poster?.inFrame(window) ?? window, sourceSize: poster?.frameSize ?? photo.info.size,
                    time: poster?.time, notes: job.notes)
            }
        }
    }
}

extension PhotoInput {
    /// For an animation, or a file with several pages.
    var firstPictureNote: String { "Only the first of the pictures in \(name) was used." }
}

extension OutputFile {
    /// Fills the file with a picture, and gives it its name.
    func commit(_ bitmap: consuming Bitmap, quality: Int, job: Job) throws {
        try job.checkpoint()
        try append(PhotoWriter.encode(bitmap, for: url, quality: quality))
        try job.checkpoint()
        try commit()
    }
}
