/// What the camera shows of one frame of a stream.
public struct FrameWindows: Hashable, Sendable {
    /// A part of the frame, and where it goes.
    public struct Window: Hashable, Sendable {
        /// What it shows, in pixels of the frame.
        public package(set) var rect: PixelRect
        /// Where that is drawn, in pixels of the output.
        public let place: PixelRect

        package init(rect: PixelRect, place: PixelRect) { (self.rect, self.place) = (rect, place) }
    }

    /// The frame's number, counted from 0.
    public let frame: Int
    /// The frame's time.
    public let time: Double
    /// A number that starts at 0, and rises at each cut of the source or of the camera.
    public let shot: Int
    /// The size of the output.
    public let size: PixelSize
    /// At least one: the main window first, and any band of subtitles last. Later ones lie over earlier ones.
    public package(set) var windows: [Window]
    /// What fills the output where no window does.
    public let background: Track.Background

    package init(frame: Int, time: Double, shot: Int, size: PixelSize, windows: [Window], background: Track.Background)
    {
        (self.frame, self.time, self.shot) = (frame, time, shot)
        (self.size, self.windows, self.background) = (size, windows, background)
    }
}
