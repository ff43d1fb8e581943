import CFFmpeg
import CMedia

extension VideoFile {
    /// The colour on which the video's content shows, or `nil` when it has no transparency.
    func ground(job: Job) throws -> Colour? {
        guard header.hasAlpha else { return nil }
        if let known = knownGround.withLock({ $0 }) { return known }
        let found = try findGround(job: job)
        knownGround.withLock { $0 = .some(found) }
        return found
    }

    /// Goes by the first frames that show anything, since titles often start empty.
    private func findGround(job: Job) throws -> Colour? {
        let decoder = try StreamDecoder(PacketReader(source.url, job: job), stream: header.streamIndex)
        var (outline, shown, seen) = (Outline(), 0, 0)
        while shown < 12, seen < 600, let frame = try decoder.next() {
            seen += 1
            guard let picture = try? Self.smallPicture(of: frame) else { continue }
            outline.add(picture)
            if !outline.isEmpty || picture.rgba[3] > 0 { shown += 1 }
        }
        // Screen recorders fill the spare byte of 32-bit AVI with zeros.
        return shown == 0 && decoder.packets.demuxer.formatName == "avi" ? nil : outline.ground
    }

    private static func smallPicture(of frame: OwnedFrame) throws -> Picture {
        let size = frame.size.fitting(longSide: 960)
        let small = try OwnedFrame(size: size, format: AV_PIX_FMT_RGBA)
        defer { withExtendedLifetime(small) {} }
        try frame.convert(into: small)
        let (start, stride) = small.plane(0)
        var rgba: [UInt8] = []
        for row in 0..<size.height { rgba += UnsafeBufferPointer(start: start + row * stride, count: 4 * size.width) }
        return Picture(size: size, rgba: rgba)
    }
}
