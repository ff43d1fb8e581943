import RostrumCamera
import Testing

/// From the finds of a phrase to the camera's window, in numbers alone.
@Suite struct NamedSubjectTests {
    private typealias Video = ImaginedVideo

    private let left: FractionRect = Video.figure(at: 0.2)
    private let right: FractionRect = Video.figure(at: 0.8)

    /// Viewers look at the one on the right. The one on the left is there during `span`.
    private func pair(seconds: Double = 6, cuts: [Int] = [], span: Range<Double> = 0..<99) -> Video {
        let people: (Double) -> [FractionRect] = { span.contains($0) ? [left, right] : [right] }
        return Video(
            seconds: seconds, cuts: cuts, subjects: people, watched: { _ in [right] },
            objects: { people($0).map { Detection(kind: .person, box: $0, confidence: 0.9) } })
    }

    private func matching(in shot: ShotAnalysis, isSingle: Bool = true, finds: (Double) -> [(FractionRect, Double)])
        -> Matching
    {
        let searched = Matching.looks(toSearch: shot.shot).map { look in
            (look: look, finds: finds(shot.shot.sightings[look].time).map { PhraseFind(box: $0, score: $1) })
        }
        var matching = Matching(searched, in: shot, isSingle: isSingle)
        for lead in matching.goodLeads(besideBest: 0) {
            if case .subject(let subject) = lead.thing { matching.take(subject, score: lead.score) }
        }
        return matching
    }

    private func track(_ video: Video, finds: (Double) -> [(FractionRect, Double)]) -> Track {
        var analysis = video.analysis
        for (index, shot) in analysis.shots.enumerated() {
            analysis.shots[index].mark(matching(in: shot, finds: finds).known)
        }
        return CameraOperator().track(of: analysis, size: Video.tall)
    }

    @Test func theNamedOneIsFollowedAndAShotWithoutItIsFramedAsUsual() throws {
        let video = pair(seconds: 8, cuts: [120])
        let track = track(video) { $0 < 4 ? [(left, 0.3)] : [] }
        #expect(track.leastShown(during: 0..<3.9) { _ in left } > 0.99)
        #expect(track.clips[0].windows.count == 1 && !track.clips[0].isUnsure)
        #expect(track.clips[0].reason == "following the named subject")
        #expect(track.clips.last == CameraOperator().track(of: video.analysis, size: Video.tall).clips.last)
    }

    @Test func itWinsThoughAllElseSpeaksForAnother() {
        let video = Video(
            seconds: 4, cuts: [], subjects: { _ in [right] }, watched: { _ in [right] },
            objects: { _ in [left, right].map { Detection(kind: .person, box: $0, confidence: 0.9) } })
        #expect(track(video) { _ in [(left, 0.3)] }.leastShown { _ in left } > 0.99)
    }

    @Test func aWeakMatchIsFollowedAndFlagged() {
        let track = track(pair()) { _ in [(left, 0.02)] }
        #expect(track.leastShown { _ in left } > 0.99)
        #expect(track.clips.allSatisfy { $0.isUnsure && $0.reason?.contains("weak match") == true })
    }

    @Test(arguments: [(0.02, 0.03, 1), (0.02, 0.1, 0), (0.06, 0.5, 1)])
    func aWeakMatchIsDroppedWhenAnotherShotHasAFarBetterOne(score: Double, best: Double, count: Int) {
        #expect(
            matching(in: pair().analysis.shots[0]) { _ in [(left, score)] }.goodLeads(besideBest: best).count == count)
    }

    @Test func oneLookThatErrsIsOutvoted() {
        let track = track(pair()) { $0 < 2 ? [(right, 0.3), (left, 0.1)] : [(left, 0.25), (right, 0.05)] }
        #expect(track.leastShown { _ in left } > 0.99)
    }

    @Test func aRunnerUpBesideTheBestIsAnotherThing() {
        let shot = pair().analysis.shots[0]
        let taken = [true, false].map { isSingle in
            matching(in: shot, isSingle: isSingle) { _ in [(left, 0.3), (right, 0.2)] }.known.count
        }
        #expect(taken == [1, 2])
    }

    @Test func itMattersOnlyWhileItIsThere() {
        let track = track(pair(seconds: 16, span: 8..<16)) { $0 > 8 ? [(left, 0.3)] : [] }
        #expect(track.leastShown(during: 0..<6) { _ in right } > 0.99)
        #expect(track.leastShown(during: 10..<16) { _ in left } > 0.99)
    }

    @Test func aSmallThingOnSomeoneIsASubjectOfItsOwn() throws {
        var analysis = pair().analysis
        let badge = left.scaled(by: 0.2)
        var matching = matching(in: analysis.shots[0]) { _ in [(badge, 0.3)] }
        guard case .loose(let box, let look) = try #require(matching.leads.first).thing else {
            Issue.record("The badge was taken for its wearer.")
            return
        }
        #expect(matching.span(toTrack: box, from: look) == 0..<6)
        let boxes = (0..<180).map {
            TrackedBox(frame: $0, time: Double($0) / 30, box: badge, confidence: 1, isVisible: true)
        }
        matching.take(tracked: boxes, score: 0.3)
        #expect(matching.span(toTrack: box, from: look) == nil)
        var made = try #require(matching.made.first)
        made.id = 99
        analysis.shots[0].mark([made])
        #expect(CameraOperator().track(of: analysis, size: Video.tall).leastShown { _ in badge } > 0.99)
    }

    @Test(arguments: [(0.2, 1), (1.5, 2), (6, 3), (60, 20)])
    func aFewLooksOfAShotAreSearched(seconds: Double, count: Int) {
        #expect(Matching.looks(toSearch: pair(seconds: seconds).footage.shots[0]).count == count)
    }
}
