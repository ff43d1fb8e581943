import Foundation

/// Some code of ours that reads a user's file, and sound files for it to read.
struct Parser: Sendable {
    let name: String
    var isText: Bool = false
    /// The seconds of the processor after which an input counts as a hang.
    var patience: Int = 10
    /// The names of the empty files that lie beside an input.
    var neighbours: [String] = []
    let samples: @Sendable () throws -> [[UInt8]]
    /// Reads some bytes, which are also in a file, and uses what it finds. It may throw a `RostrumError`.
    let read: @Sendable (Data, URL) throws -> Void

    /// A wrong result.
    struct Fault: Error, CustomStringConvertible {
        let description: String

        init(_ description: String) { self.description = description }
    }

    static let all: [Parser] = [
        track, list, captions, cues, values, exif, gifAndBMP, photo, heicRepair, timecodeTrack, safetensors,
    ]

    /// Two that fail on any input but their sample, to show that the fuzzer notices.
    static let drills: [Parser] = [
        Parser(name: "crash-drill", samples: { [[1]] }, read: { data, _ in if data != Data([1]) { raise(SIGKILL) } }),
        Parser(name: "hang-drill", patience: 1, samples: { [[1]] }, read: { data, _ in while data != Data([1]) {} }),
    ]
}

extension Parser {
    init(
        name: String, neighbours: [String] = [], texts: [String], read: @escaping @Sendable (Data, URL) throws -> Void
    ) {
        self.init(
            name: name, isText: true, neighbours: neighbours, samples: { texts.map { Array($0.utf8) } }, read: read)
    }
}
