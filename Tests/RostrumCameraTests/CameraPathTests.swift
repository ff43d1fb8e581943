import Foundation
import RostrumCamera
import Testing

@Suite struct CameraPathTests {
    private typealias Video = ImaginedVideo

    @Test(arguments: [FrameRate(24), FrameRate(30000, 1001), FrameRate(60)])
    func holdsStillOnEvenPixelsWhileTheSubjectOnlySways(rate: FrameRate) throws {
        let subject = { (time: Double) in Video.figure(at: 0.3 + 0.03 * sin(2 * time)) }
        let track = try Video(rate: rate, seconds: 10) { [subject($0)] }.track()
        let keys = track.clips[0].windows[0].keyframes
        #expect(keys.count == 1)
        #expect(keys[0].rect.x.truncatingRemainder(dividingBy: 2) == 0)
        #expect(track.leastShown(of: subject) > 0.999)
    }

    @Test func restsThenPansEvenlyThenRests() throws {
        let subject = { (time: Double) in Video.figure(at: 0.2 + 0.6 * time.ramp(from: 4, to: 10)) }
        let track = try Video(seconds: 14) { [subject($0)] }.track()
        #expect(track.clips.count == 1)
        #expect(track.leastShown(of: subject) > 0.999)
        #expect(track.travel(during: 0..<2.5) == 0)
        #expect(track.travel(during: 12..<14) == 0)
        #expect(track.clips[0].windows[0].keyframes.count <= 12)
        let lefts = track.views.map(\.windows[0].x)
        let steps = zip(lefts, lefts.dropFirst()).map { $1 - $0 }
        let middle = steps[180..<240]
        #expect(steps.allSatisfy { $0 >= 0 })
        #expect(middle.allSatisfy { abs($0 - middle.mean) < 0.2 * middle.mean })
        // Eased: no frame changes the speed by more than a third of the pan's.
        #expect(zip(steps, steps.dropFirst()).allSatisfy { abs($1 - $0) < middle.mean / 3 })
    }

    @Test func aWalkingSubjectHasRoomAhead() throws {
        let subject = { (time: Double) in Video.figure(at: 0.2 + 0.1 * time) }
        let views = try Video(seconds: 6) { [subject($0)] }.track().views
        #expect(views.map { $0.windows[0].midX - subject($0.time).midX }.mean > 0.003)
    }

    @Test(arguments: [(-0.1, 0.55...0.65), (0, 0.49...0.51), (0.1, 0.35...0.45)])
    func withNoSubjectItLooksAheadOfTheSourcesPan(drift: Double, middle: ClosedRange<Double>) throws {
        var footage = Video(seconds: 6) { _ in [] }.footage
        for index in footage.shots[0].sightings.indices { footage.shots[0].sightings[index].drift.x = drift }
        let track = CameraOperator().track(of: FootageAnalysis(footage), size: Video.tall)
        #expect(track.views.allSatisfy { middle.contains($0.windows[0].midX) })
    }

    @Test func keepsAFastSubjectWhole() throws {
        let subject = { (time: Double) in Video.figure(at: 0.1 + 0.8 * time.ramp(from: 2, to: 3.5).smoothStep) }
        let track = try Video(seconds: 6) { [subject($0)] }.track()
        #expect(track.clips.count == 1)
        #expect(track.leastShown(of: subject) > 0.9)
    }

    @Test func jumpsAtACutRatherThanGliding() throws {
        let subject = { (time: Double) in Video.figure(at: time < 2.09 ? 0.2 : 0.8) }
        let track = try Video(seconds: 4, cuts: [63]) { [subject($0)] }.track()
        #expect(track.clips.map(\.span) == [.frames(0..<63), .frames(63..<120)])
        #expect(track.clips.map(\.windows[0].keyframes.count) == [1, 1])
        #expect(track.leastShown(of: subject) > 0.999)
    }

    @Test func cutsWhenTheInterestMovesFar() throws {
        let track = try Video(seconds: 12) { [Video.figure(at: $0 < 6 ? 0.15 : 0.85)] }.track()
        #expect(track.clips.map(\.windows[0].keyframes.count) == [1, 1])
    }

