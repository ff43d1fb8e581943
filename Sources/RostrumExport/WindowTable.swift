import Foundation

/// The CSV that lists the windows of every output frame.
package enum WindowTable {
    /// Appends the table of a valid track to `file`, a few frames at a time.
    package static func write(_ track: Track, to file: OutputFile, job: Job) throws {
        let timeline = Timeline(track)
        let names = timeline.placements.map { name(of: $0.source.url) }
        var text = header
        for (frame, moment) in timeline.enumerated() {
            for layer in moment.layers {
                text += rows(
                    frame: frame, time: moment.time, shot: layer.clip, name: names[layer.clip], rects: layer.rects)
            }
            guard text.utf8.count > 1 << 16 else { continue }
            try job.checkpoint()
            try file.append(text)
            text = ""
        }
        try file.append(text)
    }

    static let header: String = "frame,time,shot,source,x,y,width,height\n"

    static func rows(frame: Int, time: Double, shot: Int, name: String, rects: [PixelRect]) -> String {
        rects.map { rect in
            let numbers = [rect.x, rect.y, rect.width, rect.height].map { $0.fixed(places: 3) }
            return "\(frame),\(time.fixed(places: 6)),\(shot),\(name),\(numbers.joined(separator: ","))\n"
        }.joined()
    }

    /// The field that names a source.
    static func name(of source: URL) -> String {
        let name = source.lastPathComponent
        // A spreadsheet would run a name that starts like a formula. With `./` it is text, and still the file's path.
        let text = name.utf8.prefix(1).contains(where: "=+-@\t\r".utf8.contains) ? "./" + name : name
        guard text.utf8.contains(where: ",\"\r\n".utf8.contains) else { return text }
        let doubled = text.unicodeScalars.flatMap { $0 == "\"" ? [$0, $0] : [$0] }
        return "\"\(String(String.UnicodeScalarView(doubled)))\""
    }
}
