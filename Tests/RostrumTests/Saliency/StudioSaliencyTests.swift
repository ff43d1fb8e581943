import Foundation
import Rostrum
import RostrumMedia
import Synchronization
import Testing

@Suite struct StudioSaliencyTests {
    /// Counts its looks, and finds the same in every picture.
    private final class CountingEngine: SaliencyEngine {
        let revision = 7
        let looks = Atomic<Int>(0)

        func inputSize(for size: PixelSize) -> PixelSize { PixelSize(width: 8, height: 8) }

        func look(at picture: Picture) -> Look {
            looks.add(1, ordering: .relaxed)
            let map = HeatMap(Plane(size: HeatMap.size))
            return Look(attention: map, objectness: map, faces: [Face(box: .whole, confidence: 1)])
        }
    }

    private let scratch: Scratch

    init() throws { scratch = try Scratch() }

    private func studio(_ engine: Studio.Engine = .classic, threads: Int = 2) -> Studio {
        var configuration = Studio.Configuration()
        (configuration.engine, configuration.threads) = (engine, threads)
        return Studio(configuration)
    }

    /// A red square, a quarter of the height, that crosses a grey picture at 50 pixels a second.
    private func movingSquare(then more: String = "") throws -> URL {
        let square = "color=gray:160x96:r=10:d=1.5[a];color=red:24x24:r=10:d=1.5[b];[a][b]overlay=20+50*t:36"
        return try scratch.make("square.mp4", ffmpeg: "-filter_complex \(square + more) -preset ultrafast -crf 12")
    }

    private func stillVideo(seconds: Int) throws -> URL {
        try scratch.make("still.mp4", ffmpeg: "-f lavfi -i color=gray:32x32:r=5:d=\(seconds) -preset ultrafast")
    }

    private func all<Element>(_ analysis: VideoAnalysis<Element>) async throws -> [Element] {
        try await analysis.reduce(into: []) { $0.append($1) }
    }

    @Test func aFileItsBytesAndItsPixelsGiveOneResult() async throws {
        let url = try scratch.make("bars.png", ffmpeg: "-f lavfi -i testsrc=120x90 -frames:v 1")
        let pixels = try PhotoReader.picture(at: url, limits: Limits())
        let fromFile = try await studio().saliency(of: .file(url))
        #expect(try await studio().saliency(of: .data(Data(contentsOf: url))) == fromFile)
        #expect(try await studio().saliency(of: .picture(pixels)) == fromFile)
    }

    @Test func pixelsUnderTransparencyCountForNothing() async throws {
        let hidden = (FractionRect(x: 0.6, y: 0.2, width: 0.2, height: 0.4), PuppetVideo.red)
        var picture = PuppetVideo.picture(of: [hidden], size: PixelSize(width: 80, height: 60))
        for index in 0..<picture.size.area { picture.rgba[4 * index + 3] = 0 }
        let saliency = try await studio().saliency(of: .picture(picture), options: SaliencyOptions(kind: .objectness))
        #expect(saliency.salientObjects.isEmpty)
    }

    @Test func aPhotosOverlayDimsAllButTheSubjectAndReplacesNothing() async throws {
        let subject = (FractionRect(x: 0.4, y: 0.3, width: 0.2, height: 0.4), PuppetVideo.red)
        let picture = PuppetVideo.picture(of: [subject], size: PixelSize(width: 80, height: 60))
        var options = SaliencyOptions(kind: .objectness)
        (options.overlays, options.style) = ([scratch["dim.png"]], .dim)
        _ = try await studio().saliency(of: .picture(picture), options: options)
        let drawn = try PhotoReader.picture(at: scratch["dim.png"], limits: Limits()).luma
        #expect(drawn[2, 2] < 0.7 * picture.luma[2, 2])
        #expect(abs(drawn[40, 30] - picture.luma[40, 30]) < 2)
        let error = await refusal {
            try await studio().saliency(of: .picture(picture), options: options)
        }
        #expect(error?.kind == .outputExists)
    }

