import Foundation
import RostrumExport

/// The files that one track is to become: claimed before the analysis, and written after it.
struct Delivery: Sendable {
    /// In the order given, each with its place in `OutputFormat.all`.
    private let outputs: [(format: Int, file: OutputFile)]
    private let options: OutputOptions
    private let job: Job

    /// Does everything that can fail before there is a track, and claims the files.
    ///
    /// - Parameters:
    ///   - inputs: Files that must never be replaced.
    ///   - size: The size of the film, if it is known yet.
    init(urls: [URL], inputs: [URL], size: PixelSize?, options: OutputOptions, job: Job) throws {
        try options.editor.validate()
        try Self.checkDistinct(urls)
        if let size { try job.limits.check(output: size) }
        let formats = try urls.map(OutputFormat.index)
        for (format, url) in zip(formats, urls) {
            try OutputFormat.all[format].foresee(url, size, inputs, options, job.limits)
        }
        outputs = try zip(formats, urls).map { format, url in
            (format, try OutputFile(url, overwrite: options.overwrite, inputs: inputs))
        }
        (self.options, self.job) = (options, job)
    }

    /// Refuses two names for one file. A call with several deliveries checks all of their files together.
    static func checkDistinct(_ urls: [URL]) throws {
        var seen: Set<String> = []
        for url in urls {
            guard seen.insert(url.followingLinks.path).inserted else {
                throw RostrumError.writing(
                    url, .invalidOption, cause: "it is asked for twice", remedy: "give each output its own name")
            }
        }
    }

    /// Whether any of the files shows or links to the sources, rather than holding numbers alone.
    var needsMedia: Bool { outputs.contains { OutputFormat.all[$0.format].needsMedia } }

    /// Whether any of the files shows what was found in the sources.
    var showsSubjects: Bool { outputs.contains { OutputFormat.all[$0.format].showsSubjects } }

    /// Writes every file, the quickest first so that an interrupted render keeps its track.
    ///
    /// - Returns: The files in the order in which they were given.
    func write(_ track: Track, heat: [HeatSample], scenes: [ReviewScene] = []) throws -> [URL] {
        try track.validate(limits: job.limits)
        for (format, file) in outputs { try OutputFormat.all[format].check(track, for: file.url, limits: job.limits) }
        for (format, file) in outputs.sorted(by: { $0.format < $1.format }) {
            try job.checkpoint()
            try file.checkInputs()
            let format = OutputFormat.all[format]
            do {
                try format.write(
                    OutputFormat.Order(track: track, heat: heat, scenes: scenes, file: file, options: options, job: job)
                )
            } catch let error as RostrumError {
                // A source that changes under its reader looks damaged.
                try file.checkInputs()
                throw error
            }
            try file.commit(as: format.isDigest || track.sources.contains(where: \.isStill) ? .digest : .result)
        }
        return outputs.map(\.file.url)
    }
}
