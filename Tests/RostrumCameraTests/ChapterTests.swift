import Foundation
import RostrumCamera
import Testing

@Suite struct ChapterTests {
    private typealias Video = ImaginedVideo

    /// The video planned in chapters that end at `edges`, each seen with its margins and no more.
    private func track(of video: Video, edges: [Double], layout: Layout = .auto) throws -> Track {
        var camera = CameraOperator()
        camera.layout = layout
        var planner = TrackPlanner(camera, size: Video.tall)
        let (footage, starts) = (video.footage, [-Double.infinity] + edges)
        for (start, end) in zip(starts, edges) {
            let seen = footage.recent(at: max(0, start), lookingAhead: end - max(0, start) + Chapter.margin)
            planner.add(FootageAnalysis(seen), own: start..<end) { $0.map($1) }
        }
        planner.add(video.analysis, own: starts[edges.count]..<Double.infinity) { $0.map($1) }
        let track = planner.track(endingWith: video.analysis)
        try track.validate(limits: Limits())
        return track
    }

    /// What each window of each frame sees.
    private func views(of track: Track, in video: Video) -> [[FractionRect]] {
        track.clips.flatMap { clip -> [[FractionRect]] in
            guard case .frames(let frames) = clip.span else { return [] }
            return (0..<frames.count).map { frame in
                clip.windows.map { $0.rect(at: video.rate.seconds(frame), in: video.size).inFractions(of: video.size) }
            }
        }
    }

    @Test func aPanRunsOnAcrossTheEndOfAChapter() throws {
        let walker = { (time: Double) in Video.figure(at: 0.2 + 0.6 * time.ramp(from: 14, to: 22)) }
        let video = Video(seconds: 36) { [walker($0)] }
        let seen = views(of: try track(of: video, edges: [16, 19]), in: video).map { $0[0] }
        #expect(seen.count == 1080)
        #expect(seen.indices.allSatisfy { walker(Double($0) / 30).share(inside: seen[$0]) > 0.99 })
        let speeds = zip(seen, seen.dropFirst()).map { 30 * ($1.x - $0.x) }
        #expect(speeds[480] > 0.03)
        #expect(zip(speeds, speeds.dropFirst()).allSatisfy { abs($1 - $0) < 0.015 })
    }

    @Test func aStackKeepsItsWindowsAcrossTheEndOfAChapter() throws {
        let pair = { (time: Double) in [Video.face(at: 0.15 + 0.001 * time), Video.face(at: 0.8)] }
        let video = Video(seconds: 34, subjects: pair, faces: pair)
        let seen = views(of: try track(of: video, edges: [15], layout: .split), in: video)
        #expect(seen.allSatisfy { $0.count == 2 })
        #expect(zip(seen[449], seen[450]).allSatisfy { $0.overlap(with: $1) > 0.998 })
    }

    @Test func aChapterThatEndsAtACutLeavesNoTrace() throws {
        let video = Video(seconds: 34, cuts: [450]) { [Video.figure(at: $0 < 15 ? 0.2 : 0.8)] }
        let (parted, whole) = (try track(of: video, edges: [15]), try video.track())
        #expect(parted.clips.map(\.span) == [.frames(0..<450), .frames(450..<1020)])
        #expect(
            zip(views(of: parted, in: video), views(of: whole, in: video)).allSatisfy {
                $0[0].overlap(with: $1[0]) > 0.99
            })
    }
}
