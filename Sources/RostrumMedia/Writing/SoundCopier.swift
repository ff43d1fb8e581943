import CFFmpeg

/// Copies the sound packets of one passage, untouched but for their times.
final class SoundCopier: SideStream {
    private let packets: PacketReader
    private let passage: MoviePlan.Passage
    /// The output stream for each of the source's that has not yet passed the passage's end.
    private var streams: [Int: MediaStream]
    private let muxer: Muxer

    /// The seconds of earlier sound that a decoder needs before its samples are right.
    private static let runUp: Double = 0.1

    init(_ packets: PacketReader, passage: MoviePlan.Passage, streams: [Int: MediaStream], muxer: Muxer) throws {
        (self.packets, self.passage, self.streams, self.muxer) = (packets, passage, streams, muxer)
        packets.select(Set(streams.keys))
        if passage.sourceStart > 0 { try packets.skipSound(to: -passage.offset - Self.runUp) }
    }

    func write(upTo time: Double) throws {
        while !streams.isEmpty, let packet = try packets.next() {
            guard let stream = streams[Int(packet.stream_index)], let stored = packet.start else { continue }
            let start = stored + passage.offset
            guard abs(start) < packets.job.limits.duration + 1, isWanted(packet, at: start) else { continue }
            if start >= time { return packets.putBack([packet]) }
            if !passage.reachesEnd, start >= passage.end {
                streams[Int(packet.stream_index)] = nil
                continue
            }
            if !passage.reachesEnd {
                packet.duration = min(packet.duration, packet.time_base.ticks(passage.end - start))
            }
            do {
                try muxer.write(packet.shifted(by: passage.offset), to: stream)
            } catch  where !muxer.hasDiskFailed {
                packets.job.note("Some damaged sound in '\(packets.url.displayPath)' was left out.")
            }
        }
    }

    /// Of the sound before the first frame only a decoder's run-up is kept, so that a player that pays no heed to an
    /// edit list is hardly out of step.
    private func isWanted(_ packet: OwnedPacket, at start: Double) -> Bool {
        if muxer.container.isQuickTime { return start + packet.seconds + Self.runUp >= 0 }
        return start >= (passage.sourceStart > 0 ? 0 : -Self.runUp / 2)
    }
}
