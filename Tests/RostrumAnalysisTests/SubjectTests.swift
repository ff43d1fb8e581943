import Foundation
import RostrumCamera
import Testing

@Suite struct SubjectTests {
    private typealias Video = ImaginedVideo

    private func subjects(_ video: Video) -> [Subject] { video.analysis.shots.flatMap(\.subjects) }

    private func person(at x: Double, confidence: Double = 0.9, looks: Int8 = 0) -> Detection {
        var found = Detection(kind: .person, box: Video.figure(at: x), confidence: confidence)
        found.appearance = looks == 0 ? [] : [127 * looks, 0]
        return found
    }

    @Test func aPersonKeepsOneIDWhileTheirFaceTurnsAway() throws {
        let face = FractionRect(midX: 0.3, midY: 0.32, width: 0.06, height: 0.12)
        let video = Video(
            seconds: 9, subjects: { _ in [Video.figure(at: 0.3)] }, faces: { (2..<7).contains($0) ? [] : [face] },
            objects: { _ in [person(at: 0.3)] })
        let found = subjects(video)
        try #require(found.map(\.kind) == [.person])
        #expect([1, 4.5, 8].map { found[0].state(at: $0)?.face != nil } == [true, false, true])
        #expect(
            found[0].state(at: 1)?.measures.facing ?? 0 > 0.7 && found[0].state(at: 4.5)?.measures.facing ?? 1 < 0.1)
    }

    @Test func peopleWhoCrossKeepTheirOwnIDs() {
        let video = Video(
            seconds: 6, subjects: { _ in [] },
            objects: { [person(at: 0.2 + 0.1 * $0, looks: 1), person(at: 0.8 - 0.1 * $0, looks: -1)] })
        let ways = subjects(video).map { ($0.path.box(at: 5.9).midX - $0.path.box(at: 0).midX).rounded(places: 1) }
        #expect(ways == [0.6, -0.6])
    }

    @Test func doubtfulDetectionsCarrySomeoneOnButMakeNobody() {
        let video = Video(
            seconds: 6, subjects: { _ in [] },
            objects: { [person(at: 0.2, confidence: $0 < 2 ? 0.8 : 0.3), person(at: 0.8, confidence: 0.3)] })
        #expect(subjects(video).map(\.path.span) == [0..<6])
    }

    @Test func anAnimalIsWhatMostLooksTookItFor() {
        let video = Video(
            seconds: 4, subjects: { _ in [Video.figure(at: 0.5)] },
            objects: {
                [Detection(kind: (1..<2).contains($0) ? .cat : .dog, box: Video.figure(at: 0.5), confidence: 0.8)]
            })
        #expect(subjects(video).map(\.kind) == [.dog])
    }

    @Test func foregroundThatIsNothingKnownIsAThingAndAttentionIsSharedOut() throws {
        let video = Video(
            seconds: 2, cuts: [30], subjects: { _ in [Video.figure(at: 0.2), Video.figure(at: 0.7)] },
            watched: { _ in [Video.figure(at: 0.7)] }, objects: { _ in [person(at: 0.2)] })
        let found = subjects(video)
        try #require(found.map(\.kind) == [.person, .thing, .person, .thing])
        #expect(found.map(\.id) == [0, 1, 2, 3])
        #expect(found[0].measures[0].attention < 0.02 && found[1].measures[0].attention > 0.95)
    }

    @Test func someoneWhomTheSourcesCameraFollowsIsMeasuredSo() {
        let video = Video(
            seconds: 4, subjects: { _ in [] }, objects: { [person(at: 0.3), person(at: 0.9 - 0.1 * $0)] })
        var footage = video.footage
        for look in footage.shots[0].sightings.indices { footage.shots[0].sightings[look].drift.x = -0.1 }
        #expect(FootageAnalysis(footage).shots[0].subjects.map { $0.measures[5].followed.rounded() } == [1, 0])
    }

    @Test func aSmallFaceThatOnlyCloseLooksFindLastsWhileNothingMoves() {
        let face = Video.face(at: 0.4).scaled(by: 0.3)
        var footage = Video(seconds: 9, subjects: { _ in [] }).footage
        for look in [1, 16] {
            footage.shots[0].sightings[look].faces = [Face(box: face, confidence: 0.9)]
            footage.shots[0].sightings[look].isCloseLook = true
        }
        #expect(FootageAnalysis(footage).shots[0].subjects.map(\.path.span) == [0..<9])
    }

    @Test func facesOfAStreamKeepTheirIDsUntilACut() {
        var numberer = FaceNumberer(firstID: 10)
        let faces = [0.2, 0.7].map { Face(box: Video.face(at: $0), confidence: 0.9) }
        let frames = [(faces, 0), (faces.reversed(), 0), ([], 0), ([faces[1]], 0), ([faces[1]], 1)]
        let ids = frames.enumerated().map { numberer.numbering($1.0, at: Double($0) / 30, shot: $1.1).map(\.id) }
        #expect(ids == [[10, 11], [11, 10], [], [11], [12]])
    }
}
