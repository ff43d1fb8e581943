import Foundation
import Rostrum

/// A short 640×360 clip staged from the sample photos over a plain backdrop, so that the right framing is known.
package struct StagedScene {
    /// One picture on the backdrop.
    package struct Prop {
        /// FFmpeg filters that make it. `[person]` is a head and shoulders of 130×160, and `[cat]` is 150×100.
        package var filters: String
        /// Where its top left corner is, as FFmpeg expressions of the time `t`.
        package var x: String
        package var y: String

        package init(filters: String, x: String, y: String = "120") { (self.filters, self.x, self.y) = (filters, x, y) }

        package static func person(x: String, y: String = "120") -> Prop { Prop(filters: "[person]null", x: x, y: y) }
    }

    package var seconds: Double
    package var props: [Prop]
    /// Filters for the finished picture.
    package var finish: String
    /// An expression for the sound's samples.
    package var sound: String?

    package init(seconds: Double = 3, props: [Prop], finish: String = "null", sound: String? = nil) {
        (self.seconds, self.props, self.finish, self.sound) = (seconds, props, finish, sound)
    }

    /// The face of a person whose corner is at `x`, `y`.
    package static func face(x: Double, y: Double = 120) -> FractionRect {
        PixelRect(x: x + 42, y: y + 30, width: 48, height: 58).inFractions(of: PixelSize(width: 640, height: 360))
    }

    package func write(in scratch: Scratch) throws -> URL {
        var command = ["ffmpeg", "-v", "error", "-f", "lavfi", "-i", "color=0x8090a0:s=640x360:r=15:d=\(seconds)"]
        for photo in ["astronaut.png", "chelsea.png"] { command += ["-i", try Samples.url("photos/\(photo)").path] }
        let still = "loop=-1:1,setpts=N/15/TB,fps=15"
        var graph = ["[0]null[s0]"]
        for (index, prop) in props.enumerated() {
            let filters = prop.filters.replacing("[person]", with: "[1]crop=260:320:95:0,scale=130:160,\(still),")
                .replacing("[cat]", with: "[2]scale=150:100,\(still),")
            graph += [
                "\(filters)[p\(index)]",
                "[s\(index)][p\(index)]overlay=x='\(prop.x)':y='\(prop.y)':shortest=1[s\(index + 1)]",
            ]
        }
        graph.append("[s\(props.count)]\(finish),format=yuv420p")
        if let sound { graph.append("aevalsrc='\(sound)':s=16000:d=\(seconds)") }
        let url = scratch["scene.mp4"]
        try Tool.output(
            of: command + [
                "-filter_complex", graph.joined(separator: ";"), "-preset", "ultrafast", "-crf", "16", url.path,
            ])
        return url
    }

    package func track(_ change: (inout ReframeOptions) -> Void = { _ in }) async throws -> Track {
        try await outcome(change).tracks[0]
    }

    package func outcome(_ change: (inout ReframeOptions) -> Void = { _ in }) async throws -> Outcome {
        let scratch = try Scratch()
        defer { withExtendedLifetime(scratch) {} }
        var options = ReframeOptions()
        change(&options)
        return try await Studio().reframe(
            write(in: scratch), to: [Destination(scratch["track.json"])], options: options)
    }
}
