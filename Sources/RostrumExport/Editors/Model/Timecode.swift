/// The start of a video's own clock.
package struct Timecode {
    /// As it is written, such as `01:00:00;00`.
    let text: String
    /// The frames since midnight.
    let frames: Int
    let isDropFrame: Bool

    package init(_ written: String?, rate: FrameRate?) {
        text = written ?? "00:00:00:00"
        let fields = text.split { !$0.isNumber }.compactMap { Int($0) }
        guard let rate, fields.count == 4 else {
            (frames, isDropFrame) = (0, false)
            return
        }
        isDropFrame = text.contains(";") && rate.timebase.isMultiple(of: 30)
        let minutes = 60 * fields[0] + fields[1]
        let counted = (60 * minutes + fields[2]) * rate.timebase + fields[3]
        // Drop-frame skips two numbers in thirty at the start of each minute but every tenth.
        let skipped = rate.timebase / 15 * (minutes - minutes / 10)
        frames = isDropFrame ? counted - skipped : counted
    }
}
