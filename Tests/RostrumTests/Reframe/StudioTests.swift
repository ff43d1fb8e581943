import Foundation
import Rostrum
import Synchronization
import Testing

@Suite struct StudioTests {
    private static func studio(threads: Int) -> Studio {
        var configuration = Studio.Configuration()
        (configuration.engine, configuration.threads) = (.classic, threads)
        return Studio(configuration)
    }

    private static func clip(in scratch: Scratch, name: String = "clip.mp4", seconds: Int = 2) throws -> URL {
        try scratch.make(
            name,
            ffmpeg: "-f lavfi -i testsrc2=s=160x90:r=10:d=\(seconds) -f lavfi -i sine=d=\(seconds) -preset ultrafast")
    }

    @Test func servesEightJobsAtOnceWithOneCancelledAndOneCorrupt() async throws {
        let (scratch, studio) = (try Scratch(), Self.studio(threads: 2))
        let (good, long) = (try Self.clip(in: scratch), try Self.clip(in: scratch, name: "long.mp4", seconds: 10))
        try Data(repeating: 7, count: 5000).write(to: scratch["corrupt.mp4"])
        // Cancelled from its own first report, so that it is surely under way and cannot finish first.
        let running = Mutex<Task<Outcome, any Error>?>(nil)
        let doomed = running.withLock { slot in
            let task = Task { @Sendable in
                try await studio.reframe(long, to: scratch["cancelled.mp4"]) { _ in running.withLock { $0 }?.cancel() }
            }
            slot = task
            return task
        }
        let corrupt = Task { try await studio.reframe(scratch["corrupt.mp4"], to: scratch["failed.mp4"]) }
        let others = (0..<6).map { number in Task { try await studio.reframe(good, to: scratch["\(number).mp4"]) } }

        await #expect(throws: CancellationError.self) { try await doomed.value }
        let failure = await refusal { try await corrupt.value }
        #expect(failure?.kind == .unreadableInput && failure?.file == scratch["corrupt.mp4"])
        var tracks: Set<Track> = []
        for task in others { tracks.insert(try await task.value.tracks[0]) }
        #expect(tracks.count == 1)
        #expect(scratch.contents == (0..<6).map { "\($0).mp4" } + ["clip.mp4", "corrupt.mp4", "long.mp4"])
    }

    @Test(arguments: [(50.0, Range<Double>.allTime), (0.2, 1.5..<2)])
    func aTimeToFollowThatIsOutOfRangeIsRefusedBeforeAnalysis(time: Double, span: Range<Double>) async throws {
        let scratch = try Scratch()
        var options = ReframeOptions()
        (options.follow, options.span) = ([.init(point: FractionPoint(x: 0.5, y: 0.5), time: time)], span)
        let stages = Mutex<[JobProgress.Stage]>([])
        let failure = await refusal {
            try await Self.studio(threads: 1).plan(Self.clip(in: scratch), options: options) { progress in
                stages.withLock { $0.append(progress.stage) }
            }
        }
        #expect(failure?.kind == .invalidOption)
        #expect(!stages.withLock { $0 }.contains(.analysing))
    }

    @Test func theWrittenTrackGivesTheSameWindows() async throws {
        let (scratch, studio) = (try Scratch(), Self.studio(threads: 2))
        let clip = try StagedScene(props: [.person(x: "20+150*t")]).write(in: scratch)
        var options = ReframeOptions()
        options.layout = .crop
        let outcome = try await studio.reframe(
            clip, to: [Destination(scratch["a.json"]), Destination(scratch["a.csv"])], options: options)
        _ = try await studio.render(Track(contentsOf: scratch["a.json"]), to: [scratch["b.csv"]])
        #expect(outcome.tracks[0].travel() > 0.3)
        #expect(try Data(contentsOf: scratch["a.csv"]) == Data(contentsOf: scratch["b.csv"]))
    }

    @Test func aChangedKeyframeIsRendered() async throws {
        let (scratch, studio) = (try Scratch(), Self.studio(threads: 1))
        var options = ReframeOptions()
        options.layout = .crop
        var track = try await studio.plan(Self.clip(in: scratch), aspect: .square, options: options)
        track.clips[0].windows[0].keyframes[0].rect.x = 3
        try await studio.render(track, to: scratch["a.csv"])
        let rows = try String(contentsOf: scratch["a.csv"], encoding: .utf8).split(separator: "\n")
        #expect(rows[1].hasSuffix(",3.000,0.000,90.000,90.000"))
    }

    @Test func theTrackDoesNotDependOnTheNumberOfThreads() async throws {
        let scratch = try Scratch()
        let clip = try Self.clip(in: scratch, seconds: 5)
        #expect(try await Self.studio(threads: 1).plan(clip) == Self.studio(threads: 5).plan(clip))
        withExtendedLifetime(scratch) {}
    }

    @Test func oneAnalysisServesSeveralShapes() async throws {
        let scratch = try Scratch()
        let fractions = Mutex<[Double]>([])
        let destinations = [
            Destination(scratch["tall.json"]), Destination(scratch["square.json"], shape: .aspect(.square)),
        ]
        let outcome = try await Self.studio(threads: 2).reframe(Self.clip(in: scratch), to: destinations) { progress in
            if progress.stage == .analysing { fractions.withLock { $0.append(progress.fraction ?? 0) } }
        }
        #expect(outcome.tracks.map(\.size.description) == ["90x160", "90x90"])
        #expect(fractions.withLock { $0 == $0.sorted() && $0.last == 1 })
    }

    @Test func aPartKeepsTheSourcesOwnFrameNumbers() async throws {
        let scratch = try Scratch()
        var options = ReframeOptions()
        options.span = 2..<3.5
        let track = try await Self.studio(threads: 2).plan(Self.clip(in: scratch, seconds: 5), options: options)
        #expect(track.sources[0].frameCount == 50)
        #expect(Timeline(track).map(\.layers[0].sourceFrame) == Array(20..<35))
        withExtendedLifetime(scratch) {}
    }
}
