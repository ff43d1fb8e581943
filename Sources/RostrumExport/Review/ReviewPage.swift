import CReviewPage
import Foundation

/// Writes the page on which a person checks and corrects a track. Its files are in `Sources/ReviewPage`.
package enum ReviewPage {
    /// Fills `page`, which the caller commits, and puts beside it a proxy of each video that browsers cannot play.
    ///
    /// - Parameters:
    ///   - heat: The attention maps of the analysis, if there was one.
    ///   - scenes: The subjects that it found.
    ///   - overwrite: Whether a proxy from an earlier run may be replaced.
    package static func write(
        _ track: Track, heat: [HeatSample], scenes: [ReviewScene], to page: OutputFile, overwrite: Bool, job: Job
    )
        throws
    {
        let folder = page.url.resolvingSymlinksInPath().deletingLastPathComponent()
        let name = page.url.deletingPathExtension().lastPathComponent
        let uses = SourceUse.all(in: track)
        let videos = try ReviewVideo.all(for: uses, in: folder, job: job) {
            try OutputFile(
                side: folder.appendingPathComponent(name + ".proxy.mp4"), overwrite: overwrite, inputs: track.inputs)
        }
        let pictures = try ReviewPictures.all(for: uses, job: job)
        let heatBySource = ReviewHeat.thinned(heat, for: uses)
        let sources = zip(uses, pictures).map { use, pictures in
            ReviewMedia.Source(
                id: use.source.id, name: use.source.url.lastPathComponent, video: videos[use.source.id]?.link,
                photo: pictures.photo, thumbnails: pictures.thumbnails, heat: heatBySource[use.source.id] ?? [],
                scenes: ReviewScene.listed(scenes, for: use))
        }
        let safeAreas = Platform.allCases.map {
            ReviewMedia.SafeArea(name: $0.description, area: ReviewMedia.Box($0.safeArea.inPixels(of: track.size)))
        }
        let media = ReviewMedia(
            title: sources.count == 1 ? sources[0].name : name, trackName: name + ".edited.json",
            safeAreas: safeAreas, sources: sources)
        try fill(page, track: track.json(relativeTo: folder), media: media.json())
        let proxies = uses.compactMap { videos[$0.source.id]?.proxy }
        for proxy in proxies { try proxy.render(job: job) }
        for proxy in proxies { try proxy.commit(job: job) }
    }

    /// Only the markup is searched for markers, so that a file name which looks like one stays as it is.
    private static func fill(_ page: OutputFile, track: Data, media: Data) throws {
        let parts: [String: Data] = [
            "style": Data(String(cString: rostrum_review_style()).utf8),
            "script": Data(String(cString: rostrum_review_script()).utf8),
            "track": inert(track),
            "media": inert(media),
        ]
        for piece in String(cString: rostrum_review_markup()).split(separator: /\{\{|\}\}/) {
            try page.append(parts[String(piece)] ?? Data(piece.utf8))
        }
    }

    /// The same JSON with no `<`, so that nothing in it can end its element.
    private static func inert(_ json: Data) -> Data {
        var text = Data(capacity: json.count)
        for (index, piece) in json.split(separator: UInt8(ascii: "<"), omittingEmptySubsequences: false).enumerated() {
            if index > 0 { text.append(contentsOf: #"\u003c"#.utf8) }
            text.append(piece)
        }
        return text
    }
}
