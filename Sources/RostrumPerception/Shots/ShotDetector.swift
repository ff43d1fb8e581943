/// Finds where one shot ends and the next begins, from a glimpse of every frame, keeping only a few seconds of them.
///
/// A hard cut is found on its frame, a dissolve near its middle, and a fade through black or white where the next
/// picture begins to show. A flash is no cut.
package struct ShotDetector: Sendable {
    /// The size at which frames of a video of `size` should be given.
    package static func glimpseSize(for size: PixelSize) -> PixelSize { size.scaled(toArea: 128 * 72) }

    /// The first frame of each shot but the first, so far, in order.
    package private(set) var cuts: [Int] = []
    /// No further cut will appear before this frame.
    package private(set) var settledFrames: Int = 0

    private struct Entry: Sendable {
        let print: Thumbprint
        /// How unlike the frame before it is.
        let change: Float
        /// Whether it repeats the frame before, as in animation on twos or a raised frame rate.
        let isRepeat: Bool
    }

    /// How far a decision looks to each side, in seconds.
    private static let horizon: Double = 1.05
    /// The longest burst of other pictures that counts as a flash when the scene then comes back.
    private static let longestFlash: Double = 0.2
    /// The least change that can be a cut.
    private static let leastChange: Float = 0.3

    private var entries: [Entry] = []
    /// The number of the frame that `entries` starts with.
    private var base = 0
    private var hasShownPicture = false
    private var lastCutTime = -Double.infinity
    /// Frames before this one belong to a flash that has been dealt with.
    private var quietUntil = 0

    package init() {}

    /// Whether the newest frame is so unlike the one before that it may start a shot.
    package var mayHaveCut: Bool {
        guard entries.count > 1 else { return false }
        let (last, before) = (entries[entries.count - 1], entries[entries.count - 2])
        return last.change > Self.leastChange && last.change > 1.6 * before.change
    }

    /// Takes the next frame.
    package mutating func add(_ glimpse: Picture, time: Double) {
        let print = Thumbprint(glimpse, time: time)
        let isRepeat = entries.last.map { print.difference(from: $0.print) < 0.005 * (print.contrast + 3) } ?? true
        let change = isRepeat ? 0 : print.change(from: entries[entries.count - 1].print)
        entries.append(Entry(print: print, change: change, isRepeat: isRepeat))
        while time - entries[settledFrames - base].print.time > Self.horizon { settleNext() }
        let oldest = entries[settledFrames - base].print.time - Self.horizon
        let stale = min(entries.firstSortedIndex { $0.print.time >= oldest }, settledFrames - base - 1)
        if stale > 16 {
            entries.removeFirst(stale)
            base += stale
        }
    }

    /// Decides on the frames that are left.
    package mutating func finish() {
        while settledFrames < base + entries.count { settleNext() }
    }

    private mutating func settleNext() {
        let index = settledFrames - base
        if index > 0, settledFrames >= quietUntil, startsShot(index) {
            cuts.append(settledFrames)
            lastCutTime = entries[index].print.time
        }
        hasShownPicture = hasShownPicture || !entries[index].print.isBlank
        settledFrames += 1
    }

    private mutating func startsShot(_ index: Int) -> Bool {
        let (print, before) = (entries[index].print, entries[index - 1].print)
        if isAbrupt(index) {
            guard let end = endOfFlash(from: index) else { return hasShownPicture || print.contrast > 10 }
            quietUntil = base + end + 1
            return false
        }
        guard print.time - lastCutTime > 0.4 else { return false }
        if before.isBlank, !print.isBlank { return hasShownPicture && comesUp(from: index) }
        return isMiddleOfDissolve(index)
    }

    /// Whether a frame changes much more than those around it.
    private func isAbrupt(_ index: Int) -> Bool {
        let entry = entries[index]
        guard entry.change > Self.leastChange, entry.print.difference(from: entries[index - 1].print) > 1.5 else {
            return false
        }
        func usual(_ side: some Sequence<Int>) -> Float {
            Float(
                side.prefix(6).filter { !entries[$0].isRepeat }.prefix(4).map { Double(entries[$0].change) }.quantile(
                    0.4))
        }
        let (before, after) = (usual((0..<index).reversed()), usual(index + 1..<entries.count))
        return entry.change > 1.25 * max(before, after) + 0.5 * min(before, after) + 0.2
    }

    /// The frame at which the scene from before `index` comes back, if it does so at once.
    private func endOfFlash(from index: Int) -> Int? {
        let start = entries[index].print.time
        let soon = (index + 1..<entries.count).prefix { entries[$0].print.time - start <= Self.longestFlash }
        let returns = soon.map { (index: $0, change: entries[$0].print.change(from: entries[index - 1].print)) }
        guard let best = returns.min(by: { $0.change < $1.change }), best.change < 0.55 * entries[index].change else {
            return nil
        }
        return best.index
    }

    /// Whether a picture really comes up after a blank gap, rather than noise flickering in the dark.
    private func comesUp(from index: Int) -> Bool {
        let next = entries[index...].prefix { !$0.print.isBlank }
        return next.contains { $0.print.contrast > 2.5 }
    }

    /// Whether a frame is halfway through a dissolve: two unlike pictures with only mixes of them between.
    private func isMiddleOfDissolve(_ index: Int) -> Bool {
        let (middle, before) = (entries[index].print, entries[index - 1].print)
        guard !entries[index].isRepeat else { return false }
        for reach in [0.15, 0.3, 0.55, 1.0] where middle.time - reach > lastCutTime {
            let first = entries.firstSortedIndex { $0.print.time >= middle.time - reach }
            let last = entries.firstSortedIndex { $0.print.time > middle.time + reach } - 1
            guard first < index - 1, last > index + 1 else { continue }
            let (from, to) = (entries[first].print, entries[last].print)
            guard min(from.contrast, to.contrast) > 0.25 * max(from.contrast, to.contrast, 16) else { continue }
            let (error, mix) = middle.blend(of: from, and: to)
            guard error < 0.22, mix >= 0.5, mix < 0.75, before.blend(of: from, and: to).mix < 0.5 else { continue }
            let between = entries[first + 1...last]
            let isGradual = between.allSatisfy { $0.print.blend(of: from, and: to).error < 0.3 && !$0.print.isBlank }
            let change = to.change(from: from)
            if isGradual, change > 0.6, between.allSatisfy({ $0.change < 0.6 * change }) { return true }
        }
        return false
    }
}