    @Test(arguments: [0.2, 0.33, 0.36])
    func neverRestsBetweenTwoSubjects(left: Double) throws {
        let pair = [Video.figure(at: left), Video.figure(at: 1 - left)]
        let track = try Video(seconds: 5) { _ in pair }.track()
        #expect(pair.contains { box in track.leastShown { _ in box } > 0.999 }, "\(track.views[0])")
    }

    @Test func aSlightlyBetterRivalAtTheEndDoesNotDrawTheWindowAcrossTheGap() throws {
        let first = Video.figure(at: 0.33)
        let track = try Video(seconds: 4) { [first, Video.figure(at: 0.67).scaled(by: $0 < 3 ? 0.8 : 1.2)] }.track()
        #expect(track.leastShown { _ in first } > 0.999)
    }

    @Test func oneThingThatViewersPassByDoesNotDrawTheWindow() throws {
        let video = Video(seconds: 5, subjects: { _ in [Video.figure(at: 0.15)] }, watched: { _ in [.whole] })
        #expect(try video.track().views.allSatisfy { abs($0.windows[0].midX - 0.5) < 0.02 })
    }

    @Test func aDistantFigureThatIsNoForegroundIsStillFramed() throws {
        let figure = FractionRect(midX: 0.3, midY: 0.6, width: 0.04, height: 0.1)
        let track = try Video(seconds: 5, subjects: { _ in [] }, watched: { _ in [figure] }).track()
        #expect(track.views.allSatisfy { abs($0.windows[0].midX - figure.midX) < 0.05 })
    }

    @Test(arguments: [-1.0, 1])
    func aProfileHasRoomToLookInto(side: Double) throws {
        let head = FractionRect(midX: 0.5, midY: 0.4, width: 0.16, height: 0.4)
        let track = try Video(seconds: 3, subjects: { _ in [head] }, faces: { _ in [head] }, yaw: side).track()
        #expect(side * (track.views[0].windows[0].midX - head.midX) > 0.015)
        #expect(track.leastShown { _ in head } > 0.999)
    }

    @Test func aCloseUpThatIsFoundInTwoHalvesIsCentredOnBoth() throws {
        let halves = [0.35, 0.5].map { FractionRect(midX: $0, midY: 0.45, width: 0.3, height: 0.8) }
        let track = try Video(seconds: 2, subjects: { _ in halves }, faces: { _ in halves }).track()
        #expect(abs(track.views[0].windows[0].midX - 0.425) < 0.03)
    }

