import Foundation
import RostrumMedia

/// A video or still of the edit.
struct Media {
    /// Counted from 1.
    let number: Int
    let source: Track.Source
    let link: MediaLink
    let timecode: Timecode
    /// The whole frames of the timeline that it lasts. A still is as long as its longest use, with both handles.
    let frameCount: Int
    /// A still's linked file.
    let photo: PhotoInfo?
    /// What a video's own file says, when it is on this machine.
    let traits: VideoTraits?
    /// The colour on which its content shows, or `nil` when it has no transparency.
    let ground: Colour?

    /// The channels of all its sound tracks together.
    var channels: Int { source.sound.map(\.channels).reduce(0, +) }

    /// A video's rate as editors take it: where it varies, the standard one that is nearest.
    var rate: FrameRate? { source.frameTimes == nil ? source.frameRate : source.frameRate?.nearestStandard }

    static func all(
        of sources: [Track.Source], in placements: [Timeline.Placement], rate: FrameRate, links: [URL: MediaLink],
        export: Export
    ) throws -> [Media] {
        let (handle, job) = (export.abilities.handle(at: rate), export.job)
        let longest = Dictionary(placements.map { ($0.source.id, $0.frames.count) }, uniquingKeysWith: max)
        var all: [Media] = []
        for source in sources {
            guard let link = links[source.url], let used = longest[source.id] else { continue }
            try job.checkpoint()
            let photo = source.isStill ? try Photo(.file(link.localURL), limits: job.limits) : nil
            if let trouble = photo.flatMap(export.abilities.trouble) {
                export.note("links to \(trouble), which may not open rightly there; \(Remedy.gatherMedia)")
            }
            let isHere = !source.isStill && FileManager.default.fileExists(atPath: source.url.path)
            let traits = isHere ? try VideoTraits(of: VideoFile(url: source.url, limits: job.limits), job: job) : nil
            guard traits?.isOneEye != true else {
                throw RostrumError.writing(
                    export.url, cause: "'\(source.url.displayPath)' is stereo 3D, and the export would show both eyes",
                    remedy: "write a video, or convert it to 2D first")
            }
            all.append(
                Media(
                    number: all.count + 1, source: source, link: link,
                    timecode: Timecode(source.timecode ?? traits?.timecode, rate: source.frameRate),
                    frameCount: source.isStill ? used + 2 * handle : rate.wholeFrames(in: source.duration),
                    photo: photo?.info, traits: traits, ground: try photo.map(ground) ?? traits?.ground))
        }
        return all
    }

    private static func ground(of photo: Photo) throws -> Colour? {
        guard photo.info.format != .jpeg else { return nil }
        let bitmap = try photo.raster()
        return bitmap.hasAlpha ? bitmap.picture().ground : nil
    }
}

extension Abilities {
    /// The kind of photo that this is, in words, if the format's readers cannot be trusted with it.
    func trouble(with photo: Photo) -> String? {
        if let format = photo.info.format, !stills.contains(format) { return "\(format.rawValue) photos" }
        if photo.info.isCMYK { return "CMYK photos" }
        if !managesColour, !photo.looksLikeSRGB { return "photos with a colour profile" }
        return photo.info.orientation != 1 && !turnsStills ? "photos that are turned by an EXIF tag" : nil
    }
}
