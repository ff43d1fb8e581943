import Foundation

extension Studio {
    /// Writes a file from a track, with no analysis.
    ///
    /// - Parameters:
    ///   - track: The plan, as another call made it or as it was read from a file.
    ///   - file: The file to write. Its extension picks the format: a video, a track, or keyframes for an editor.
    ///   - options: What is taken from the track, and what is added to it.
    ///   - output: How the file is written.
    ///   - progress: Told how far the work has come.
    /// - Returns: The track as it was written, the file, and notes for the user.
    /// - Throws: ``RostrumError``, or `CancellationError`.
    @discardableResult
    public func render(
        _ track: Track, to file: URL, options: RenderOptions = RenderOptions(), output: OutputOptions = OutputOptions(),
        progress: JobProgress.Handler? = nil
    ) async throws -> Outcome {
        try await render(track, to: [Destination(file)], options: options, output: output, progress: progress)
    }

    /// Writes files from a track, with no analysis. Each file's extension picks its format.
    ///
    /// - Parameters:
    ///   - track: The plan, as another call made it or as it was read from a file.
    ///   - files: What to write: video, the track, its windows, a review page, a contact sheet or an editor's file.
    ///   - span: The part of the film to keep, in seconds from its start.
    ///   - options: How the files are written.
    ///   - progress: Told how far a render has come.
    /// - Returns: The track as it was written, the files, and notes for the user.
    /// - Throws: ``RostrumError`` when the track is wrong, a file cannot be written, or a source that the files need
    ///   is missing or no longer matches the track.
    @discardableResult
    public func render(
        _ track: Track, to files: [URL], span: Range<Double>? = nil, options: OutputOptions = OutputOptions(),
        progress: JobProgress.Handler? = nil
    ) async throws -> Outcome {
        var taking = RenderOptions()
        taking.parts = span.map { [$0] } ?? []
        return try await render(
            track, to: files.map { Destination($0) }, options: taking, output: options, progress: progress)
    }

    /// Writes films of any number of parts and sizes from a track, perhaps with new captions.
    ///
    /// - Parameters:
    ///   - track: The plan, as another call made it or as it was read from a file.
    ///   - destinations: The files to write. A shape, where one is given, is a size of the track's own shape.
    ///   - options: What is taken from the track, and what is added to it.
    ///   - output: How the files are written.
    ///   - progress: Told how far the work has come.
    /// - Returns: The track of each size and part, the files, and notes for the user.
    /// - Throws: ``RostrumError``, or `CancellationError`.
    @discardableResult
    public func render(
        _ track: Track, to destinations: [Destination], options: RenderOptions = RenderOptions(),
        output: OutputOptions = OutputOptions(), progress: JobProgress.Handler? = nil
    ) async throws -> Outcome {
        try await job(progress: progress).run { job in
            try track.validate(limits: job.limits)
            let inputs = track.inputs + [options.captions?.file].compactMap { $0 }
            let parts = options.parts.isEmpty ? [Range<Double>.allTime] : options.parts
            let films = try Film.all(for: destinations, parts: parts, inputs: inputs, options: output, job: job) {
                try track.resized(as: $0, limits: job.limits).size
            }
            func cut(_ whole: Track) throws -> [Track] {
                try films.map { film in
                    let part = try options.parts.isEmpty ? whole : whole.joining(film.ranges)
                    return try part.resized(as: film.shape, limits: job.limits)
                }
            }
            var tracks = try cut(track)
            for (film, part) in zip(films, tracks) where film.needsMedia || options.captions != nil {
                try part.checkMedia(job: job)
            }
            if let captions = options.captions {
                let captioner = try Captioner(
                    captions, for: track.sources, keepsLocation: output.video.keepsLocation, job: job)
                // The whole film is captioned first, since a slideshow's captions are timed by it.
                tracks = try cut(captioner.captioned(track, subjects: subjects(shownBy: tracks, job: job)))
            }
            var files: [URL] = []
            for (film, part) in zip(films, tracks) {
                let covers = try film.writeCovers(of: part, engine: { try engine(job: job) }, job: job)
                files += try film.delivery.write(part, heat: []) + covers
            }
            return Outcome(tracks: tracks, files: files, notes: job.notes, skipped: [])
        }
    }
}

extension Track {
    fileprivate func resized(as shape: OutputShape, limits: Limits) throws -> Track {
        guard shape != .automatic else { return self }
        try shape.validate(limits: limits)
        guard let wanted = shape.size else {
            throw RostrumError(
                .invalidOption, "A track keeps its shape; give a size in pixels, such as \(size.scaled(by: 0.5)).")
        }
        return try resized(to: wanted, limits: limits)
    }
}
