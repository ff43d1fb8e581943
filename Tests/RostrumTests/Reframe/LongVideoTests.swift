import Foundation
import Rostrum
import Testing

@Suite struct LongVideoTests {
    @Test(arguments: [0, 2.0])
    func chaptersJoinIntoOneSmoothFilmWithItsCaptions(start: Double) async throws {
        let scratch = try Scratch()
        let video = try StagedScene(seconds: 26, props: [.person(x: "40+40*min(t,9)")]).write(in: scratch)
        try "1\n00:00:03,000 --> 00:00:09,000\nHello\n".write(to: scratch["a.srt"], atomically: false, encoding: .utf8)
        var options = ReframeOptions()
        (options.longestChapter, options.layout, options.captions) = (4, .crop, .file(scratch["a.srt"]))
        options.span = start > 0 ? start..<Double.infinity : nil
        let track = try await Studio().plan(video, options: options)

        let first = Int(15 * start)
        let edges = [first, first + 60, first + 120, 390]
        #expect(track.clips.map(\.span) == zip(edges, edges.dropFirst()).map { .frames($0..<$1) })
        #expect(Set(track.clips.map(\.captionPlace)).count == 1 && track.texts.map(\.text) == ["Hello"])
        let size = track.sources[0].size
        let windows = track.clips.enumerated().flatMap { index, clip in
            (0..<edges[index + 1] - edges[index]).map { clip.windows[0].rect(at: Double($0) / 15, in: size) }
        }
        #expect(zip(windows, windows.dropFirst()).allSatisfy { abs($1.x - $0.x) < 5 })
        for (index, window) in windows.enumerated() {
            let face = StagedScene.face(x: 40 + 40 * min(9, start + Double(index) / 15))
            #expect(face.inPixels(of: size).share(inside: window) > 0.99)
        }
    }
}
