import Rostrum

/// The words for how far one stage has come.
package struct ProgressLine {
    private let title: String
    private let fraction: Double?
    private let figures: String

    /// - Parameter seconds: The time that the stage has taken so far.
    package init(subject: String, stage: JobProgress.Stage, fraction: Double?, seconds: Double) {
        title = "\(stage.description.capitalized) \(stage == .downloading ? "the model" : subject)"
        self.fraction = fraction
        guard let fraction else {
            figures = "\(Self.clock(seconds)) so far"
            return
        }
        // The first moments say little about the pace.
        let knowsPace = fraction > 0 && seconds >= 1
        figures = "\(Int(fraction * 100))%" + (knowsPace ? ", \(Self.clock(seconds / fraction - seconds)) left" : "")
    }

    /// A line for a log.
    package var plain: String { "\(title): \(figures)" }

    /// A line that is narrower than `width`, since one that wrapped could not be redrawn.
    package func bar(width: Int) -> String {
        var gauge = ""
        if let fraction, width >= 60 {
            let filled = Int(fraction * 20)
            gauge = "[" + String(repeating: "=", count: filled) + String(repeating: " ", count: 20 - filled) + "] "
        }
        var room = width - 2 - gauge.count - figures.count
        let shortened = title.prefix { character in
            // Anything beyond ASCII may be two columns wide.
            room -= character.isASCII ? 1 : 2
            return room >= 0
        }
        return String("\(shortened) \(gauge)\(figures)".prefix(width - 1))
    }

    private static func clock(_ seconds: Double) -> Substring { seconds.rounded(.up).clockTime.dropLast(2) }
}
