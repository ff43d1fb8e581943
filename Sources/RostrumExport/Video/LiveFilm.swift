import Foundation
import RostrumMedia

/// One output of a live reframe, which takes each frame as soon as its windows are known.
package protocol LiveFilm {
    func add(_ frame: VideoFrame, showing windows: FrameWindows) throws
    /// Takes sound, and sends on what is heard before `time`.
    func add(_ sound: SoundPiece, sendingUpTo time: Double) throws
    func finish() throws
}

/// Draws the windows, and encodes them with the sound.
extension StreamWriter: LiveFilm {
    package func add(_ frame: VideoFrame, showing windows: FrameWindows) throws {
        let layer = Compositor.Layer(frame.raster, of: sourceSize, showing: windows)
        try append(Compositor(size: windows.size, format: format).draw(layer), from: frame)
    }

    package func add(_ sound: SoundPiece, sendingUpTo time: Double) throws {
        add(sound)
        try sendSound(upTo: time)
    }
}

/// Lists the windows as CSV.
package struct LiveTable: LiveFilm {
    private let output: LiveOutput
    private let name: String

    package init(of source: URL, to output: LiveOutput) { (self.output, name) = (output, WindowTable.name(of: source)) }

    package func add(_ frame: VideoFrame, showing windows: FrameWindows) throws {
        let rows = WindowTable.rows(
            frame: windows.frame, time: windows.time, shot: windows.shot, name: name, rects: windows.windows.map(\.rect)
        )
        try output.append(windows.frame == 0 ? WindowTable.header + rows : rows)
        try output.publish()
    }

    package func add(_ sound: SoundPiece, sendingUpTo time: Double) {}

    package func finish() throws { try output.finish() }
}
