import Foundation

/// What the timecode (`tmcd`) track of a QuickTime or MP4 file reads at the film's start.
///
/// FFmpeg's tag for it is missing when the flags do not suit the rate, and says nothing of that rate or of a trim.
package struct TimecodeTrack: Hashable, Sendable {
    /// The frames since midnight.
    package let frames: Int
    /// The rate at which it counts them, which need not be the picture's.
    package let rate: FrameRate
    package let isDropFrame: Bool

    /// Fails when the file has no such track, or a damaged one.
    package init?(in file: InputFile) {
        let tracks = Box(file: file, bytes: 0..<file.size).child("moov")?.children("trak") ?? []
        guard let first = tracks.lazy.compactMap({ Self(track: $0) }).first else { return nil }
        self = first
    }

    private init?(track: Box) {
        guard let table = track.child("mdia", "minf", "stbl"),
            let description = table.child("stsd")?.skipping(8).child("tmcd"),
            let flags = description.number(at: 12), let scale = description.number(at: 16),
            let duration = description.number(at: 20), let stated = description.number(at: 24, size: 1),
            let place = table.child("stco")?.number(at: 8).map({ $0 & 0xFFFF_FFFF })
                ?? table.child("co64")?.number(at: 8, size: 8),
            let count = Box(file: track.file, bytes: 0..<track.file.size).number(at: place),
            scale > 0, duration > 0, FrameRate(scale, duration).isUsable
        else { return nil }
        // A camera at 60 frames a second may state that rate, and count in 30s.
        let whole = FrameRate(scale, duration).timebase
        rate = FrameRate(scale, duration * (stated > 0 && whole.isMultiple(of: stated) ? whole / stated : 1))
        isDropFrame = flags & 1 != 0 && rate.timebase.isMultiple(of: 30)
        let day = 144 * (600 * rate.timebase - (isDropFrame ? 9 * rate.timebase / 15 : 0))
        let start = count + rate.frames(Self.trimmedSeconds(of: track))
        let wrapsAtMidnight = flags & 2 != 0 || !(0..<4 * day).contains(start)
        frames = wrapsAtMidnight ? (start % day + day) % day : start
    }

    /// A trim that encodes nothing leaves the count as it was, and passes over the track's start with an edit.
    private static func trimmedSeconds(of track: Box) -> Double {
        guard let edits = track.child("edts", "elst"), let header = track.child("mdia", "mdhd"),
            let scale = header.number(at: header.isWide ? 20 : 12), scale > 0
        else { return 0 }
        let size = edits.isWide ? 8 : 4
        // The first edit may be an empty one, which starts at -1.
        let starts = (0..<2).compactMap { edits.number(at: 8 + $0 * (2 * size + 4) + size, size: size) }
        return min(1e9, Double(starts.first { $0 >= 0 } ?? 0) / Double(scale))
    }

    /// As it is written for a picture of another rate, whose frames the last field then counts.
    package func text(at picture: FrameRate) -> String {
        let (base, dropped) = (rate.timebase, isDropFrame ? rate.timebase / 15 : 0)
        let (tens, rest) = frames.quotientAndRemainder(dividingBy: 600 * base - 9 * dropped)
        let label = frames + dropped * (9 * tens + max(0, rest - dropped) / (60 * base - dropped))
        let seconds = label / base
        let mark = isDropFrame && picture.timebase.isMultiple(of: 30) ? ";" : ":"
        return String(
            format: "%02d:%02d:%02d\(mark)%02d", seconds / 3600, seconds / 60 % 60, seconds % 60,
            label % base * picture.timebase / base)
    }
}

/// The contents of one box of a QuickTime file.
private struct Box {
    let file: InputFile
    let bytes: Range<Int>

    /// Whether its version is the one with times of 64 bits.
    var isWide: Bool { number(at: 0, size: 1) == 1 }

    func skipping(_ count: Int) -> Box { Box(file: file, bytes: bytes.dropFirst(count)) }

    /// A big-endian number, which is signed unless it is one byte.
    func number(at offset: Int, size: Int = 4) -> Int? {
        guard offset >= 0, offset <= bytes.count - size else { return nil }
        var digits = [UInt8](repeating: 0, count: size)
        guard digits.withUnsafeMutableBytes({ file.read(into: $0, at: bytes.lowerBound + offset) }) == size else {
            return nil
        }
        let value = digits.reduce(0) { $0 << 8 | Int($1) }
        return size == 4 ? Int(Int32(truncatingIfNeeded: value)) : value
    }

    func child(_ path: String...) -> Box? { path.reduce(self) { $0?.children($1).first } }

    func children(_ name: String) -> [Box] {
        let wanted = name.utf8.reduce(0) { $0 << 8 | Int($1) }
        var (found, rest): ([Box], Box) = ([], self)
        // A fragmented file has very many boxes, but its header is among the first.
        for _ in 0..<1024 {
            guard let short = rest.number(at: 0).map({ $0 & 0xFFFF_FFFF }), let type = rest.number(at: 4),
                let length = short == 1 ? rest.number(at: 8, size: 8) : short == 0 ? rest.bytes.count : short,
                length >= 8
            else { break }
            if type == wanted {
                found.append(Box(file: file, bytes: rest.bytes.prefix(length)).skipping(short == 1 ? 16 : 8))
            }
            rest = rest.skipping(length)
        }
        return found
    }
}
