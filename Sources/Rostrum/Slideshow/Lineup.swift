import Foundation

/// The files of a slideshow in order, once its folders and lists have been opened.
struct Lineup {
    let entries: [(slide: Slide, isPhoto: Bool)]
    /// Every file that is read, lists included.
    let inputs: [URL]

    /// - Parameter outputs: The files that the call writes, which are no part of any folder.
    init(_ given: [Slide], outputs: [URL], options: SlideshowOptions, job: Job) throws {
        let listed = try given.flatMap { slide in
            guard slide.url.pathExtension.lowercased() == "txt", !slide.url.isFolder else { return [slide] }
            return try SlideList(url: slide.url).slides(job: job).map { $0.inheriting(from: slide) }
        }
        let slides = try listed.flatMap { slide in
            try slide.validate(options: options)
            guard slide.url.isFolder else { return [slide] }
            let files = try MediaFolder(url: slide.url).slides(without: outputs, job: job)
            if files.isEmpty { job.note("The folder '\(slide.url.displayPath)' holds no photos or videos.") }
            return files.map { Slide($0).inheriting(from: slide) }
        }
        guard let first = given.first else {
            throw RostrumError(.invalidOption, "A slideshow needs photos; give some, or a folder of them.")
        }
        guard !slides.isEmpty else {
            throw RostrumError.reading(
                first.url, cause: "it holds no photos or videos", remedy: "give a folder or list that holds some")
        }
        entries = try slides.map { slide in
            try job.checkpoint()
            return (slide, MediaFolder.isPhoto(slide.url))
        }
        inputs = given.map(\.url) + slides.map(\.url)
    }

    var photos: [Slide] { entries.filter(\.isPhoto).map(\.slide) }
}
