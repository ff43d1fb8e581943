import Foundation

/// A move that rests on several windows in turn, and eases from each to the next.
struct Tour: Sendable {
    /// A window, and the seconds for which the camera was asked to stay.
    struct Halt {
        let window: PixelRect
        var hold: Double?
    }

    let halts: [Halt]
    /// When the camera is at each halt, in seconds from the clip's start.
    let spans: [Range<Double>]
    /// The seconds that the clip needs for every hold to be kept and no journey to be rushed.
    let timeNeeded: Double
    private let widest: PixelRect
    private let bounds: PixelRect

    /// The seconds of a hold that nobody set.
    private static let usualHold: Double = 1.2
    /// A journey takes this many seconds, and this many more for each window crossed or each e-fold of zoom.
    private static let journey: (least: Double, more: Double) = (0.8, 0.8)
    /// What nobody set can be shortened to this share before it looks rushed.
    private static let brisk: Double = 0.6
    /// The camera draws back until a journey is no longer than this many windows.
    private static let longestJourney: Double = 0.9
    /// The stretches into which a journey that draws back is divided.
    private static let arcSteps: Int = 8

    init(halts: [Halt], request: MoveRequest, speed: Double, widest: PixelRect, bounds: PixelRect) {
        (self.halts, self.widest, self.bounds) = (halts, widest, bounds)
        let journeys = zip(halts, halts.dropFirst()).map { from, to in
            let effort = hypot(log1p(Self.distance(from.window, to.window)), log(from.window.width / to.window.width))
            return (Self.journey.least + Self.journey.more * effort) / speed
        }
        // The camera rests through the transitions, so that the first and last halts are seen as well as the others.
        let margin = min(request.transition, request.duration / 6)
        let (set, free) = (
            halts.compactMap(\.hold).sum, journeys.sum + Self.usualHold * Double(halts.count { $0.hold == nil })
        )
        let time = request.duration - 2 * margin
        let squeeze = min(1, time / (set + Self.brisk * free))
        let stretch = (time - squeeze * set) / free
        timeNeeded = 2 * margin + set + Self.brisk * free
        var clock = margin
        spans = halts.indices.map { index in
            let (start, isLast) = (clock, index == journeys.count)
            let end = start + (halts[index].hold.map { $0 * squeeze } ?? Self.usualHold * stretch)
            if !isLast { clock = end + journeys[index] * stretch }
            return (index == 0 ? 0 : min(start, request.duration))..<(isLast ? request.duration : end)
        }
    }

    /// The seconds in which it is made at the usual pace, with nothing shortened.
    var timeAtEase: Double { timeNeeded / Self.brisk }

    var keyframes: [Track.Keyframe] {
        var keys: [Track.Keyframe] = []
        for (index, halt) in halts.enumerated() {
            keys.append(Track.Keyframe(time: spans[index].lowerBound, rect: halt.window, interpolation: .hold))
            guard index + 1 < halts.count else { break }
            let (start, end) = (spans[index].upperBound, spans[index + 1].lowerBound)
            let arc = arc(from: halt.window, to: halts[index + 1].window)
            keys += arc.enumerated().map { step, window in
                Track.Keyframe(
                    time: start + (end - start) * Double(step) / Double(arc.count), rect: window,
                    interpolation: arc.count > 1 ? .smooth : .easeInOut)
            }
        }
        // Of keys that fall together, as at a hold of no length, the later says how to go on.
        return zip(keys, keys.dropFirst()).filter { $1.time - $0.time > 1e-5 }.map(\.0) + keys.suffix(1)
    }

    /// The windows of a journey at even times, without the last. A short one needs only its first.
    private func arc(from: PixelRect, to: PixelRect) -> [PixelRect] {
        let (first, last) = (log(widest.width / from.width), log(widest.width / to.width))
        // The rise that takes the window just to its widest, and no further.
        let most = pow(max(0, first).squareRoot() + max(0, last).squareRoot(), 2) / 4
        let rise = min(most, log(Self.distance(from, to) / Self.longestJourney))
        guard rise > 0.05 else { return [from] }
        /// A window's place as a share of its room keeps it inside the photo at any size.
        func place(_ start: KeyPath<PixelRect, Double>, _ side: KeyPath<PixelRect, Double>, at part: Double) -> Double {
            let shares = [from, to].compactMap { window in
                let room = bounds[keyPath: side] - window[keyPath: side]
                return room > 1e-6 ? window[keyPath: start] / room : nil
            }
            return (shares.first ?? 0) * (1 - part) + (shares.last ?? 0) * part
        }
        return (0..<Self.arcSteps).map { step in
            let part = (Double(step) / Double(Self.arcSteps)).smoothStep
            var window = widest.scaled(by: exp(4 * rise * part * (1 - part) - first * (1 - part) - last * part))
            window.x = place(\.x, \.width, at: part) * (bounds.width - window.width)
            window.y = place(\.y, \.height, at: part) * (bounds.height - window.height)
            return step == 0 ? from : window
        }
    }

    /// From the middle of one to that of the other, in windows.
    private static func distance(_ from: PixelRect, _ to: PixelRect) -> Double {
        let size = from.scaled(by: (to.width / from.width).squareRoot())
        return max(abs(to.midX - from.midX) / size.width, abs(to.midY - from.midY) / size.height)
    }
}
