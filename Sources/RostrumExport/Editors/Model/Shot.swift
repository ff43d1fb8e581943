/// One clip of the track, on the frames of an editor's timeline.
///
/// Its keys count frames from its own first one.
struct Shot {
    /// Counted from 1.
    let number: Int
    let media: Media
    /// The timeline frames in which it is seen, dissolves included.
    let frames: Range<Int>
    /// The frame of the media that the first of them shows, counted at the timeline's rate.
    let mediaStart: Int
    /// The frames that it shares with the shot before, and with the shot after.
    let overlap: (head: Int, tail: Int)
    /// The frames over which it comes up from black, and goes down to it.
    let fade: (head: Int, tail: Int)
    /// From the bottom up.
    let layers: [Layer]

    /// Its frames as editors lay them down: from the middle of one dissolve to the middle of the next.
    var cut: Range<Int> {
        frames.lowerBound + overlap.head / 2..<frames.upperBound - overlap.tail + overlap.tail / 2
    }

    var dissolveIn: Range<Int>? { overlap.head > 0 ? frames.prefix(overlap.head) : nil }
    var dissolveOut: Range<Int>? { overlap.tail > 0 ? frames.suffix(overlap.tail) : nil }

    /// The frame of the media that a frame of the timeline shows.
    func mediaFrame(at frame: Int) -> Int { mediaStart + frame - frames.lowerBound }

    /// Whether the same video simply plays on from `other` into this shot.
    func continues(_ other: Shot) -> Bool {
        !media.source.isStill && media.number == other.media.number && overlap.head == 0
            && mediaStart == other.mediaStart + other.frames.count
    }

    /// Whether nothing but the windows' positions changes from one shot to the next.
    static func looksAlike(_ first: Shot, _ second: Shot) -> Bool {
        first.fade.tail == 0 && second.fade.head == 0
            && first.layers.elementsEqual(second.layers) { $0.content == $1.content && $0.place == $1.place }
    }

    /// Keys for its fades and for the dissolves that are asked for, or none when it is opaque throughout.
    func opacity(dissolvingIn: Bool = false, dissolvingOut: Bool = false) -> [Level] {
        // A fade is black on the last frame, while a dissolve is over only on the frame after it.
        let last = frames.count - 1
        return levels(
            rises: [fade.head, dissolvingIn ? overlap.head : 0],
            falls: [last - fade.tail..<last, frames.count - (dissolvingOut ? overlap.tail : 0)..<frames.count])
    }

    /// Keys for its loudness through its dissolves. They stop at a quarter, as a line in decibels from silence would sag.
    var crossfade: [Level] {
        levels(rises: [overlap.head], falls: [frames.count - overlap.tail..<frames.count]).map {
            Level(frame: $0.frame, value: max(0.25, $0.value))
        }
    }

    /// The lowest of some ramps: up from its start over so many frames, and down over some of its frames.
    private func levels(rises: [Int], falls: [Range<Int>]) -> [Level] {
        let (rises, falls, last) = (rises.filter { $0 > 0 }, falls.filter { !$0.isEmpty }, frames.count - 1)
        var corners: Set<Int> = []
        for rise in rises { corners.formUnion([0, rise]) }
        for fall in falls { corners.formUnion([fall.lowerBound, fall.upperBound]) }
        return Set(corners.map { $0.clamped(to: 0...last) }).sorted().map { frame in
            let up: [Double] = rises.map { Double(frame).ramp(from: 0, to: Double($0)) }
            let down: [Double] = falls.map {
                Double(frame).ramp(from: Double($0.upperBound), to: Double($0.lowerBound))
            }
            return Level(frame: frame, value: (up + down).min() ?? 1)
        }
    }
}

/// A linear key of opacity or loudness, from 0 to 1.
struct Level {
    let frame: Int
    let value: Double
}

extension [Level] {
    /// The value on any frame, which is 1 when there are no keys.
    func value(at frame: Int) -> Double {
        neighbours(of: frame) { $0.frame }.map { $0.value + ($1.value - $0.value) * $2 } ?? 1
    }
}

/// A run of shots, which is never empty.
extension ArraySlice<Shot> {
    var opening: Shot { self[startIndex] }
    var closing: Shot { self[endIndex - 1] }
    var frames: Range<Int> { opening.frames.lowerBound..<closing.frames.upperBound }
}
