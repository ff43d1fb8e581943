import CFFmpeg
import CMedia

/// Puts back in line the packets whose time of decoding leaps away and then returns, as after a reception error.
///
/// A leap that lasts is a join or a held picture, and is left as it is.
struct StrayRepair {
    /// How far one stream has come.
    private struct Line {
        var last: Double
        var due: Double
        var run: Run?
    }

    /// The packets since a leap, or since the start, that may yet prove stray.
    private struct Run {
        /// `nil` at the start of the stream.
        let leap: Double?
        let wentBack: Bool
        let isPicture: Bool
        /// How many packets of all streams came before it.
        let place: Int
        var packets: [OwnedPacket] = []
        var seconds: Double = 0
    }

    /// Whether the format is one in which recordings are joined, and so holds no picture for long.
    private let mayJump: Bool
    /// Whether packets may be held for only a moment.
    private let isLive: Bool
    private var lines: [Int32: Line] = [:]
    private var held: [(packet: OwnedPacket, isPicture: Bool)] = []
    private var (released, heldBytes): (Int, Int) = (0, 0)

    /// The most seconds that hang on one stamp: a cluster of Matroska, and a packet of MPEG sound.
    private static let longestRun: Double = 6
    private static let longestSoundPacket: Double = 0.6
    /// The most seconds, and packets of all streams, for which a live stream is held up.
    private static let longestLiveRun: (seconds: Double, packets: Int) = (0.3, 40)
    /// The seconds past which a leap in an MPEG stream is no pause.
    private static let longestPause: Double = 10

    init(mayJump: Bool, isLive: Bool) { (self.mayJump, self.isLive) = (mayJump, isLive) }

    /// Takes a packet, and gives in their order those whose times are now known.
    mutating func repairing(_ packet: OwnedPacket, of kind: AVMediaType) -> [OwnedPacket] {
        let isPicture = kind == AVMEDIA_TYPE_VIDEO
        if isPicture || kind == AVMEDIA_TYPE_AUDIO, let time = packet.time_base.seconds(packet.dts) {
            follow(packet, at: time, isPicture: isPicture)
        }
        held.append((packet, isPicture))
        heldBytes += Int(packet.size)
        if held.count > (isLive ? Self.longestLiveRun.packets : 4000) || heldBytes > 64 << 20 {
            for stream in lines.keys { lines[stream]?.run = nil }
        }
        let firstOpen = lines.values.compactMap { $0.run?.place }.min()
        return release(firstOpen.map { $0 - released } ?? held.count)
    }

    /// Gives what is left at the end of the file, where a last stray stamp has nothing to return to.
    mutating func finish() -> [OwnedPacket] {
        for run in lines.values.compactMap(\.run) where !run.isPicture && run.seconds < Self.longestSoundPacket {
            if let leap = run.leap, abs(leap) > (mayJump ? 1 : Self.longestPause) { Self.move(run, by: -leap) }
        }
        lines = [:]
        return release(held.count)
    }

    private mutating func follow(_ packet: OwnedPacket, at time: Double, isPicture: Bool) {
        let place = released + held.count
        var line =
            lines.removeValue(forKey: packet.stream_index)
            ?? Line(last: time, due: time, run: Run(leap: nil, wentBack: false, isPicture: isPicture, place: place))
        let (leap, goesBack) = (time - line.due, time <= line.last)
        if abs(leap) > (isPicture ? 0.25 : 0.03) {
            if let run = line.run, let correction = correction(of: run, endedBy: leap, goingBack: goesBack) {
                Self.move(run, by: correction)
                line.run = nil
            } else {
                line.run = Run(leap: leap, wentBack: goesBack, isPicture: isPicture, place: place)
            }
        }
        line.run?.packets.append(packet)
        line.run?.seconds += packet.seconds
        if let run = line.run, hasLasted(run) { line.run = nil }
        (line.last, line.due) = (time, time + packet.seconds)
        lines[packet.stream_index] = line
    }

    private func correction(of run: Run, endedBy leap: Double, goingBack: Bool) -> Double? {
        guard let away = run.leap else {
            let isStray = (goingBack && leap < -1) || (mayJump && run.isPicture && leap > Self.longestPause)
            return isStray ? leap : nil
        }
        return (goingBack || run.wentBack) && abs(away + leap) < 0.1 * abs(away) + 0.02 ? -away : nil
    }

    private func hasLasted(_ run: Run) -> Bool {
        if isLive, run.seconds > Self.longestLiveRun.seconds { return true }
        guard run.leap == nil else { return run.seconds > Self.longestRun }
        return run.isPicture ? run.packets.count > 1 : run.seconds > Self.longestSoundPacket
    }

    private static func move(_ run: Run, by seconds: Double) {
        for packet in run.packets {
            let (stray, ticks) = (packet.dts, packet.time_base.ticks(seconds))
            packet.dts &+= ticks
            // The time of showing is a stamp of its own, which need not have strayed too.
            guard packet.pts != ff_no_timestamp else { continue }
            if (packet.pts &- stray).magnitude < (packet.pts &- packet.dts).magnitude { packet.pts &+= ticks }
        }
    }

    private mutating func release(_ count: Int) -> [OwnedPacket] {
        defer { held.removeFirst(count) }
        released += count
        var packets: [OwnedPacket] = []
        for (packet, isPicture) in held.prefix(count) {
            heldBytes -= Int(packet.size)
            packets.append(packet)
            guard mayJump, isPicture, let shown = packet.time_base.seconds(packet.pts),
                let decoded = packet.time_base.seconds(packet.dts)
            else { continue }
            // The decoder then goes by the time of decoding.
            if !(-1...Self.longestPause).contains(shown - decoded) { packet.pts = ff_no_timestamp }
        }
        return packets
    }
}
