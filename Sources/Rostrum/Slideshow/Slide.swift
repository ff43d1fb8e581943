import Foundation

/// One photo or video of a slideshow, and anything that is wanted of it alone.
public struct Slide: Hashable, Sendable {
    /// A place in a photo that the camera visits.
    public struct Stop: Hashable, Sendable {
        /// What the camera looks at.
        public var target: PhotoTarget
        /// How close it comes: from 1, the largest window that the photo holds, to 10. Without one it goes by the
        /// size of the face and the photo's detail.
        public var zoom: Double?
        /// The seconds for which it stays, where the slide has the time.
        public var hold: Double?
        /// Words that are shown while it is there.
        public var name: String?

        /// Creates a stop.
        public init(_ target: PhotoTarget, zoom: Double? = nil, hold: Double? = nil, name: String? = nil) {
            (self.target, self.zoom, self.hold, self.name) = (target, zoom, hold, name)
        }

        static let zooms: ClosedRange<Double> = 1...10
    }

    /// The file. A folder or a `.txt` list stands for everything in it, which takes on this slide's settings.
    public var url: URL
    /// The seconds that a photo lasts, transitions included, or the most that is shown of a video.
    public var duration: Double?
    /// The kind of move over a photo that has one stop or none.
    public var move: SlideMove?
    /// The places in a photo that the camera visits, in order. A pull-out starts on a lone stop, and any other move
    /// ends on it.
    public var stops: [Stop]
    /// Words that are shown with it.
    public var caption: String?
    /// Whether it fills the frame or is shown whole.
    public var layout: Layout?
    /// The seconds into a video at which it starts.
    public var start: Double?

    /// The point of the last stop. Setting it makes it the only stop.
    public var end: FractionPoint? {
        get { if case .point(let point) = stops.last?.target.choice { point } else { nil } }
        set { stops = newValue.map { [Stop(.point($0))] } ?? [] }
    }

    static let mostStops: Int = 100

    /// Creates a slide.
    ///
    /// - Parameters:
    ///   - url: The photo, video, folder or list.
    ///   - duration: Its seconds.
    ///   - move: The kind of move.
    ///   - end: A point that is the last stop.
    ///   - stops: The places that the camera visits.
    ///   - caption: Words that are shown with it.
    ///   - layout: Whether it fills the frame.
    ///   - start: Where a video starts.
    public init(
        _ url: URL, duration: Double? = nil, move: SlideMove? = nil, end: FractionPoint? = nil, stops: [Stop] = [],
        caption: String? = nil, layout: Layout? = nil, start: Double? = nil
    ) {
        (self.url, self.duration, self.move) = (url, duration, move)
        self.stops = stops + (end.map { [Stop(.point($0))] } ?? [])
        (self.caption, self.layout, self.start) = (caption, layout, start)
    }

    func validate(options: SlideshowOptions) throws {
        let name = "'\(url.displayPath)'"
        let require = SlideshowOptions.require(_:in:named:)
        if let duration { try require(duration, options.lengths, "The length of \(name)") }
        for words in [caption] + stops.map(\.name) { try SlideshowOptions.require(words, named: "A text of \(name)") }
        if let start { try require(start, 0...options.lengths.upperBound, "The start of \(name)") }
        try require(Double(stops.count), 0...Double(Self.mostStops), "The number of stops in \(name)")
        for stop in stops {
            if let zoom = stop.zoom { try require(zoom, Stop.zooms, "The zoom of a stop in \(name)") }
            if let hold = stop.hold { try require(hold, 0...3600, "The hold of a stop in \(name)") }
            if case .words(let name) = stop.target.choice { _ = try Name(name) }
            guard case .point(let point) = stop.target.choice else { continue }
            try require(point.x, 0...1, "The x of a stop in \(name)")
            try require(point.y, 0...1, "The y of a stop in \(name)")
        }
    }

    /// This slide, with `other`'s settings where it has none.
    func inheriting(from other: Slide) -> Slide {
        Slide(
            url, duration: duration ?? other.duration, move: move ?? other.move,
            stops: stops.isEmpty ? other.stops : stops, caption: caption ?? other.caption,
            layout: layout ?? other.layout, start: start ?? other.start)
    }
}