    @Test func aVideoGivesEveryFrameWithItsShotWhateverTheThreads() async throws {
        let url = try movingSquare(then: "[c];testsrc=160x96:r=10:d=0.8[d];[c][d]concat")
        let options = SaliencyOptions(kind: .objectness)
        let frames = try await all(studio().saliency(inVideo: url, options: options))
        #expect(frames.map(\.frame) == Array(0..<23))
        #expect(frames.map(\.shot) == (0..<23).map { $0 < 15 ? 0 : 1 })
        for frame in frames.prefix(15) {
            let object = try #require(frame.saliency.salientObjects.first)
            let middle: Double = (32 + 50 * frame.time) / 160
            #expect(object.id == 0)
            #expect(abs(object.box.midX - middle) < 0.03)
        }
        #expect(try await all(studio(threads: 1).saliency(inVideo: url, options: options)) == frames)
    }

    @Test(arguments: [(true, 3), (false, 15)])
    func onlySteadiedResultsReuseTheLookAtAStillPicture(isSteadied: Bool, looks: Int) async throws {
        let engine = CountingEngine()
        var options = SaliencyOptions()
        options.isSteadied = isSteadied
        let frames = try await all(studio(.custom(engine)).saliency(inVideo: stillVideo(seconds: 3), options: options))
        #expect(frames.map { $0.saliency.salientObjects[0].id } == Array(repeating: isSteadied ? 0 : nil, count: 15))
        #expect(engine.looks.load(ordering: .relaxed) == looks)
    }

    @Test(.timeLimit(.minutes(5))) func aWaitingLoopHoldsTheWorkUpAndLendsItsThreads() async throws {
        let engine = CountingEngine()
        let studio = studio(.custom(engine))
        let iterator = studio.faces(inVideo: try stillVideo(seconds: 200)).makeAsyncIterator()
        #expect(try await iterator.next()?.faces.count == 1)
        let dot = try Picture(width: 1, height: 1, rgba: [0, 0, 0, 255])
        for _ in 0..<3 { #expect(try await studio.saliency(of: .picture(dot)).revision == 7) }
        #expect(engine.looks.load(ordering: .relaxed) < 30)
        #expect(try await iterator.next()?.frame == 1)
    }

    @Test func aVideosOverlayFollowsTheSubject() async throws {
        var options = SaliencyOptions(kind: .objectness)
        (options.overlays, options.style, options.video.preset) = ([scratch["dim.mp4"]], .dim, "ultrafast")
        let frames = try await all(studio().saliency(inVideo: movingSquare(), options: options))
        #expect(scratch.contents == ["dim.mp4", "square.mp4"])
        var drawn: [Picture] = []
        try VideoFile(url: scratch["dim.mp4"], limits: Limits()).read(span: .allTime, job: Job()) {
            drawn.append(try $0.picture(size: PixelSize(width: 160, height: 96), region: .whole))
        }
        #expect(drawn.count == frames.count)
        for (index, picture) in drawn.enumerated() {
            let onSquare: Int = 48 * 160 + 32 + 5 * index
            #expect(picture.rgba[4 * onSquare] > 230)
            #expect(picture.luma[4, 4] < 90)
        }
    }

    @Test func aCancelledLoopThrowsAndLeavesNoOverlay() async throws {
        var options = SaliencyOptions()
        options.overlays = [scratch["drawn.mp4"]]
        let analysis = studio(.custom(CountingEngine())).saliency(
            inVideo: try stillVideo(seconds: 200), options: options)
        let loop = Task {
            for try await _ in analysis { withUnsafeCurrentTask { $0?.cancel() } }
        }
        await #expect(throws: CancellationError.self) { try await loop.value }
        #expect(scratch.contents == ["still.mp4"])
    }

    @Test func aMissingVideoFailsInTheLoop() async {
        let error = await refusal {
            try await all(studio().saliency(inVideo: scratch["none.mp4"]))
        }
        #expect(error?.kind == .unreadableInput)
    }

    @Test func theClassicEngineRefusesToFindFaces() async throws {
        let dot = try Picture(width: 1, height: 1, rgba: [0, 0, 0, 255])
        let error = await refusal { try await studio().faces(in: .picture(dot)) }
        #expect(error?.kind == .invalidOption)
    }

    @Test func trackingCoversEveryFrameOfAFile() async throws {
        let start = FractionRect(x: 70.0 / 160, y: 0.375, width: 0.15, height: 0.25)
        let boxes = try await all(studio().track(start, at: 1, inVideo: movingSquare()))
        #expect(boxes.map(\.frame) == Array(0..<15))
        for found in boxes {
            let middle: Double = (32 + 50 * found.time) / 160
            #expect(abs(found.box.midX - middle) < 0.02)
        }
    }
}
