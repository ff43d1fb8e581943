import Foundation
import RostrumMedia

extension Studio {
    /// Reframes a video to another aspect ratio.
    ///
    /// - Parameters:
    ///   - video: The file to read.
    ///   - file: The file to write. Its extension picks the format: a video, a track, or keyframes for an editor.
    ///   - aspect: The new shape; without one, 9:16. The output keeps the source's short side.
    ///   - options: How the camera behaves.
    ///   - output: How the file is written.
    ///   - progress: Told how far the work has come.
    /// - Returns: The track that was planned, and any notes for the user.
    /// - Throws: ``RostrumError``, or `CancellationError`.
    @discardableResult
    public func reframe(
        _ video: URL, to file: URL, aspect: AspectRatio? = nil, options: ReframeOptions = ReframeOptions(),
        output: OutputOptions = OutputOptions(), progress: JobProgress.Handler? = nil
    ) async throws -> Outcome {
        let destination = Destination(file, shape: .aspect(aspect))
        return try await reframe(video, to: [destination], options: options, output: output, progress: progress)
    }

    /// Reframes a video to any number of files, shapes and parts, from one analysis.
    ///
    /// - Parameters:
    ///   - video: The file to read.
    ///   - destinations: The files to write. Each appears whole or not at all.
    ///   - options: How the camera behaves.
    ///   - output: How the files are written.
    ///   - progress: Told how far the work has come.
    /// - Returns: The track of each shape and part, and any notes for the user.
    /// - Throws: ``RostrumError``, or `CancellationError`.
    @discardableResult
    public func reframe(
        _ video: URL, to destinations: [Destination], options: ReframeOptions = ReframeOptions(),
        output: OutputOptions = OutputOptions(), progress: JobProgress.Handler? = nil
    ) async throws -> Outcome {
        try await job(progress: progress).run { job in
            try options.validate()
            var shaped = destinations
            for index in shaped.indices {
                shaped[index].shape = try options.shape(for: shaped[index].shape, limits: job.limits)
            }
            try Delivery.checkDistinct(destinations.map(\.url))
            let file = try VideoFile(url: video, limits: job.limits)
            let inputs = [video] + [options.captions?.file].compactMap { $0 }
            let films = try Film.all(for: shaped, parts: options.ranges, inputs: inputs, options: output, job: job) {
                Reframer.size(of: $0, source: file.source.size, picture: file.source.size.bounds, style: options.style)
            }
            try file.checkUnchanged()
            let excerpts = try Excerpts(
                films.flatMap(\.ranges), of: file, shapes: films.map(\.shape), options: options,
                keepsLocation: output.video.keepsLocation, isReviewed: films.contains(where: \.delivery.showsSubjects),
                studio: self, job: job)
            let tracks = try films.map { try excerpts.track(of: $0.ranges, shape: $0.shape) }
            let (heat, scenes) = (excerpts.reframers.flatMap(\.heat), excerpts.reframers.flatMap(\.scenes))
            var files: [URL] = []
            for (film, track) in zip(films, tracks) {
                let covers = try film.writeCovers(of: track, engine: { try engine(job: job) }, job: job)
                files += try film.delivery.write(track, heat: heat, scenes: scenes) + covers
            }
            return Outcome(tracks: tracks, files: files, notes: job.notes, skipped: [])
        }
    }

    /// Plans the camera over a video without writing anything, so that the track can be changed and then rendered.
    ///
    /// - Parameters:
    ///   - video: The file to read.
    ///   - aspect: The new shape; without one, 9:16. The film keeps the source's short side.
    ///   - options: How the camera behaves.
    ///   - progress: Told how far the work has come.
    /// - Returns: The track.
    /// - Throws: ``RostrumError``, or `CancellationError`.
    public func plan(
        _ video: URL, aspect: AspectRatio? = nil, options: ReframeOptions = ReframeOptions(),
        progress: JobProgress.Handler? = nil
    ) async throws -> Track {
        try await plan(video, shape: .aspect(aspect), options: options, progress: progress)
    }

    /// Plans as ``plan(_:aspect:options:progress:)`` does, for an exact size or any other shape.
    public func plan(
        _ video: URL, shape: OutputShape, options: ReframeOptions = ReframeOptions(),
        progress: JobProgress.Handler? = nil
    ) async throws -> Track {
        try await job(progress: progress).run { job in
            try options.validate()
            let shape = try options.shape(for: shape, limits: job.limits)
            return try FileStamp.watching([video]) {
                let file = try VideoFile(url: video, limits: job.limits)
                let excerpts = try Excerpts(
                    options.ranges, of: file, shapes: [shape], options: options, keepsLocation: false,
                    isReviewed: false, studio: self, job: job)
                return try excerpts.track(of: options.ranges, shape: shape)
            }
        }
    }

    /// The video's track at each of `sizes`.
    func tracks(of video: URL, sizes: [PixelSize], options: ReframeOptions, job: Job) throws -> [Track] {
        try FileStamp.watching([video]) {
            try Reframer(
                video: VideoFile(url: video, limits: job.limits), engine: engine(job: job), options: options,
                keepsSubjects: false, job: job
            ) { _ in sizes }.tracks
        }
    }
}
