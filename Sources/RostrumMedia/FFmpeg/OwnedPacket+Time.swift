import CFFmpeg
import CMedia

/// These need the packet's `time_base` to be set.
extension OwnedPacket {
    /// When it is shown or, failing that, decoded.
    var start: Double? { self.time_base.seconds(self.pts) ?? self.time_base.seconds(self.dts) }

    /// How long it lasts, or 0.
    var seconds: Double { max(0, Double(self.duration) * self.time_base.value) }

    /// Moves this packet in time, and returns it.
    func shifted(by seconds: Double) -> OwnedPacket {
        let ticks = self.time_base.ticks(seconds)
        if self.pts != ff_no_timestamp { self.pts &+= ticks }
        if self.dts != ff_no_timestamp { self.dts &+= ticks }
        return self
    }
}
