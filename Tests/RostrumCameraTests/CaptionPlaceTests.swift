import Foundation
import RostrumCamera
import Testing

@Suite struct CaptionPlaceTests {
    private static let crop = PixelRect(x: 656, y: 0, width: 607.5, height: 1080)

    private static func window(_ view: PixelRect, at place: PixelRect = ImaginedVideo.tall.bounds) -> Track.Window {
        Track.Window(place: place, keyframes: [Track.Keyframe(time: 0, rect: view)])
    }

    /// The places in a film of a clip for each three seconds.
    private func places(
        in video: ImaginedVideo, through windows: [Track.Window] = [window(crop)], on platform: Platform? = nil
    ) -> [PixelRect] {
        let clips = stride(from: 0, to: video.source.frameCount, by: 90).map {
            Track.Clip(source: "video", span: .frames($0..<$0 + 90), windows: windows)
        }
        var track = Track(size: ImaginedVideo.tall, sources: [video.source], clips: clips)
        track.safeArea = platform?.safeArea.inPixels(of: track.size)
        let shots = video.analysis.shots
        return CaptionPlacer(track).places { shots.subjects(at: $1) }
    }

    private func face(at y: @escaping (Double) -> Double, seconds: Double = 3) -> ImaginedVideo {
        var video = ImaginedVideo(seconds: seconds, subjects: { _ in [] })
        video.faces = { [ImaginedVideo.face(at: 0.5, y: y($0))] }
        return video
    }

    @Test(arguments: [0.2, 0.4, 0.55, 0.7, 0.8], Platform.allCases)
    func captionsKeepOffAFaceAndInsideTheSafeArea(y: Double, platform: Platform) {
        let place = places(in: face(at: { _ in y }), on: platform)[0]
        #expect(place.maxY <= 1920 * (y - 0.1) || place.y >= 1920 * (y + 0.1), "\(place)")
        #expect(place.share(inside: platform.safeArea.inPixels(of: ImaginedVideo.tall)) > 0.999)
        #expect(abs(place.midX - 540) < 0.01)
    }

    @Test func aFaceThatMovesIsAvoidedAllTheWay() {
        let place = places(in: face(at: { 0.5 + 0.1 * $0 }), on: .tiktok)[0]
        #expect(place.maxY <= 1920 * 0.4 + 2, "\(place)")
    }

    @Test func aSplitHasThemOnItsSeam() {
        let view = PixelRect(x: 352, y: 0, width: 1215, height: 1080)
        let halves = [0.0, 960].map { Self.window(view, at: PixelRect(x: 0, y: $0, width: 1080, height: 960)) }
        #expect(places(in: face(at: { _ in 0.4 }), through: halves)[0].midY == 960)
    }

    @Test func aPictureThatIsShownWholeHasThemBeneathIt() {
        let video = face(at: { _ in 0.4 })
        let fitted = Self.window(video.size.bounds, at: PixelRect(x: 0, y: 656, width: 1080, height: 608))
        let place = places(in: video, through: [fitted], on: .tiktok)[0]
        #expect((1264...1300).contains(place.y))
    }

    @Test func burntInTextIsNotCovered() {
        var video = face(at: { _ in 0.3 })
        let usual = places(in: video)[0]
        let line = FractionRect(midX: 0.5, midY: usual.midY / 1920, width: 0.3, height: 0.05)
        video.overlays = [ImaginedVideo.Overlay(role: .subtitle, box: line)]
        #expect(abs(places(in: video)[0].midY - usual.midY) >= (usual.height + 96) / 2 - 1)
    }

    @Test func theyDoNotHopAtEveryCut() {
        var video = face(at: { Int($0 / 3).isMultiple(of: 2) ? 0.6 : 0.3 }, seconds: 12)
        video.cuts = [90, 180, 270]
        #expect(Set(places(in: video)).count == 1)
    }
}
