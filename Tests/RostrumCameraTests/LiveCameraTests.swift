import Foundation
import RostrumCamera
import Testing

@Suite struct LiveCameraTests {
    private typealias Video = ImaginedVideo

    /// What a live camera shows of each frame, in fractions of the source.
    private func shown(
        _ video: Video, delay: Double = 2, _ change: (inout CameraOperator) -> Void = { _ in }
    ) -> [(time: Double, shot: Int, views: [FractionRect])] {
        var settings = CameraOperator()
        change(&settings)
        var camera = LiveCamera(settings, size: Video.tall)
        let footage = video.footage
        return (0..<footage.source.frameCount).map(footage.source.time).map { time in
            let frame = camera.windows(at: time) {
                FootageAnalysis(footage.recent(at: time, lookingAhead: delay.lookAheadWithinDelay))
            }
            return (time, frame.shot, frame.windows.map { $0.rect.inFractions(of: video.size) })
        }
    }

    @Test func holdsStillWhileTheSubjectOnlySways() {
        let subject = { (time: Double) in Video.figure(at: 0.3 + 0.02 * sin(2 * time)) }
        let frames = shown(Video(seconds: 10) { [subject($0)] })
        #expect(frames.allSatisfy { $0.shot == 0 && abs($0.views[0].x - frames[0].views[0].x) < 1e-4 })
        #expect(frames.allSatisfy { subject($0.time).share(inside: $0.views[0]) > 0.999 })
    }

    @Test(arguments: [FrameRate(24), FrameRate(30000, 1001), FrameRate(60)])
    func pansAfterAWalkerWithNoJoltWherePlansMeet(rate: FrameRate) {
        let subject = { (time: Double) in Video.figure(at: 0.2 + 0.6 * time.ramp(from: 3, to: 9)) }
        let frames = shown(Video(rate: rate, seconds: 13) { [subject($0)] })
        #expect(frames.allSatisfy { $0.shot == 0 && subject($0.time).share(inside: $0.views[0]) > 0.99 })
        let speeds = zip(frames, frames.dropFirst()).map { ($1.views[0].x - $0.views[0].x) * rate.framesPerSecond }
        #expect(speeds.allSatisfy { $0 > -1e-3 })
        // It takes a quarter of a second at least to reach the walker's speed of 0.1.
        #expect(zip(speeds, speeds.dropFirst()).allSatisfy { abs($1 - $0) * rate.framesPerSecond < 0.4 })
    }

    @Test(arguments: [0.5, 2, 5])
    func jumpsOnTheVeryFrameOfACut(delay: Double) {
        let subject = { (time: Double) in Video.figure(at: time < 2.09 ? 0.2 : 0.8) }
        let frames = shown(Video(seconds: 5, cuts: [63]) { [subject($0)] }, delay: delay)
        #expect(frames.map(\.shot) == (0..<150).map { $0 < 63 ? 0 : 1 })
        #expect(frames.allSatisfy { subject($0.time).share(inside: $0.views[0]) > 0.999 })
    }

    @Test func cutsToTheNextSpeakerAndNotForAnInterjection() {
        let pair = [Video.face(at: 0.2), Video.face(at: 0.8)]
        var video = Video(seconds: 14, subjects: { _ in pair }, faces: { _ in pair })
        video.speakers = { (3..<3.4).contains($0) || $0 > 8 ? [1] : [0] }
        let frames = shown(video) { $0.layout = .crop }
        #expect(frames.last?.shot == 1)
        #expect(
            frames.allSatisfy { abs($0.time - 8) < 0.6 || pair[$0.time < 8 ? 0 : 1].share(inside: $0.views[0]) > 0.99 })
    }

    @Test func aStackKeepsItsSizesWhileItsPeopleMove() {
        let pair = { (time: Double) in [Video.face(at: 0.15 + 0.01 * time), Video.face(at: 0.8)] }
        let frames = shown(Video(seconds: 10, subjects: pair, faces: pair)) { $0.layout = .split }
        #expect(frames.allSatisfy { $0.shot == 0 && $0.views.count == 2 })
        #expect(frames.allSatisfy { abs($0.views[0].width - frames[0].views[0].width) < 1e-9 })
        #expect(
            frames.allSatisfy { frame in zip(pair(frame.time), frame.views).allSatisfy { $0.share(inside: $1) > 0.99 } }
        )
    }

    @Test(arguments: 0..<6)
    func everyWindowStaysInThePictureAndHasTheShapeOfItsPlace(seed: Int) {
        var random = SeededRandom(seed: seed)
        let places = (0..<24).map { _ in Double.random(in: 0.05...0.95, using: &random) }
        let people = { (time: Double) in (0..<1 + seed % 3).map { Video.face(at: places[Int(time / 1.1) * 3 + $0]) } }
        let video = Video(seconds: 7, cuts: [Int.random(in: 1..<210, using: &random)], subjects: people, faces: people)
        var settings = CameraOperator()
        settings.layout = Layout.allCases[seed % Layout.allCases.count]
        var camera = LiveCamera(settings, size: Video.tall)
        let (footage, ahead) = (video.footage, [0, 0.4, 1.6][seed % 3])
        for time in (0..<210).map(footage.source.time) {
            let frame = camera.windows(at: time) { FootageAnalysis(footage.recent(at: time, lookingAhead: ahead)) }
            #expect(frame.windows.allSatisfy { $0.rect.share(inside: video.size.bounds) > 0.9999 })
            #expect(frame.windows.allSatisfy { abs($0.rect.aspect / $0.place.aspect - 1) < 0.001 })
        }
    }
}
