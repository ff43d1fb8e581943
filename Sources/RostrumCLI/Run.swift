import Foundation
import Rostrum

/// What a command works with: its settings, the library, and ways to tell the user how it is going.
struct Run: Sendable {
    let settings: Settings
    let studio: Studio

    init(_ settings: Settings) throws {
        if settings.skipsExisting, settings.output.overwrite {
            throw RostrumError.usage("--skip-existing keeps what --overwrite would replace; give only one of them.")
        }
        try settings.checkShorts()
        (self.settings, studio) = (settings, Studio(try settings.configuration))
    }

    /// Says something that `--quiet` leaves out.
    func say(_ line: String) {
        if !settings.isQuiet { Console.shared.tell(line) }
    }

    /// Lends `work` a display on which to show how far it has come with `subject`.
    func showingProgress<Value>(of subject: String, _ work: (ProgressDisplay) async throws -> Value) async throws
        -> Value
    {
        let display = ProgressDisplay(subject: subject, isShown: !settings.isQuiet)
        defer { Console.shared.setStatus(nil) }
        let value = try await work(display)
        if settings.printsTimings { Console.shared.tell(display.timings) }
        return value
    }

    /// Prints the results, and then the notes and the closing lines.
    func show(_ report: Report) throws {
        for line in report.results { try Console.shared.print(line) }
        for error in report.skipped { Console.shared.complain(error) }
        for note in report.notes { Console.shared.tell("Note: \(note.withFlags)") }
        for line in report.closingLines(editor: settings.output.editor) { say(line) }
        if !report.skipped.isEmpty { throw AlreadyReported() }
    }
}
