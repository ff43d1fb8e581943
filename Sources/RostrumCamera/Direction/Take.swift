/// A stretch of a shot with one framing and no jump. It becomes one clip of the track.
struct Take {
    enum Framing {
        /// One window, as large as it can be, that follows these moments.
        case crop([Focus])
        /// Two windows, each following its own moments, at these heights in fractions of the picture.
        case split([(foci: [Focus], height: Double)])
        /// This part of the picture, whole and still, and the even colour that it is drawn on, if there is one.
        case fit(FractionRect, ground: Colour? = nil)
    }

    var span: Range<Double>
    var framing: Framing
    var confidence: Double
    var reason: String
}
