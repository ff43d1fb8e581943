import Foundation
import RostrumTrack

/// Tracks for the tests of the file format.
package enum TrackExamples {
    /// A file with every key of version 1. It must never be edited, since every later release has to read it.
    package static let frozen: URL = Tool.root.appendingPathComponent("Tests/Fixtures/track-version-1.json")
    package static let folder: URL = frozen.deletingLastPathComponent()

    package static func frozenText() throws -> String { try String(contentsOf: frozen, encoding: .utf8) }

    package static func read(_ text: String) throws -> Track { try Track(json: Data(text.utf8), relativeTo: folder) }

    /// A valid track of random clips. Even seeds have an output rate, stills and dissolves.
    package static func random(seed: Int) -> Track {
        var random = SeededRandom(seed: seed)
        let size = PixelSize(width: 640, height: 480)
        var uneven = Track.Source(id: "b", url: folder.appendingPathComponent("=b, \"2\".mp4"), size: size)
        uneven.frameRate = FrameRate(20)
        var times = [0.0]
        for _ in 0..<40 { times.append(times[times.count - 1] + .random(in: 0.03...0.09, using: &random)) }
        uneven.setFrameTimes(times)
        let sources = [
            Track.Source(
                id: "a", url: folder.appendingPathComponent("a.mp4"), size: size, frameRate: FrameRate(24000, 1001),
                frameCount: 40),
            uneven, Track.Source(id: "c", url: folder.appendingPathComponent("c.jpg"), size: size),
        ]
        let hasRate = seed.isMultiple(of: 2)
        let clips: [Track.Clip] = (0..<4).map { _ in
            let source = sources[Int.random(in: 0..<(hasRate ? 3 : 2), using: &random)]
            let frames = Int.random(in: 0..<10, using: &random)..<Int.random(in: 30...40, using: &random)
            var clip = Track.Clip(
                source: source.id,
                span: source.isStill ? .seconds(.random(in: 1...2, using: &random)) : .frames(frames),
                windows: windows(using: &random))
            clip.dissolve = hasRate ? .random(in: 0...0.3, using: &random) : 0
            return clip
        }
        return Track(
            size: PixelSize(width: 90, height: 160), frameRate: hasRate ? FrameRate(30000, 1001) : nil,
            sources: sources,
            clips: clips)
    }

    package static func schemaCheck(_ files: [URL]) throws -> Tool.Result {
        let schema = Tool.root.appendingPathComponent("docs/track.schema.json").path
        return try Tool.run(["jsonschema"] + files.flatMap { ["-i", $0.path] } + [schema])
    }

    private static func windows(using random: inout SeededRandom) -> [Track.Window] {
        let tops: [Double] = [[0], [0, 80], [0, 40, 80, 120]].randomElement(using: &random)!
        return tops.map { top in
            let place = PixelRect(x: 0, y: top, width: 90, height: 160 / Double(tops.count))
            var time = -0.3
            let keys: [Track.Keyframe] = (0..<7).map { _ in
                time += .random(in: 0.05...0.4, using: &random)
                let height = Double.random(in: 100...300, using: &random) / max(1, place.aspect)
                let rect = PixelRect(
                    x: .random(in: 0...300, using: &random), y: .random(in: 0...180, using: &random),
                    width: height * place.aspect, height: height)
                let choices = Track.Interpolation.allCases + [.smooth, .smooth]
                return Track.Keyframe(time: time, rect: rect, interpolation: choices.randomElement(using: &random)!)
            }
            return Track.Window(place: place, keyframes: keys)
        }
    }
}
