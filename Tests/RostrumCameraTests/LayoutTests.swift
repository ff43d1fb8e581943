import Foundation
import RostrumCamera
import Testing

/// Text and panels.
@Suite struct LayoutTests {
    private typealias Video = ImaginedVideo
    private let face = Video.face(at: 0.3)
    private let subtitle = FractionRect(x: 0.2, y: 0.87, width: 0.6, height: 0.06)

    private func video(of faces: [FractionRect], seconds: Double = 12, overlays: [Video.Overlay]) -> Video {
        Video(seconds: seconds, subjects: { _ in faces }, faces: { _ in faces }, overlays: overlays)
    }

    @Test(arguments: [Subject.Role.scene, .decoration])
    func onePersonIsCroppedWhateverIsWrittenAroundThem(role: Subject.Role) throws {
        let lines = [0.1, 0.5, 0.7].map {
            Video.Overlay(role: role, box: FractionRect(x: 0.1, y: $0, width: 0.8, height: 0.06))
        }
        let track = try video(of: [face], overlays: lines).track()
        #expect(track.clips.map { $0.windows.map(\.place) } == [[Video.tall.bounds]])
        #expect(track.leastShown { _ in face } > 0.999)
    }

    @Test func aTitleHoldsTheFrameWhileItShows() throws {
        let title = FractionRect(x: 0.15, y: 0.6, width: 0.7, height: 0.1)
        let track = try video(of: [face], overlays: [.init(role: .title, box: title, span: 4..<8)]).track()
        #expect(track.clips.map { $0.windows[0].place == Video.tall.bounds } == [true, false, true])
        #expect(track.leastShown(during: 4.1..<7.7) { _ in title } > 0.999)
    }

    @Test(arguments: [1, 2])
    func subtitlesGetOneBandThatOutlastsThePausesBetweenLines(people: Int) throws {
        let faces = Array([Video.face(at: 0.2), Video.face(at: 0.8)].prefix(people))
        let lines = [1.0..<3, 6..<7, 9..<11].map { Video.Overlay(role: .subtitle, box: subtitle, span: $0) }
        var video = video(of: faces, overlays: lines)
        video.cuts = [120, 150]
        let track = try video.track()
        #expect(track.clips.map(\.windows.count) == [Int](repeating: people + 1, count: 3))
        #expect(Set(track.clips.map(\.windows.last)).count == 1)
        #expect(track.views.allSatisfy { $0.windows.map(subtitle.share).map { $0.rounded(places: 3) }.sum == 1 })
        #expect(faces.allSatisfy { face in track.leastShown { _ in face } > 0.999 })
        let band = try #require(track.clips[0].windows.last)
        #expect(subtitle.width / band.keyframes[0].rect.inFractions(of: video.size).width > 0.9, "It fills the width.")
    }

    @Test(arguments: [(0.03, 2), (0.3, 1)])
    func aBandAtTheTopNeverTakesTheMainFaceAway(top: Double, windows: Int) throws {
        let (face, line) = (Video.face(at: 0.8), FractionRect(x: 0.1, y: top, width: 0.4, height: 0.06))
        let track = try video(of: [face], overlays: [.init(role: .subtitle, box: line)]).track { $0.layout = .crop }
        #expect(track.clips.map(\.windows.count) == [windows] && track.leastShown { _ in face } > 0.999)
    }

    @Test func theBandEndsWhereSubtitlesStopForLong() throws {
        let track = try video(of: [face], seconds: 30, overlays: [.init(role: .subtitle, box: subtitle, span: 1..<6)])
            .track()
        #expect(track.clips.map(\.windows.count) == [2, 1])
    }

    @Test func aGameIsShownWithItsFaceCamAndNeitherTwice() throws {
        let cam = FractionRect(x: 0.02, y: 0.65, width: 0.28, height: 0.32)
        let (player, hero) = (FractionRect(midX: 0.16, midY: 0.78, width: 0.06, height: 0.14), Video.figure(at: 0.6))
        let track = try Video(
            seconds: 6, subjects: { _ in [hero, player] }, faces: { _ in [player] },
            overlays: [.init(kind: .panel, box: cam)]
        ).track()
        let windows = track.views[0].windows
        try #require(track.clips.map(\.windows.count) == [2])
        #expect(hero.share(inside: windows[0]) > 0.999 && cam.share(inside: windows[0]) < 1e-3)
        #expect(player.share(inside: windows[1]) > 0.999 && windows[1].share(inside: cam) > 0.999)
    }

    @Test(arguments: [Layout.auto, .split])
    func theTilesOfACallAreEachCroppedInsideTheirOwnPanel(layout: Layout) throws {
        let tiles = [0.02, 0.51].map { FractionRect(x: $0, y: 0.15, width: 0.47, height: 0.6) }
        var video = video(
            of: tiles.map { Video.face(at: $0.midX, y: 0.4) }, seconds: 24,
            overlays: tiles.map { .init(kind: .panel, box: $0) })
        video.speakers = { $0 < 12 ? [0] : [0, 1] }
        let views = try video.track { $0.layout = layout }.views
        #expect(views.flatMap(\.windows).allSatisfy { window in tiles.contains { window.share(inside: $0) > 0.999 } })
        #expect([views[30], views[600]].map(\.windows.count) == [layout == .auto ? 1 : 2, 2])
    }

    @Test func aSlideIsShownWholeAndNoSmallerThanItMustBe() throws {
        let lines = [0.3, 0.45, 0.6].map { FractionRect(x: 0.2, y: $0, width: 0.6, height: 0.06) }
        let track = try Video(seconds: 4, subjects: { _ in [] }, overlays: lines.map { .init(role: .slide, box: $0) })
            .track()
        #expect(lines.allSatisfy { line in track.leastShown { _ in line } > 0.999 })
        #expect(track.views[0].windows[0].width < 0.7 && track.travel() == 0)
    }
}
