/// A kind of camera move over a photo. More may be added.
public struct SlideMove: Hashable, Sendable, CaseIterable, CustomStringConvertible {
    /// The move's name, as a list of photos spells it.
    public let description: String

    /// Whichever suits the photo, and differs from the move before.
    public static let auto: SlideMove = SlideMove(description: "auto")
    /// From wide to close on the subject.
    public static let pushIn: SlideMove = SlideMove(description: "push-in")
    /// From close on the subject to wide.
    public static let pullOut: SlideMove = SlideMove(description: "pull-out")
    /// Across the photo, in whichever direction suits it.
    public static let pan: SlideMove = SlideMove(description: "pan")
    /// Towards the photo's left edge.
    public static let panLeft: SlideMove = SlideMove(description: "pan-left")
    /// Towards the photo's right edge.
    public static let panRight: SlideMove = SlideMove(description: "pan-right")
    /// Towards the photo's top edge.
    public static let panUp: SlideMove = SlideMove(description: "pan-up")
    /// Towards the photo's bottom edge.
    public static let panDown: SlideMove = SlideMove(description: "pan-down")
    /// A short, slow pan.
    public static let drift: SlideMove = SlideMove(description: "drift")
    /// No move at all.
    public static let hold: SlideMove = SlideMove(description: "hold")

    /// Every move.
    public static let allCases: [SlideMove] = [
        .auto, .pushIn, .pullOut, .pan, .panLeft, .panRight, .panUp, .panDown, .drift, .hold,
    ]
}
