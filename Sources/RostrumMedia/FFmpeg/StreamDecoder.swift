import CFFmpeg
import CMedia

/// Decodes one stream of pictures or sound, passing over what is damaged.
final class StreamDecoder {
    let packets: PacketReader
    let timeBase: AVRational
    private let codec: CodecContext
    private var isDraining = false
    private var peeked: OwnedFrame?

    /// - Parameters:
    ///   - selects: Whether it takes its own packets, rather than being given them.
    ///   - configure: Sets the decoder's fields before it is opened.
    init(_ packets: PacketReader, stream index: Int, selects: Bool = true, configure: (CodecContext) -> Void = { _ in })
        throws
    {
        guard packets.demuxer.streams.indices.contains(index) else {
            throw RostrumError.reading(packets.url, cause: "it has changed while in use", remedy: "try again")
        }
        let stream = packets.demuxer.streams[index]
        guard let decoder = stream.decoder else {
            throw RostrumError.reading(
                packets.url, cause: "this FFmpeg has no decoder for its codec (\(stream.codecName))",
                remedy: "convert it to H.264 and AAC first")
        }
        (self.packets, timeBase, codec) = (packets, stream.pointee.time_base, try CodecContext(decoder))
        if selects { packets.select([index]) }
        do {
            try checked(avcodec_parameters_to_context(codec.pointer, stream.pointee.codecpar))
            (codec.pkt_timebase, codec.max_pixels) = (timeBase, Int64(PacketReader.paddedPixels(packets.job.limits)))
            configure(codec)
            try codec.open()
        } catch {
            throw RostrumError.reading(
                packets.url, cause: "the header of its \(stream.codecName) stream is damaged",
                remedy: "check that it plays and was copied whole")
        }
    }

    /// The frames a second that the coded pictures themselves state, once one has been decoded.
    var codedRate: AVRational { codec.framerate }

    /// The next frame, or `nil` at the end.
    func next() throws -> OwnedFrame? {
        if let frame = peeked.take() { return frame }
        while true {
            if let frame = receive() { return frame }
            if isDraining { return nil }
            let packet = try packets.next()
            isDraining = packet == nil
            send(packet)
        }
    }

    /// The frame that ``next()`` will give.
    func peek() throws -> OwnedFrame? {
        peeked = try next()
        return peeked
    }

    /// The frames that are ready once it has been given `packet`.
    func frames(of packet: OwnedPacket) -> [OwnedFrame] {
        send(packet)
        return Array(AnyIterator(receive))
    }

    /// Forgets what it holds, before packets from another place.
    func reset() {
        avcodec_flush_buffers(codec.pointer)
        (isDraining, peeked) = (false, nil)
    }

    private func send(_ packet: OwnedPacket?) {
        // An empty packet would be taken for the end.
        if packet?.size != 0, (try? codec.send(packet: packet)) == nil { packets.isDamaged = true }
    }

    private func receive() -> OwnedFrame? {
        for _ in 0..<64 {
            do {
                let frame = try codec.receiveFrame()
                if let frame, frame.decode_error_flags != 0 { packets.isDamaged = true }
                return frame
            } catch {
                packets.isDamaged = true
            }
        }
        return nil
    }
}
