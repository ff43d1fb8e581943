/// What to classify in a photo or a video.
public struct ClassifyOptions: Hashable, Sendable {
    /// The part of the picture to look at.
    public var region: FractionRect = .whole
    /// Whether each salient object is classified too.
    public var classifiesObjects: Bool = false
    /// How often a video is looked at, from 0.01 to 60, besides the start of each shot.
    public var looksPerSecond: Double = 1

    /// The rates at which a video may be looked at.
    package static let rates: ClosedRange<Double> = 0.01...60

    /// The default options.
    public init() {}

    func validate() throws {
        guard Self.rates.contains(looksPerSecond) else {
            throw RostrumError(.invalidOption, "\(looksPerSecond) looks a second is out of range; give 0.01 to 60.")
        }
    }
}
