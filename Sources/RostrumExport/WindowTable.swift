import Foundation

/// The CSV that lists the windows of every output frame.
package enum WindowTable {
    /// Appends the table of a valid track to `file`, a few frames at a time.
    package static func write(_ track: Track, to file: OutputFile, job: Job) throws {
        let timeline = Timeline(track)
        let names = timeline.placements.map { field($0.source.url.lastPathComponent) }
        var text = "frame,time,shot,source,x,y,width,height\n"
        for (frame, moment) in timeline.enumerated() {
            let start = "\(frame),\(moment.time.fixed(places: 6))"
            for layer in moment.layers {
                for rect in layer.rects {
                    let numbers = [rect.x, rect.y, rect.width, rect.height].map { $0.fixed(places: 3) }
                    text += "\(start),\(layer.clip),\(names[layer.clip]),\(numbers.joined(separator: ","))\n"
                }
            }
            guard text.utf8.count > 1 << 16 else { continue }
            try job.checkpoint()
            try file.append(text)
            text = ""
        }
        try file.append(text)
    }

    private static func field(_ name: String) -> String {
        // A spreadsheet would run a name that starts like a formula. With `./` it is text, and still the file's path.
        let text = name.utf8.prefix(1).contains(where: "=+-@\t\r".utf8.contains) ? "./" + name : name
        guard text.utf8.contains(where: ",\"\r\n".utf8.contains) else { return text }
        let doubled = text.unicodeScalars.flatMap { $0 == "\"" ? [$0, $0] : [$0] }
        return "\"\(String(String.UnicodeScalarView(doubled)))\""
    }
}