    @Test func aChoiceBetweenEqualsIsMarkedUnsure() throws {
        #expect(
            try Video(seconds: 5) { _ in [Video.figure(at: 0.2), Video.figure(at: 0.8)] }.track().clips[0].isUnsure)
        #expect(try !Video(seconds: 5) { _ in [Video.figure(at: 0.2)] }.track().clips[0].isUnsure)
    }

    @Test func theCameraAlonePlansFromLooksInAnyOrder() throws {
        let video = Video(seconds: 4, cuts: [60]) { [Video.figure(at: $0 < 2 ? 0.2 : 0.8)] }
        let track = try CameraOperator().track(
            of: video.source, sightings: video.sightings.reversed(), cuts: video.cuts, size: Video.tall)
        #expect(try track == video.track())
    }

    @Test func aDogThatIsWatchedBeatsABystandersSmallFace() throws {
        let (dog, face) = (FractionRect(x: 0.65, y: 0.5, width: 0.2, height: 0.3), Video.face(at: 0.15).scaled(by: 0.4))
        let video = Video(
            seconds: 4, subjects: { _ in [dog] }, faces: { _ in [face] },
            objects: { _ in [Detection(kind: .dog, box: dog, confidence: 0.9)] })
        let track = try video.track()
        #expect(track.leastShown { _ in dog } > 0.999)
        #expect(track.clips.map(\.reason) == ["on a dog"])
    }

    @Test func responsivenessRunsFromLockedToClose() throws {
        let video = Video(seconds: 8) { [Video.figure(at: 0.5 + 0.1 * sin($0))] }
        let travels = try [0, 0.25, 1].map { setting in try video.track { $0.responsiveness = setting }.travel() }
        #expect(travels[0] == 0)
        #expect(travels[2] > 0.1 && travels[1] < travels[2])
    }

    @Test func aTallPictureKeepsHeadroomInAWideWindow() throws {
        let face = FractionRect(x: 0.4, y: 0.15, width: 0.2, height: 0.14)
        let body = FractionRect(x: 0.25, y: 0.15, width: 0.5, height: 0.8)
        let video = Video(size: Video.tall, seconds: 3, subjects: { _ in [body] }, faces: { _ in [face] })
        let window = try video.track(size: PixelSize(width: 1920, height: 1080)).views[0].windows[0]
        let headroom = (face.y - window.y) / window.height
        #expect(headroom > 0.04 && headroom < 0.25)
        #expect(window.maxY > face.maxY)
    }

    @Test func documentaryStylePushesInAndKeepsTheHead() throws {
        let face = Video.face(at: 0.35, y: 0.17)
        let video = Video(seconds: 8, subjects: { _ in [face.union(Video.figure(at: 0.35))] }, faces: { _ in [face] })
        let track = try video.track(size: video.size) { $0.style = .documentary }
        let widths = track.views.map(\.windows[0].width)
        #expect(widths[0] / widths[widths.count - 1] > 1.12)
        #expect(zip(widths, widths.dropFirst()).allSatisfy { $1 <= $0 + 1e-6 })
        #expect(track.leastShown { _ in face } > 0.999)
    }

    @Test(arguments: [0.6, 0.78]) func documentaryStylePushesOnlyAsFarAsKeepsTheFeet(height: Double) throws {
        let body = FractionRect(midX: 0.4, midY: 0.53, width: 0.12, height: height)
        let face = FractionRect(x: 0.375, y: body.y, width: 0.05, height: height / 7)
        let video = Video(
            size: PixelSize(width: 3840, height: 2160), seconds: 14, subjects: { _ in [body] }, faces: { _ in [face] },
            objects: { _ in [Detection(kind: .person, box: body, confidence: 0.9)] })
        let track = try video.track(size: PixelSize(width: 1920, height: 1080)) { $0.style = .documentary }
        let widths = track.views.map(\.windows[0].width)
        #expect(track.leastShown { _ in body } > 0.99)
        #expect(widths[0] / widths[widths.count - 1] > (height < 0.7 ? 1.25 : 1.02))
    }

    @Test(arguments: 0..<24)
    func anyShapeGivesAValidTrackThatCoversEveryFrame(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        func size() -> PixelSize {
            PixelSize(width: .random(in: 2...2000, using: &random), height: .random(in: 2...2000, using: &random))
        }
        let (source, output) = (size(), size())
        let (pace, frames) = (Double.random(in: 0...4, using: &random), [1, 2, 7, 100][seed % 4])
        let video = Video(
            size: source, seconds: Double(frames) / 30, cuts: [frames / 2],
            subjects: { [Video.figure(at: 0.5 + 0.6 * sin(pace * $0))] },
            faces: { _ in [0.1, 0.8, 0.35, 0.6].prefix(seed % 5).map { Video.face(at: $0) } },
            overlays: Array(
                [
                    .init(role: .subtitle, box: FractionRect(x: 0.2, y: 0.88, width: 0.6, height: 0.06)),
                    .init(kind: .panel, box: FractionRect(x: 0, y: 0.1, width: 0.25, height: 0.4)),
                    .init(role: .title, box: FractionRect(x: 0.3, y: 0.5, width: 0.6, height: 0.1)),
                ].prefix(seed / 6)))
        for layout in Layout.allCases {
            let track = try video.track(size: output) {
                ($0.layout, $0.style) = (layout, seed % 5 == 0 ? .documentary : .steady)
            }
            #expect(Timeline(track).map(\.layers[0].sourceFrame) == Array(0..<frames))
        }
    }
}
