import Foundation
import RostrumMedia

/// A video or still of the edit.
struct Media {
    /// Counted from 1.
    let number: Int
    let source: Track.Source
    let link: MediaLink
    let timecode: Timecode
    /// Its length at the timeline's rate. A still is as long as its longest use, with both handles.
    let frameCount: Int
    /// The EXIF orientation of a still's linked file, from 1 to 8.
    let orientation: Int

    /// The channels of all its sound tracks together.
    var channels: Int { source.sound.map(\.channels).reduce(0, +) }

    static func all(
        of sources: [Track.Source], in placements: [Timeline.Placement], rate: FrameRate, links: [URL: MediaLink],
        export: Export
    ) throws -> [Media] {
        let handle = export.abilities.handle(at: rate)
        // Rounding to the timeline's frames can take a video's last shot a frame past its end.
        let reach = Dictionary(
            placements.map { ($0.source.id, $0.mediaStart(rate: rate, handle: handle) + $0.frames.count) },
            uniquingKeysWith: max)
        var all: [Media] = []
        for source in sources {
            guard let link = links[source.url], let used = reach[source.id] else { continue }
            try export.job.checkpoint()
            let photo = source.isStill ? try PhotoReader.info(at: link.localURL, limits: export.job.limits) : nil
            if let trouble = photo.flatMap(export.abilities.trouble) {
                export.note("links to \(trouble), which may not open rightly there; --gather converts copies")
            }
            all.append(
                Media(
                    number: all.count + 1, source: source, link: link, timecode: Timecode(of: source),
                    frameCount: source.isStill ? used + handle : max(used, rate.frames(source.duration)),
                    orientation: photo?.orientation ?? 1))
        }
        return all
    }
}

extension Abilities {
    /// The kind of photo that this is, in words, if the format's readers cannot be trusted with it.
    func trouble(with photo: PhotoInfo) -> String? {
        if let format = photo.format, !stills.contains(format) { return "\(format.rawValue) photos" }
        if photo.isCMYK { return "CMYK photos" }
        return photo.orientation != 1 && !turnsStills ? "photos that are turned by an EXIF tag" : nil
    }
}
