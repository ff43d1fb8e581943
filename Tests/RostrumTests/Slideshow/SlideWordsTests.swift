import Foundation
import Rostrum
import Testing

@Suite struct SlideWordsTests {
    private let scratch: Scratch
    private let portrait: URL

    init() throws { (scratch, portrait) = (try Scratch(), try Samples.url("photos/astronaut.png")) }

    private func film(_ slides: [Slide], title: String? = nil, to names: [String] = []) async throws -> Track {
        var options = SlideshowOptions()
        options.title = title
        let files = names.map { Destination(scratch[$0], shape: .size(width: 640, height: 360)) }
        return try await Studio().slideshow(of: slides, to: files, options: options).tracks[0]
    }

    @Test func aTitleACaptionAndANameKeepOffTheFaceAndEachOther() async throws {
        let slide = Slide(portrait, stops: [Slide.Stop(.face(0), name: "Eileen")], caption: "Houston, 1999")
        let track = try await film([slide], title: "The commander")
        let face = try #require(try await Studio().faces(in: .file(portrait)).first).box
        let (window, size) = (track.clips[0].windows[0], track.sources[0].size)
        let places = try track.texts.map { try #require($0.place ?? track.clips[0].captionPlace) }
        try #require(track.texts.map(\.text) == ["Houston, 1999", "Eileen", "The commander"])
        for (text, place) in zip(track.texts, places) {
            for time in stride(from: text.span.lowerBound, to: text.span.upperBound, by: 0.25) {
                let (view, box) = (window.rect(at: time, in: size), face.scaled(by: 0.8).inPixels(of: size))
                let scale = window.place.width / view.width
                let shown = PixelRect(
                    x: window.place.x + (box.x - view.x) * scale, y: window.place.y + (box.y - view.y) * scale,
                    width: box.width * scale, height: box.height * scale)
                #expect(shown.intersection(place).area == 0, "\(text.text) at \(time)")
            }
            for (other, taken) in zip(track.texts, places) where other != text && other.span.overlaps(text.span) {
                #expect(place.intersection(taken).area == 0, "\(text.text) and \(other.text)")
            }
        }
    }

    @Test func eachShowingOfAFileHasItsOwnCaptionAsItWasTyped() async throws {
        let video = try scratch.make("v.mp4", ffmpeg: "-f lavfi -i testsrc2=s=64x48:r=10:d=6 -preset ultrafast")
        let slides = [
            Slide(portrait, caption: " a < b & c "), Slide(portrait), Slide(portrait, caption: "Again"),
            Slide(video, duration: 3, caption: "Moving", start: 2), Slide(portrait, caption: " "),
        ]
        _ = try await film(slides, title: "Ours", to: ["film.srt"])
        let cues = [
            ("00,500", "04,000", "a < b & c"), ("00,500", "04,000", "Ours"), ("08,500", "12,000", "Again"),
            ("12,500", "14,000", "Moving"),
        ]
        let expected = cues.enumerated().map { "\($0 + 1)\n00:00:\($1.0) --> 00:00:\($1.1)\n\($1.2)\n" }
        #expect(try String(contentsOf: scratch["film.srt"], encoding: .utf8) == expected.joined(separator: "\n"))
    }

    @Test func aTitleOutlastsBriefPhotosAndALongOneIsRefused() async throws {
        let slides = Array(repeating: Slide(portrait, duration: 1), count: 9)
        #expect(try await film(slides, title: "Quick").texts.map(\.span) == [0.25..<3.75])
        let error = await refusal { _ = try await film(slides, title: String(repeating: "a", count: 2001)) }
        #expect(error?.description.contains("The title has 2001 characters") == true)
    }
}
