import Rostrum
import RostrumPerception
import Testing

@Suite struct ObjectTrackerTests {
    private static func place(at time: Double) -> FractionRect {
        FractionRect(x: 0.1 + 0.2 * time, y: 0.35, width: 0.15, height: 0.3)
    }

    private func tracker(seconds: Double, _ puppets: @escaping @Sendable (Double) -> [PuppetVideo.Puppet])
        -> ObjectTracker
    {
        ObjectTracker(video: PuppetVideo(seconds: seconds, puppets: puppets), engine: ClassicEngine())
    }

    @Test func itFollowsFromAPointBothBeforeAndAfterItsTime() throws {
        let rival = (FractionRect(x: 0.4, y: 0.7, width: 0.3, height: 0.25), Colour(red: 20, green: 20, blue: 240))
        let boxes = try tracker(seconds: 3) { [rival, (Self.place(at: $0), PuppetVideo.red)] }
            .follow(point: FractionPoint(x: 0.57, y: 0.5), at: 2, span: 0.5..<2.8, job: Job())
        #expect(boxes.map(\.frame) == Array(5..<28))
        for found in boxes {
            #expect(found.isVisible)
            #expect(found.box.overlap(with: Self.place(at: found.time)) > 0.75)
        }
    }

    @Test func itSaysWhenTheObjectIsHiddenAndFindsItElsewhere() throws {
        let later = FractionRect(x: 0.8, y: 0.05, width: 0.15, height: 0.3)
        let boxes = try tracker(seconds: 2) { time in
            time < 0.55 ? [(Self.place(at: 0), PuppetVideo.red)] : time < 1.25 ? [] : [(later, PuppetVideo.red)]
        }.follow(box: Self.place(at: 0), at: 0, span: .allTime, job: Job())
        #expect(boxes[0...4].allSatisfy { $0.isVisible })
        #expect(boxes[6...12].allSatisfy { !$0.isVisible && $0.confidence == 0 })
        #expect(boxes[14...].allSatisfy { $0.isVisible && $0.box.overlap(with: later) > 0.7 })
    }

    @Test func theNetworkFollowsTooAndLosesWhatLeaves() throws {
        let video = PuppetVideo(seconds: 0.7) { $0 < 0.5 ? [(Self.place(at: $0), PuppetVideo.red)] : [] }
        let boxes = try ObjectTracker(video: video, engine: Model.engine())
            .follow(box: Self.place(at: 0), at: 0, span: .allTime, job: Job())
        #expect(boxes[4].box.overlap(with: Self.place(at: 0.4)) > 0.75)
        #expect([4, 6].map { boxes[$0].isVisible } == [true, false])
    }

    @Test(arguments: [
        (FractionRect(x: 120, y: 80, width: 300, height: 200), 0.0),
        (FractionRect(x: 0.5, y: 0.5, width: 0, height: 1), 0),
        (FractionRect(x: .nan, y: 0, width: 1, height: 1), 0), (.whole, 9), (.whole, -1), (.whole, .nan),
    ])
    func aBoxOrTimeOutsideTheVideoIsRefused(box: FractionRect, time: Double) {
        let error = refusal {
            try tracker(seconds: 1) { _ in [] }.follow(box: box, at: time, span: .allTime, job: Job())
        }
        #expect(error?.kind == .invalidOption)
    }

    @Test(arguments: [
        FractionRect(x: 0.5, y: 0.5, width: 1e-9, height: 1e-9), FractionRect(x: 0.4, y: 0.4, width: 0.1, height: 0.2),
    ])
    func anEmptyPlaceHasNothingToFollow(box: FractionRect) {
        let error = refusal {
            try tracker(seconds: 1) { _ in [] }.follow(box: box, at: 0, span: .allTime, job: Job())
        }
        #expect(error?.kind == .noSubject)
    }
}
