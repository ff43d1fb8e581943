import CFFmpeg
import CMedia

/// Makes time run on where recordings were joined end to end, as they often are in MPEG streams.
///
/// The picture alone sets each offset, and the sound takes the same one, so that the two stay in step.
struct JumpRepair {
    /// The seconds to add in each of the joined parts.
    private var offsets: [Double] = [0]
    /// For each stream, the part that it has reached and the stored time at which its next packet is due.
    private var states: [Int: (part: Int, due: Double)] = [:]
    /// Sound that has jumped before the picture has.
    private var early: [(packet: OwnedPacket, part: Int)] = []

    /// Takes a packet, or `nil` at the end, and gives those whose times are now known.
    mutating func repairing(_ packet: OwnedPacket?, isPicture: Bool) -> [OwnedPacket] {
        guard let packet else { return releasingEarly() }
        let stream = Int(packet.stream_index)
        var part = states[stream]?.part ?? offsets.count - 1
        if let time = packet.time_base.seconds(packet.dts) {
            if let due = states[stream]?.due, !(-0.25...10).contains(time - due) {
                if isPicture { offsets.append(offsets[part] + due - time) }
                part += 1
            }
            states[stream] = (part, time + packet.seconds)
        }
        guard part < offsets.count else {
            early.append((packet, part))
            return early.count > 500 ? releasingEarly() : []
        }
        let isAwaited = early.first.map { $0.part < offsets.count } ?? false
        return (isAwaited ? releasingEarly() : []) + [packet.shifted(by: offsets[part])]
    }

    /// Sound whose jump the picture never made had only a gap of its own.
    private mutating func releasingEarly() -> [OwnedPacket] {
        defer { early = [] }
        let last = offsets.count - 1
        states = states.mapValues { (min($0.part, last), $0.due) }
        return early.map { $0.packet.shifted(by: offsets[min($0.part, last)]) }
    }
}
