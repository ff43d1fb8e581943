import Foundation
import Rostrum
import RostrumMedia

/// What there is to say about one finished piece of work.
struct Report: Sendable {
    /// Lines for standard output.
    var results: [String] = []
    var files: [URL] = []
    var notes: [String] = []
    var tracks: [Track] = []
    var skipped: [RostrumError] = []
    /// What was asked for, when that may be covers or several parts.
    var destinations: [Destination] = []

    private static let mostUnsureLines = 12

    /// What was written, and which times are worth a look.
    func closingLines(editor: EditorOptions) -> [String] {
        guard !files.isEmpty else { return [] }
        guard let film = tracks.first else { return ["Wrote \(files.map(\.displayPath).listed(with: "and"))."] }
        if Set(destinations.map(\.part)).count > 1 { return partLines(editor: editor) }
        let covers = Set(destinations.filter { $0.cover != nil }.map(\.url))
        let isSheet: (URL) -> Bool = { PhotoWriter.canWrite($0) && !covers.contains($0) }
        let (sheets, films) = (files.filter(isSheet), files.filter { !isSheet($0) })
        let names = films.map { $0.displayPath + (editor.program(for: $0).map { " for \($0)" } ?? "") }.listed(
            with: "and")
        let sizes = tracks.map(\.size.description).listed(with: "and")
        let facts = "\(sizes), \(film.duration.clockTime), \(film.clips.count.counting("shot"))"
        return (films.isEmpty ? [] : ["Wrote \(names) (\(facts))."]) + sheets.map(sheetLine) + ffmpegLines(for: film)
            + tracks.flatMap(unsureLines)
    }

    /// Parts differ in length, so each film has lines of its own. Tracks come in the order of their first files.
    private func partLines(editor: EditorOptions) -> [String] {
        var rest = destinations
        return tracks.flatMap { (track) -> [String] in
            let own = rest.filter { $0.part == rest[0].part && $0.shape == rest[0].shape }
            rest.removeAll(where: own.contains)
            return Report(files: own.map(\.url), tracks: [track], destinations: own).closingLines(editor: editor)
        }
    }

    /// A script cannot keep FFmpeg from copying a video's location, or from starting afresh where its size changes.
    private func ffmpegLines(for film: Track) -> [String] {
        func word(_ url: URL) -> String {
            let path = url.displayPath
            let isPlain = path.wholeMatch(of: #/[\w./][\w./-]*/#) != nil
            return isPlain ? path : "'" + (path.hasPrefix("/") ? "" : "./") + path.replacing("'", with: #"'\''"#) + "'"
        }
        let shown = Set(film.clips.map(\.source))
        let inputs = film.sources.filter { !$0.isStill && shown.contains($0.id) }.map {
            "-reinit_filter 0 -i \(word($0.url)) "
        }
        return files.filter { $0.pathExtension.lowercased() == "ffmpeg" }.map {
            "Run it with: ffmpeg \(inputs.joined())\(FFmpegCommand.scriptOption) \(word($0)) -map_metadata -1 -sn out.mp4"
        }
    }

    /// Someone who asks for `cover.jpg` may well expect one frame.
    private func sheetLine(for file: URL) -> String {
        let size = (try? PhotoReader.info(at: file, limits: Limits())).map { "\($0.size), " } ?? ""
        return
            "Wrote \(file.displayPath) (\(size)a contact sheet of the shots; reframe and render make a single frame with --cover)."
    }

    private func unsureLines(of track: Track) -> [String] {
        let unsure = Timeline(track).placements.filter(\.clip.isUnsure)
        guard !unsure.isEmpty else { return [] }
        let lines = unsure.prefix(Self.mostUnsureLines).map { shot in
            let photo = shot.source.isStill ? "  " + shot.source.url.lastPathComponent : ""
            let reason = shot.clip.reason.map { "  " + $0 } ?? ""
            return "  \(shot.start.clockTime)-\((shot.start + shot.duration).clockTime)\(photo)\(reason)"
        }
        let rest = unsure.count - lines.count
        let heading = tracks.count > 1 ? "Worth a look at \(track.size):" : "Worth a look:"
        return [heading] + lines + (rest > 0 ? ["  and \(rest) more, which -o review.html marks"] : [])
    }
}

extension Report {
    init(_ outcome: Outcome, for destinations: [Destination] = []) {
        self.init(
            files: outcome.files, notes: outcome.notes, tracks: outcome.tracks, skipped: outcome.skipped,
            destinations: destinations)
    }
}
