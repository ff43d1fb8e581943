import Rostrum

/// Words one input's results, for people or as JSON.
struct ResultLines: Sendable {
    /// Where in a video a result belongs.
    struct Place {
        let frame: Int
        let time: Double
        var shot: Int?

        var fields: JSON.Fields {
            let shot: JSON.Fields = shot.map { [("shot", JSON($0))] } ?? []
            return [("frame", JSON(frame)), ("time", JSON(time, places: 6))] + shot
        }
    }

    private let name: String
    /// The name as a JSON string, when JSON is wanted.
    private let source: JSON?

    init(for input: Input, settings: Settings) throws {
        name = input.name.printable
        source = settings.printsJSON ? try JSON(input.name) : nil
    }

    /// One line, made of the `plain` findings or else of the `fields`.
    func line(at place: Place? = nil, plain: [String], fields: () -> JSON.Fields) -> String {
        if let source { return JSON(fields: [("source", source)] + (place?.fields ?? []) + fields()).text }
        let frame = place.map { " frame \($0.frame), \($0.time.fixed(places: 3)) s" } ?? ""
        return "\(name)\(frame): \(plain.isEmpty ? "none" : plain.joined(separator: "  "))"
    }
}

extension Rectangular {
    var fields: JSON.Fields { [("x", JSON(x)), ("y", JSON(y)), ("width", JSON(width)), ("height", JSON(height))] }

    /// The rectangle as `--box` takes it.
    var plain: String { [x, y, width, height].map { $0.decimal(places: 3) }.joined(separator: ",") }

    func plain(confidence: Double) -> String { "\(plain) (\(confidence.fixed(places: 2)))" }
}
