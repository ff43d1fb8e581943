/// Decides which frames are worth a look: a few a second, fewer while little changes, more in fast action, and both
/// sides of a cut.
struct LookSchedule {
    enum Decision: Equatable {
        case pass
        /// Nothing has changed, so the last look still holds.
        case repeatLast
        case look(closely: Bool)
    }

    /// The seconds between close looks, which find small faces at several times the cost.
    private static let closeInterval: Double = 5
    /// When this share of the picture has changed, the next look comes early.
    private static let fastChange: Double = 0.3

    /// How many times further apart than asked the looks are.
    var slowdown: Double = 1

    private let askedInterval: Double
    private var interval: Double { slowdown * askedInterval }
    private var looked: (time: Double, luma: Plane)?
    private var lastSighting = -Double.infinity
    private var nextCloseLook = -Double.infinity

    init(looksPerSecond: Double) { askedInterval = 1 / looksPerSecond }

    /// Whether the frame at `time`, the last of its shot, is too far from the last sighting to go unseen.
    func wantsLastFrame(at time: Double) -> Bool { time - lastSighting > 0.55 * interval }

    mutating func decide(time: Double, glimpse: Picture, mayStartShot: Bool) -> Decision {
        let isNew = mayStartShot && time - lastSighting > 0.01
        guard isNew || time - lastSighting > 0.55 * interval else { return .pass }
        let luma = glimpse.luma
        let changed = looked.map { Self.changedShare($0.luma, luma) } ?? 1
        guard isNew || changed > Self.fastChange || time - lastSighting > 0.97 * interval else { return .pass }
        lastSighting = time
        // A shot's first frames are often blurred or faded, and a very short shot needs no small faces.
        if isNew || looked == nil { nextCloseLook = time + 0.5 * interval }
        let isClose = time >= nextCloseLook
        if let looked, !isNew, !isClose {
            let patience = changed < 0.002 ? 9.5 : changed < 0.04 ? 1.5 : 0
            if time - looked.time < patience * interval { return changed < 0.002 ? .repeatLast : .pass }
        }
        if isClose { nextCloseLook = time + Self.closeInterval }
        looked = (time, luma)
        return .look(closely: isClose)
    }

    private static func changedShare(_ first: Plane, _ second: Plane) -> Double {
        Double(zip(first.values, second.values).count { abs($0 - $1) > 10 }) / Double(first.values.count)
    }
}
