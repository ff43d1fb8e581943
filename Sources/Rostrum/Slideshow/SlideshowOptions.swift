import Foundation

/// How a slideshow is planned.
public struct SlideshowOptions: Hashable, Sendable {
    /// How long the photos last. A photo's length includes its transitions.
    public struct Length: Hashable, Sendable {
        enum Rule: Hashable {
            case each(Double)
            case total(Double)
            case music
        }

        let rule: Rule

        /// Each photo lasts this many seconds.
        public static func perPhoto(_ seconds: Double) -> Length { Length(rule: .each(seconds)) }
        /// The film lasts this many seconds, and a photo with more to see gets more of them.
        public static func total(_ seconds: Double) -> Length { Length(rule: .total(seconds)) }
        /// The film lasts as long as its music, played once.
        public static let music: Length = Length(rule: .music)
    }

    /// How one photo gives way to the next. More may be added.
    public struct Transition: Hashable, Sendable, CaseIterable, CustomStringConvertible {
        /// The transition's name.
        public let description: String

        /// The next photo appears over the last, while both move.
        public static let dissolve: Transition = Transition(description: "dissolve")
        /// The next photo replaces the last at once.
        public static let cut: Transition = Transition(description: "cut")
        /// The last photo fades to black, and the next one up from it.
        public static let fade: Transition = Transition(description: "fade")

        /// Every transition.
        public static let allCases: [Transition] = [.dissolve, .cut, .fade]
    }

    /// How long the photos last, apart from those that have a length of their own.
    public var length: Length = .perPhoto(5)
    /// How one photo gives way to the next.
    public var transition: Transition = .dissolve
    /// The seconds that a transition takes. It never takes more than half of a photo.
    public var transitionDuration: Double = 1
    /// The seconds of the fade from black that opens the film, and of the fade to black that closes it.
    public var fadeDuration: Double = 1
    /// The film's frames a second.
    public var frameRate: FrameRate = FrameRate(30)
    /// Whether photos fill the frame or are shown whole. `auto` fits cards, and photos that no move would serve.
    public var layout: Layout = .auto
    /// What surrounds a fitted photo.
    public var background: Track.Background = .blur
    /// The kind of move for photos that have none of their own.
    public var move: SlideMove = .auto
    /// The pace of the moves, as a multiple of the usual: from 0.1 to 4.
    public var speed: Double = 1
    /// How close a push comes where the faces allow, from 1 (no zoom) to 4.
    ///
    /// Without one it is up to 1.15 on any photo, and up to 1.5 on one that has the detail and the time.
    public var zoom: Double?
    /// Sound files that play one after another, looped or cut to the film's length.
    public var music: [URL] = []
    /// The seconds over which the music fades out at the film's end.
    public var musicFadeOut: Double = 2
    /// Whether slides change on the music's beats, and on the first of a bar where that can be told.
    ///
    /// Photos become a little longer or shorter, and a video may lose its last moments. Music with no steady beat
    /// leaves the timing as it is, with a note.
    public var changesOnBeats: Bool = false
    /// Words that open the film, over its first slide.
    public var title: String?
    /// Whether only the best of each run of near-identical photos is shown. It needs the learned engine.
    public var skipsSimilarPhotos: Bool = false

    /// The default options.
    public init() {}

    func validate() throws {
        try Self.require(transitionDuration, in: 0...3600, named: "The transition's length")
        try Self.require(fadeDuration, in: 0...3600, named: "The fade's length")
        try Self.require(musicFadeOut, in: 0...3600, named: "The music's fade")
        try Self.require(speed, in: 0.1...4, named: "The speed")
        try Self.require(zoom ?? 1, in: 1...4, named: "The zoom")
        guard frameRate.isUsable else {
            throw RostrumError(.invalidOption, "The frame rate is \(frameRate); give one from 0.001 to 1000.")
        }
        try Self.require(title, named: "The title")
        if changesOnBeats, music.isEmpty {
            throw RostrumError(.invalidOption, "There is no music whose beats the photos could change on; give some.")
        }
        switch length.rule {
        case .each(let seconds): try Self.require(seconds, in: lengths, named: "A photo's length")
        case .total(let seconds): try Self.require(seconds, in: lengths, named: "The film's length")
        case .music where music.isEmpty:
            throw RostrumError(.invalidOption, "There is no music to fit the film to; give some.")
        case .music: break
        }
    }

    /// The seconds that a photo may last: from two frames up.
    var lengths: ClosedRange<Double> { frameRate.seconds(2).rounded(places: 3)...1e7 }

    static func require(_ words: String?, named name: String) throws {
        guard let count = words?.unicodeScalars.count, count > Track.Text.longest else { return }
        throw RostrumError(.invalidOption, "\(name) has \(count) characters; shorten it to \(Track.Text.longest).")
    }

    static func require(_ value: Double, in range: ClosedRange<Double>, named name: String) throws {
        guard !range.contains(value) else { return }
        throw RostrumError(
            .invalidOption,
            "\(name) is \(value.shown); give a number from \(range.lowerBound.shown) to \(range.upperBound.shown).")
    }
}
