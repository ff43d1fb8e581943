import Foundation
import RostrumExport
import RostrumMedia
import RostrumPerception

extension Studio {
    /// The languages that Tesseract can read on this machine.
    public static var readableLanguages: [String] { TextReader.installedLanguages }

    /// Reads the lines of text in a photo, from the top. It needs no weights, unless `options` ask for saliency.
    ///
    /// - Throws: ``RostrumError``, of kind `modelUnavailable` when a language is not installed.
    public func text(in photo: PhotoInput, options: ReadOptions = ReadOptions(), progress: JobProgress.Handler? = nil)
        async throws -> [RecognisedText]
    {
        try await job(threads: 1, progress: progress).run { job in
            let seen = try Photo(photo, limits: job.limits).showing(options.region)
            let (reader, choose) = (try TextReader(languages: options.languages), try choice(for: options, job: job))
            let canvas = Canvas(size: seen.info.size, picture: try seen.raster().analysisPicture)
            return try reader.lines(on: canvas, job: job, where: choose(canvas)).map { $0.placed(in: seen.region) }
        }
    }

    /// Reads the lines of text in a photo file.
    public func text(in file: URL, options: ReadOptions = ReadOptions(), progress: JobProgress.Handler? = nil)
        async throws -> [RecognisedText]
    {
        try await text(in: .file(file), options: options, progress: progress)
    }

    /// Gives the text in each frame of a video. A line has its best reading for as long as it stays, and so the first
    /// frame comes once the whole video has been read.
    public func text(inVideo url: URL, options: ReadOptions = ReadOptions(), progress: JobProgress.Handler? = nil)
        -> VideoAnalysis<TextFrame>
    {
        analysis(of: url, progress: progress) { video, job, emit in
            let (seen, reader) = (try video.showing(options.region), try TextReader(languages: options.languages))
            let (lines, times) = try VideoTextReader.read(
                seen, with: reader, job: job, choose: choice(for: options, job: job))
            try Readings(lines).forEach(of: times) { frame, lines in
                try emit(TextFrame(frame: frame, time: times[frame], lines: lines.map { $0.placed(in: seen.region) }))
            }
        }
    }

    /// Reads the subtitles that are burnt into a video, and writes them to any `files`, as SRT or WebVTT.
    ///
    /// With a region in `options`, every line that stays in it counts as a subtitle.
    ///
    /// - Throws: ``RostrumError``, of kind `noSubject` when there are files to write and no subtitles.
    @discardableResult
    public func subtitles(
        inVideo url: URL, to files: [URL] = [], options: ReadOptions = ReadOptions(), overwrite: Bool = false,
        progress: JobProgress.Handler? = nil
    ) async throws -> Subtitles {
        try await job(progress: progress).run { job in
            let formats = try files.map(Self.subtitleFormat)
            try Delivery.checkDistinct(files)
            let seen = try VideoFile(url: url, limits: job.limits).showing(options.region)
            let outputs = try files.map { try OutputFile($0, overwrite: overwrite, inputs: [url]) }
            let (reader, choose) = (try TextReader(languages: options.languages), try choice(for: options, job: job))
            let areAll = seen.region != .whole
            let lines = try FileStamp.watching([url]) {
                try VideoTextReader.read(seen, with: reader, job: job) { canvas in
                    let isWanted = try choose(canvas)
                    return { (areAll || $0.midY > Readings.highestSubtitle) && isWanted($0) }
                }.lines
            }
            let cues = Readings(lines).subtitles(areAll: areAll)
            guard !cues.isEmpty || files.isEmpty else {
                throw RostrumError(
                    .noSubject, file: url, "No subtitles could be read in '\(url.displayPath)'; \(Remedy.readRegion).")
            }
            for (file, format) in zip(outputs, formats) {
                try file.append(format.text(of: cues.map { ($0.span, $0.text) }))
                try file.commit()
            }
            return Subtitles(cues: cues, notes: job.notes)
        }
    }

    private static func subtitleFormat(of file: URL) throws -> SubtitleFile {
        guard let format = SubtitleFile(rawValue: file.pathExtension.lowercased()), format != .ass else {
            throw RostrumError.writing(
                file, .invalidOption, cause: "subtitles are written as SRT or WebVTT",
                remedy: "end its name with .srt or .vtt")
        }
        return format
    }

    /// A line that a salient box cuts is read whole.
    private func choice(for options: ReadOptions, job: Job) throws -> VideoTextReader.Choice {
        guard let kind = options.salientKind else { return { _ in { _ in true } } }
        let engine = try engine(job: job)
        return { canvas in
            let analyser = PhotoAnalyser(engine: engine, size: canvas.size, purpose: .saliency(kind))
            let look = try analyser.look { try canvas.picture($0, .whole) }
            let boxes = Saliency(look: look, kind: kind, revision: engine.revision).salientObjects.map(\.box)
            return { line in boxes.contains { line.share(inside: $0) > 0.3 } }
        }
    }
}
