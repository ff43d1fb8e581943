import Foundation
import Rostrum
import Synchronization
import Testing

@Suite struct FrameStreamTests {
    /// Frames of a red block on grey at 10 a second, which count how many have been asked for.
    private struct Frames: AsyncSequence, Sendable {
        final class Counter: Sendable { let asked = Atomic<Int>(0) }

        var count = Int.max
        var size: @Sendable (Int) -> PixelSize = { _ in PixelSize(width: 160, height: 90) }
        var time: @Sendable (Int) throws -> Double = { 1000 + Double($0) / 10 }
        let counter = Counter()

        static func block(in frame: Int) -> FractionRect {
            FractionRect(midX: 0.25 + 0.005 * Double(frame % 100), midY: 0.5, width: 0.12, height: 0.4)
        }

        func makeAsyncIterator() -> AsyncThrowingStream<TimedPicture, any Error>.Iterator {
            AsyncThrowingStream<TimedPicture, any Error> {
                let frame = counter.asked.add(1, ordering: .relaxed).oldValue
                guard frame < count else { return nil }
                let size = size(frame)
                let box = Self.block(in: frame).inPixels(of: size)
                var rgba = [UInt8](repeating: 120, count: 4 * size.area)
                for y in Int(box.minY)..<Int(box.maxY) {
                    for x in Int(box.minX)..<Int(box.maxX) { rgba[4 * (y * size.width + x)] = 255 }
                }
                return try TimedPicture(Picture(width: size.width, height: size.height, rgba: rgba), time: time(frame))
            }.makeAsyncIterator()
        }
    }

    private let studio: Studio = {
        var configuration = Studio.Configuration()
        configuration.engine = .classic
        return Studio(configuration)
    }()

    private func all<Element>(_ results: VideoAnalysis<Element>) async throws -> [Element] {
        try await results.reduce(into: []) { $0.append($1) }
    }

    @Test func everyFrameGetsItsSteadiedSaliency() async throws {
        let frames = try await all(studio.saliency(inFrames: Frames(count: 50), options: .init(kind: .objectness)))
        let times: [Double] = (0..<50).map { (index: Int) in 1000 + Double(index) / 10 }
        #expect(frames.map(\.time) == times)
        #expect(Set(frames.map { $0.saliency.salientObjects.first?.id }).count == 1)
        #expect(frames.allSatisfy { Frames.block(in: $0.frame).share(inside: $0.saliency.salientObjects[0].box) > 0.7 })
    }

    @Test func aRegionIsAllThatIsLookedAt() async throws {
        var options = SaliencyOptions(kind: .objectness)
        options.region = FractionRect(x: 0.1, y: 0, width: 0.5, height: 1)
        for frame in try await all(studio.saliency(inFrames: Frames(count: 10), options: options)) {
            let box = try #require(frame.saliency.salientObjects.first).box
            #expect(box.share(inside: options.region) > 0.999 && Frames.block(in: frame.frame).share(inside: box) > 0.7)
        }
    }

    @Test func subjectsOfARegionArePlacedInTheWholeFrame() async throws {
        let region = FractionRect(x: 0.1, y: 0, width: 0.5, height: 1)
        let frames = try await all(studio.subjects(inFrames: Frames(count: 20), region: region))
        let boxes = frames[10].detections.subjects.map(\.box)
        #expect(boxes.allSatisfy { $0.share(inside: region) > 0.99 })
        #expect(boxes.contains { Frames.block(in: 10).overlap(with: $0) > 0.4 })
    }

    @Test func aSubjectKeepsItsIdLongAfterItsFirstFrameIsForgotten() async throws {
        var still = Frames(count: 95)
        still.time = { Double($0) / 4 }
        let frames = try await all(studio.subjects(inFrames: still))
        #expect(frames.map(\.frame) == Array(0..<95))
        let ids = frames.map { frame in
            frame.detections.subjects.first { Frames.block(in: frame.frame).share(inside: $0.box) > 0.5 }?.id
        }
        #expect(ids[0] != nil && Set(ids).count == 1)
    }

    @Test func windowsFollowTheSubjectInEachFramesOwnPixels() async throws {
        var frames = Frames(count: 90)
        frames.size = { $0 < 40 ? PixelSize(width: 160, height: 90) : PixelSize(width: 320, height: 180) }
        // A flat picture would otherwise be shown as a diagram.
        var options = ReframeOptions()
        options.layout = .crop
        let shown = try await all(studio.windows(inFrames: frames, aspect: .portrait, options: options))
        #expect(shown.map(\.frame) == Array(0..<90))
        for frame in shown {
            let block = Frames.block(in: frame.frame).inPixels(of: frames.size(frame.frame))
            #expect(
                frame.size == PixelSize(width: 90, height: 160) && frame.windows.map(\.place) == [frame.size.bounds])
            #expect(block.share(inside: frame.windows[0].rect) > 0.95)
        }
    }

    @Test func anEndlessSequenceIsReadOnlyAsFarAsResultsAreTaken() async throws {
        let frames = Frames()
        for try await frame in studio.windows(inFrames: frames, delay: 1) {
            guard frame.frame == 5 else { continue }
            try await Task.sleep(for: .seconds(1))
            break
        }
        // Ten frames of delay, the results that may wait, and the few frames on their way.
        #expect((15...90).contains(frames.counter.asked.load(ordering: .relaxed)))
    }

    @Test func cancellingEndsAWaitForFramesThatNeverCome() async throws {
        let (frames, sender) = AsyncStream<TimedPicture>.makeStream()
        let task = Task { try await all(studio.subjects(inFrames: frames)) }
        try await Task.sleep(for: .milliseconds(300))
        task.cancel()
        await #expect(throws: CancellationError.self) { try await task.value }
        sender.finish()
    }

    @Test func theCallersOwnErrorComesThrough() async throws {
        struct Unplugged: Error {}
        var frames = Frames()
        frames.time = { if $0 < 30 { Double($0) / 10 } else { throw Unplugged() } }
        await #expect(throws: Unplugged.self) { try await all(studio.windows(inFrames: frames)) }
    }

    @Test func noFramesGiveNoResults() async throws {
        #expect(try await all(studio.windows(inFrames: Frames(count: 0))).isEmpty)
    }

    @Test func framesOutOfOrderOrOfAnotherShapeAreRefused() async throws {
        var (repeated, turned) = (Frames(count: 9), Frames(count: 9))
        repeated.time = { Double(min($0, 5)) }
        turned.size = { $0 < 5 ? PixelSize(width: 160, height: 90) : PixelSize(width: 90, height: 160) }
        let order = await refusal { [repeated] in _ = try await all(studio.saliency(inFrames: repeated)) }
        let shape = await refusal { [turned] in _ = try await all(studio.windows(inFrames: turned)) }
        #expect(order?.description.contains("5.0, after one at 5.0") == true)
        #expect(shape?.description.contains("90x160, another shape") == true)
    }
}
