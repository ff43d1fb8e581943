/// Finds where one shot ends and the next begins, from a glimpse of every frame, keeping only a few seconds of them.
///
/// A hard cut is found on its frame, a dissolve near its middle, and a fade through black or white where the next
/// picture begins to show. A flash is no cut, nor is something that rushes or fades in over a scene that stays.
package struct ShotDetector: Sendable {
    /// The size at which frames of a video of `size` should be given.
    package static func glimpseSize(for size: PixelSize) -> PixelSize { size.scaled(toArea: 128 * 72) }

    /// The first frame of each shot but the first, so far, in order.
    package private(set) var cuts: [Int] = []
    /// No further cut will appear before this frame.
    package private(set) var settledFrames: Int = 0

    private struct Entry: Sendable {
        let print: TinyFrame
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
    /// With more than this share of a scene still there, it is the same scene.
    private static let sameScene: Double = 0.35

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
        guard entries.count > 2, let last = entries.last else { return false }
        let usual = entries.dropLast().suffix(2).map(\.change).max() ?? 0
        return last.change > Self.leastChange && last.change > 1.4 * usual
    }

    /// Takes the next frame.
    package mutating func add(_ glimpse: Picture, time: Double) {
        let print = TinyFrame(glimpse, time: time)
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
        if isAbrupt(index), !isFadingOut(before: index) {
            if let end = endOfFlash(from: index) {
                quietUntil = base + end + 1
                return false
            }
            if !before.isBlank { return !isChangeOnAScreen(index) && !isSomethingPassing(index) }
        }
        if before.isBlank {
            return hasShownPicture && !print.isBlank && cuts.last != base + index - 1 && comesUp(from: index)
        }
        return print.time - lastCutTime > 0.4 && (isBottomOfFade(index - 1) || isMiddleOfDissolve(index))
    }

    /// The frames within `seconds` of one, not counting it or any before the last cut.
    private func neighbours(of index: Int, within seconds: Double) -> (before: Range<Int>, after: Range<Int>) {
        let time = entries[index].print.time
        let first = entries.firstSortedIndex { $0.print.time >= max(time - seconds, lastCutTime) }
        return (min(first, index)..<index, index + 1..<entries.firstSortedIndex { $0.print.time > time + seconds })
    }

    /// Whether a frame changes much more than those around it.
    private func isAbrupt(_ index: Int) -> Bool {
        let entry = entries[index]
        guard entry.change > Self.leastChange, entry.print.difference(from: entries[index - 1].print) > 1.5 else {
            return false
        }
        func usual(_ side: some Collection<Int>) -> Float? {
            let changes = side.prefix(6).filter { !entries[$0].isRepeat }.prefix(4).map { Double(entries[$0].change) }
            return side.isEmpty ? nil : Float(changes.median)
        }
        let sides = [usual((1..<index).reversed()), usual(index + 1..<entries.count)].compactMap { $0 }
        // A cut with one mixed frame in it, as a change of frame rate leaves, counts once.
        let followsCut = cuts.last == base + index - 1
        return !followsCut && entry.change > 1.25 * (sides.max() ?? 0) + 0.5 * (sides.min() ?? 0) + 0.25
    }

    /// The last step of a fade into black is abrupt, since the pattern is lost at once.
    private func isFadingOut(before index: Int) -> Bool {
        let contrasts = entries[max(0, index - 3)...index].map(\.print.contrast)
        let isFalling = zip(contrasts, contrasts.dropFirst()).allSatisfy { $1 < 0.85 * $0 }
        return contrasts.count == 4 && isFalling
    }

    /// The frame at which the scene from before `index` comes back, if it does so at once.
    private func endOfFlash(from index: Int) -> Int? {
        let returns = neighbours(of: index, within: Self.longestFlash).after.map {
            (index: $0, change: entries[$0].print.change(from: entries[index - 1].print))
        }
        let best = returns.min { $0.change < $1.change }
        let limit = min(0.55 * entries[index].change, 0.3 + 2 * entries[index - 1].change)
        return best.flatMap { $0.change < limit ? $0.index : nil }
    }

    /// A panel that opens on a still screen leaves part of the detail exactly as it was.
    private func isChangeOnAScreen(_ index: Int) -> Bool {
        let around = entries[max(0, index - 5)..<min(entries.count, index + 6)]
        return 2 * around.count(where: \.isRepeat) > around.count
            && entries[index].print.detailKept(from: entries[index - 1].print) > 0.06
    }

    /// Whether something rushes across a scene that stays. It takes several frames, where a jump cut takes one.
    /// It may hide most of the scene, which then shows again just before and after.
    private func isSomethingPassing(_ index: Int) -> Bool {
        func step(_ index: Int) -> Float { entries[index].print.difference(from: entries[index - 1].print) }
        let beside = [Array((1..<index).suffix(2).reversed()), Array((index + 1..<entries.count).prefix(2))]
            .compactMap { side in side.first { !entries[$0].isRepeat } }
        return beside.contains { step($0) > 0.4 * step(index) }
            && zip((0..<index).reversed(), index..<entries.count).prefix(3).contains {
                entries[$1].print.sceneShared(with: entries[$0].print) > Self.sameScene
            }
    }

    /// Whether a picture really comes up after a blank gap, rather than noise flickering in the dark.
    private func comesUp(from index: Int) -> Bool {
        entries[index...].prefix { !$0.print.isBlank }.contains { $0.print.contrast > 2.5 }
    }

    /// Whether a frame is the faintest of a fade from one scene to another that never quite goes blank.
    private func isBottomOfFade(_ index: Int) -> Bool {
        let contrast = entries[index].print.contrast
        guard contrast < 8, entries[index + 1].print.contrast > contrast else { return false }
        let (before, after) = neighbours(of: index, within: 0.8)
        let sides = [before, after].map { entries[$0].map(\.print) }
        let peaks = sides.compactMap { side in side.max { $0.contrast < $1.contrast } }
        return peaks.count == 2 && peaks.allSatisfy { $0.contrast > 3.5 * contrast }
            && sides.joined().allSatisfy { $0.contrast >= contrast } && peaks[0].likeness(to: peaks[1]) < 0.9
    }

    /// Whether a frame is halfway through a dissolve: two unlike pictures with only mixes of them between.
    private func isMiddleOfDissolve(_ index: Int) -> Bool {
        guard !entries[index].isRepeat else { return false }
        return [0.15, 0.3, 0.55, 1.0].contains { reach in
            let (before, after) = neighbours(of: index, within: reach)
            guard before.count > 1, after.count > 1, entries[index].print.time - reach > lastCutTime else {
                return false
            }
            let (from, to) = (entries[before.lowerBound].print, entries[after.upperBound - 1].print)
            guard min(from.contrast, to.contrast) > 0.3 * max(from.contrast, to.contrast, 16) else { return false }
            let likeness = from.likeness(to: to)
            guard abs(likeness) < 0.7 else { return false }
            func blend(_ frame: Int) -> (error: Float, mix: Float) {
                entries[frame].print.blend(of: from, and: to, likeness: likeness)
            }
            let (error, mix) = blend(index)
            // Mixing unlike pictures lowers the contrast. Where that shows, movement in them can be forgiven.
            let isFainter = entries[index].print.contrast < 0.41 * (from.contrast + to.contrast)
            let tolerance: Float = (isFainter ? 0.63 : 0.4) * (1 - likeness * likeness).squareRoot()
            guard error < tolerance, (0.5..<0.8).contains(mix), blend(index - 1).mix < 0.5 else { return false }
            let change = to.change(from: from)
            return change > 0.7 && to.sceneShared(with: from) <= Self.sameScene
                && (before.lowerBound + 1..<after.upperBound).allSatisfy {
                    blend($0).error < 1.3 * tolerance && entries[$0].change < 0.6 * change
                }
        }
    }
}
