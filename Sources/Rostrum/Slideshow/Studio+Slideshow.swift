import Foundation
import RostrumMedia

extension Studio {
    /// Makes a Ken Burns slideshow, with a move that suits each photo.
    ///
    /// ```swift
    /// try await Studio().slideshow([holidayFolder], to: film)
    /// ```
    ///
    /// - Parameters:
    ///   - inputs: Photos, videos, folders of them and `.txt` lists, in order.
    ///   - file: The file to write. Its extension picks the format: a video, a track, or keyframes for an editor.
    ///   - aspect: The film's shape; without one, 16:9. Its short side is 1080 pixels.
    ///   - options: How the film is planned.
    ///   - output: How the file is written.
    ///   - progress: Told how far the work has come.
    /// - Returns: The track and file. Inputs that could not be read are left out and listed in ``Outcome/skipped``.
    /// - Throws: ``RostrumError``, or `CancellationError`.
    @discardableResult
    public func slideshow(
        _ inputs: [URL], to file: URL, aspect: AspectRatio? = nil, options: SlideshowOptions = SlideshowOptions(),
        output: OutputOptions = OutputOptions(), progress: JobProgress.Handler? = nil
    ) async throws -> Outcome {
        let destination = Destination(file, shape: .aspect(aspect))
        return try await slideshow(inputs, to: [destination], options: options, output: output, progress: progress)
    }

    /// Makes a slideshow in any number of files and shapes, from one analysis.
    ///
    /// - Parameters:
    ///   - inputs: Photos, videos, folders of them and `.txt` lists, in order.
    ///   - destinations: The files to write, in any number of shapes. With none, a 1920×1080 track is only planned.
    ///   - options: How the film is planned.
    ///   - output: How the files are written.
    ///   - progress: Told how far the analysis and each render have come.
    /// - Returns: The tracks and files. Inputs that could not be read are left out and listed in ``Outcome/skipped``.
    /// - Throws: ``RostrumError`` when an option, a list or the music is wrong, nothing can be read, or a file cannot
    ///   be written.
    @discardableResult
    public func slideshow(
        _ inputs: [URL], to destinations: [Destination], options: SlideshowOptions = SlideshowOptions(),
        output: OutputOptions = OutputOptions(), progress: JobProgress.Handler? = nil
    ) async throws -> Outcome {
        try await slideshow(
            of: inputs.map { Slide($0) }, to: destinations, options: options, output: output, progress: progress)
    }

    /// Makes a slideshow as ``slideshow(_:to:options:output:progress:)`` does, from slides that may each have their
    /// own length, move, stops, caption and layout.
    @discardableResult
    public func slideshow(
        of slides: [Slide], to destinations: [Destination], options: SlideshowOptions = SlideshowOptions(),
        output: OutputOptions = OutputOptions(), progress: JobProgress.Handler? = nil
    ) async throws -> Outcome {
        try await job(progress: progress).run { job in
            try options.validate()
            let cuts = try Self.slideshowSizes(of: destinations, limits: job.limits)
            let lineup = try Lineup(slides, outputs: destinations.map(\.url), options: options, job: job)
            try Delivery.checkDistinct(destinations.map(\.url))
            let deliveries = try cuts.map {
                try Delivery(
                    urls: $0.urls, inputs: lineup.inputs + options.music, size: $0.size, options: output, job: job)
            }
            let planner = try FilmPlanner(options: options, photos: lineup.photos, studio: self, job: job)
            let study = try SlideStudy(of: lineup, sizes: cuts.map(\.size), options: options, studio: self, job: job)
            let tracks = try cuts.map { try planner.track(of: study.subjects, size: $0.size) }
            // An encoder of large frames wants all the room there is, and takes far longer than loading the network again.
            if zip(deliveries, tracks).contains(where: { $0.needsMedia && $1.size.area > 1_500_000 }) {
                releaseEngine()
            }
            let files = try zip(deliveries, tracks).flatMap { try $0.write($1, heat: study.heat) }
            return Outcome(tracks: tracks, files: files, notes: job.notes, skipped: study.skipped)
        }
    }

    /// Each different size that is asked for, with its files.
    private static func slideshowSizes(of destinations: [Destination], limits: Limits) throws
        -> [(size: PixelSize, urls: [URL])]
    {
        let usual = PixelSize(width: 1920, height: 1080)
        var cuts: [(size: PixelSize, urls: [URL])] = []
        for destination in destinations {
            try destination.shape.validate(limits: limits)
            guard !destination.shape.isNative else {
                throw RostrumError(.invalidOption, "A slideshow has no native size; give one such as \(usual).")
            }
            let size = destination.shape.videoSize(from: usual.bounds, shortSide: usual.height, fallback: .landscape)
            if let index = cuts.firstIndex(where: { $0.size == size }) {
                cuts[index].urls.append(destination.url)
            } else {
                cuts.append((size, [destination.url]))
            }
        }
        return cuts.isEmpty ? [(usual, [])] : cuts
    }
}
