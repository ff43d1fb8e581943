import Foundation

/// One photo or video of a slideshow, and anything that is wanted of it alone.
public struct Slide: Hashable, Sendable {
    /// The file. A folder or a `.txt` list stands for everything in it, which takes on this slide's settings.
    public var url: URL
    /// The seconds that a photo lasts, transitions included, or the most that is shown of a video.
    public var duration: Double?
    /// The kind of move over a photo.
    public var move: SlideMove?
    /// The point of a photo on which its move ends.
    public var end: FractionPoint?

    /// Creates a slide.
    public init(_ url: URL, duration: Double? = nil, move: SlideMove? = nil, end: FractionPoint? = nil) {
        (self.url, self.duration, self.move, self.end) = (url, duration, move, end)
    }

    func validate(options: SlideshowOptions) throws {
        let name = "'\(url.displayPath)'"
        if let duration { try SlideshowOptions.require(duration, in: options.lengths, named: "The length of \(name)") }
        if let end {
            try SlideshowOptions.require(end.x, in: 0...1, named: "The x of the point to end on in \(name)")
            try SlideshowOptions.require(end.y, in: 0...1, named: "The y of the point to end on in \(name)")
        }
    }

    /// This slide, with `other`'s settings where it has none.
    func inheriting(from other: Slide) -> Slide {
        Slide(url, duration: duration ?? other.duration, move: move ?? other.move, end: end ?? other.end)
    }
}
