/// How patient the linker is, and how much it smooths, for detections that come at some rate. All are in seconds.
package struct LinkTiming: Sendable {
    /// The longest that a thing may go unseen and still be the same thing.
    package var longestGap: Double
    /// How long a thing must be seen, or be missing at either end of a shot, to be more than flicker.
    package var shortestLife: Double
    /// How far either side the median of a box is taken, which removes outliers.
    package var medianReach: Double
    /// The deviation of the Gaussian that smooths a box's edges.
    package var edgeSpread: Double
    /// The deviation of the Gaussian that smooths its confidence.
    package var confidenceSpread: Double

    /// For boxes from every frame.
    package static let everyFrame: LinkTiming = LinkTiming(
        longestGap: 0.6, shortestLife: 0.25, medianReach: 0.09, edgeSpread: 0.085, confidenceSpread: 0.3)
    /// For boxes from a few looks a second, of which a median would flatten every quick turn.
    package static let looks: LinkTiming = LinkTiming(
        longestGap: 1.6, shortestLife: 0.55, medianReach: 0, edgeSpread: 0.17, confidenceSpread: 0.7)
    /// For faces, which turn away for a while and mostly come back where they were.
    package static let faces: LinkTiming = LinkTiming(
        longestGap: 2.2, shortestLife: 0.55, medianReach: 0.4, edgeSpread: 0.2, confidenceSpread: 0.7)
}
