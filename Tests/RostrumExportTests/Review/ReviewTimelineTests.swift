import Foundation
import Rostrum
import Testing

/// The page works out windows for itself, and must agree with the renderer.
@Suite struct ReviewTimelineTests {
    private func randomWindow(_ random: inout SeededRandom) -> Track.Window {
        var (time, keys) = (Double.random(in: -0.5...0.3, using: &random), [Track.Keyframe]())
        for _ in 0..<Int.random(in: 1...7, using: &random) {
            let height = Bool.random(using: &random) ? 180 : Double.random(in: 40...180, using: &random)
            let x = Double.random(in: 0...218, using: &random)
            let y = Double.random(in: 0...180 - height, using: &random)
            let kinds = Track.Interpolation.allCases + [.smooth, .smooth, .smooth, .linear]
            keys.append(
                Track.Keyframe(
                    time: time, rect: PixelRect(x: x, y: y, width: height * 0.5625, height: height),
                    interpolation: kinds.randomElement(using: &random) ?? .linear))
            time += Double.random(in: 0.05...0.6, using: &random)
        }
        return Track.Window(place: ReviewFixture.portrait.bounds, keyframes: keys)
    }

    /// Constant and variable rates; and with an output rate also stills and dissolves.
    private func randomTrack(rate: FrameRate?, seed: Int) -> Track {
        var random = SeededRandom(seed: seed)
        let (url, size) = (URL(fileURLWithPath: "/clip.mp4"), ReviewFixture.size)
        let even = Track.Source(id: "even", url: url, size: size, frameRate: FrameRate(30000, 1001), frameCount: 200)
        var uneven = Track.Source(id: "uneven", url: url, size: size, frameRate: FrameRate(25), frameCount: 200)
        var times: [Double] = [0]
        for index in 0..<200 { times.append(times[index] + Double.random(in: 0.03...0.08, using: &random)) }
        uneven.frameTimes = times
        let sources = [even, uneven] + (rate == nil ? [] : [Track.Source(id: "still", url: url, size: size)])
        var clips: [Track.Clip] = []
        for index in 0..<18 {
            let source = sources[index % sources.count]
            let start = Int.random(in: 0...140, using: &random)
            let frames = start..<start + Int.random(in: 35...60, using: &random)
            let span: Track.Clip.Span =
                source.isStill ? .seconds(.random(in: 1.1...2, using: &random)) : .frames(frames)
            var clip = Track.Clip(source: source.id, span: span, windows: [randomWindow(&random)])
            if index % 4 == 1 { clip.windows.append(randomWindow(&random)) }
            if index % 5 == 0 { (clip.fadeIn, clip.fadeOut) = (0.3, 0.45) }
            if rate != nil, index % 4 != 3 { clip.dissolve = .random(in: 0.1...0.45, using: &random) }
            clips.append(clip)
        }
        return Track(size: ReviewFixture.portrait, frameRate: rate, sources: sources, clips: clips).rounded()
    }

    private func numbers(in moment: Timeline.Moment) -> [Double] {
        var numbers = [moment.time]
        for layer in moment.layers {
            numbers += [Double(layer.clip), Double(layer.sourceFrame), layer.opacity, layer.brightness]
            for rect in layer.rects { numbers += [rect.x, rect.y, rect.width, rect.height] }
        }
        return numbers
    }

    @Test func thePageGivesTheSameWindowsAsTheRenderer() throws {
        let fixture = try ReviewFixture()
        try fixture.write(fixture.slideshow())
        try fixture.browse { browser in
            for (seed, rate) in [nil, FrameRate(24000, 1001), FrameRate(50)].enumerated() {
                let track = randomTrack(rate: rate, seed: seed)
                try track.validate()
                let json = String(decoding: track.json(relativeTo: fixture.scratch.url), as: UTF8.self)
                let frames: [[Double]] = try browser.value(
                    """
                    ((timeline) => Array.from({ length: timeline.frameCount }, (_, frame) => [
                      timeline.timeOf(frame),
                      ...timeline.layers(frame).flatMap(({ shot, sourceFrame, opacity, brightness, rects }) =>
                        [shot.index, sourceFrame, opacity, brightness, ...rects.flatMap(Object.values)]),
                    ]))(new Timeline(\(json)))
                    """)
                let expected = Timeline(track).map(numbers)
                try #require(frames.map(\.count) == expected.map(\.count))
                let errors = zip(frames.joined(), expected.joined()).map { abs($0 - $1) }
                #expect(try #require(errors.max()) < 1e-9)
            }
        }
    }
}
