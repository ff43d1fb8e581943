import Foundation
import RostrumMedia

/// Where the review page plays one video from.
struct ReviewVideo {
    let link: ReviewMedia.Video

    /// The video of each source that is one, by its `id`.
    static func all(for uses: [SourceUse], in folder: URL, job: Job) throws -> [String: ReviewVideo] {
        var videos: [String: ReviewVideo] = [:]
        for source in uses.map(\.source) where !source.isStill {
            let start = try VideoFile(url: source.url, limits: job.limits).startInBrowser(job: job)
            if start == nil { job.note("Not every browser plays '\(source.url.displayPath)'.") }
            let allowed = CharacterSet(charactersIn: "/.-_").union(CharacterSet(charactersIn: "a"..."z"))
            let path = source.url.relativePath(from: folder).addingPercentEncoding(withAllowedCharacters: allowed)
            videos[source.id] = ReviewVideo(
                link: ReviewMedia.Video(
                    url: path ?? "", name: source.url.lastPathComponent, offset: start ?? 0, isProxy: false))
        }
        return videos
    }
}
