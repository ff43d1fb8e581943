import Foundation
import Rostrum

let files = CommandLine.arguments.dropFirst().map { URL(fileURLWithPath: $0) }
guard files.count == 2 else {
    print("Usage: Example VIDEO OUTPUT")
    exit(64)
}

do {
    let outcome = try await Studio().reframe(files[0], to: files[1], aspect: .square)
    for (index, clip) in outcome.tracks[0].clips.enumerated() {
        print("Shot \(index + 1): \(clip.reason ?? "framed")\(clip.isUnsure ? " (worth a look)" : "")")
    }
    for note in outcome.notes { print(note) }
} catch let error as RostrumError {
    print(error)
    exit(1)
}
