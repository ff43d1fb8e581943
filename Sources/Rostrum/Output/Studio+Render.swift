import Foundation

extension Studio {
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
        try await job(progress: progress).run { job in
            try track.validate(limits: job.limits)
            let part = try span.map(track.trimmed) ?? track
            let delivery = try Delivery(urls: files, inputs: track.inputs, size: track.size, options: options, job: job)
            if delivery.needsMedia { try part.checkMedia(job: job) }
            let written = try delivery.write(part, heat: [])
            return Outcome(tracks: [part], files: written, notes: job.notes, skipped: [])
        }
    }
}
