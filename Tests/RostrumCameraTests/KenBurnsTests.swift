import Foundation
import RostrumCamera
import Testing

/// The planner, fed with numbers alone.
@Suite struct KenBurnsTests {
    private static let wide = PixelSize(width: 1920, height: 1080)
    private static let tall = PixelSize(width: 1080, height: 1920)

    private struct Shot {
        let size: PixelSize
        var faces: [Face] = []
        var spots: [FractionPoint] = []

        init(_ width: Int, _ height: Int) { size = PixelSize(width: width, height: height) }

        /// With a face whose height is `share` of the photo's.
        func face(_ x: Double, _ y: Double, share: Double) -> Shot {
            var shot = spot(x, y)
            let box = FractionRect(midX: x, midY: y, width: 0.8 * share / size.aspect, height: share)
            shot.faces.append(Face(box: box, confidence: 0.9))
            return shot
        }

        func spot(_ x: Double, _ y: Double) -> Shot {
            var shot = self
            shot.spots.append(FractionPoint(x: x, y: y))
            return shot
        }

        var heads: [PixelRect] { faces.map { $0.head.intersection(.whole).inPixels(of: size) } }

        func move(_ request: MoveRequest, _ output: PixelSize, _ style: KenBurnsStyle) -> KenBurnsMove {
            var plane = Plane(size: HeatMap.size, repeating: 0.0002)
            for spot in spots {
                let (x, y) = (Int(spot.x * 66), Int(spot.y * 66))
                for step in 0..<9 { plane[x + step % 3, y + step / 3] = 1 }
            }
            let look = Look(attention: HeatMap(plane), objectness: HeatMap(Plane(size: HeatMap.size)), faces: faces)
            let scene = PhotoScene(size: size, look: look, subject: nil)
            return KenBurnsMove(scene: scene, request: request, size: output, style: style)
        }

        /// The clip, and its window ten times a second.
        func plan(
            _ output: PixelSize, _ request: MoveRequest = MoveRequest(duration: 5),
            style: KenBurnsStyle = KenBurnsStyle()
        ) throws -> (clip: Track.Clip, path: [PixelRect]) {
            let clip = move(request, output, style).clip(source: "a")
            let source = Track.Source(id: "a", url: URL(fileURLWithPath: "/a.jpg"), size: size)
            let track = Track(size: output, frameRate: FrameRate(10), sources: [source], clips: [clip]).rounded()
            try track.validate()
            return (clip, Timeline(track).map { $0.layers[0].rects[0] })
        }
    }

    private func zoom(_ path: [PixelRect]) -> Double { path[0].width / path[path.count - 1].width }

    /// The farthest that an edge goes from one window to another, in widths.
    private func distance(_ a: PixelRect, _ b: PixelRect) -> Double {
        let edges: [Double] = [a.x - b.x, a.y - b.y, a.maxX - b.maxX, a.maxY - b.maxY]
        return 2 * (edges.map(abs).max() ?? 0) / (a.width + b.width)
    }

    private func speeds(_ path: [PixelRect]) -> [Double] { zip(path, path.dropFirst()).map { 10 * distance($0, $1) } }

    @Test func aFullLengthPortraitKeepsItsWholeHeadInAWideFilm() throws {
        let shot = Shot(2000, 3000).face(0.5, 0.12, share: 0.09).spot(0.5, 0.5).spot(0.5, 0.9)
        let (clip, path) = try shot.plan(Self.wide)
        #expect(path.allSatisfy { shot.heads[0].share(inside: $0) > 0.9999 })
        #expect(clip.windows[0].place == Self.wide.bounds && clip.windows[0].keyframes.count == 2)
    }

    @Test func aPanoramaPansCalmly() throws {
        for shot in [Shot(12000, 2000), Shot(12000, 2000).spot(0.3, 0.5)] {
            let path = try shot.plan(Self.wide).path
            #expect(zoom(path) == 1 && distance(path[0], path[49]) > 0.5)
            #expect(speeds(path).allSatisfy { $0 > 0.04 && $0 < 0.2 })
        }
    }

    @Test func aSmallScanGetsASmallPushAndALargePhotoMore() throws {
        let small = try zoom(Shot(640, 480).spot(0.6, 0.4).plan(Self.wide).path)
        let large = try zoom(Shot(6000, 4000).spot(0.6, 0.4).plan(Self.wide).path)
        #expect(abs(small - 1.15) < 0.01 && large > 1.25)
    }

    @Test func speedAndZoomAreHonoured() throws {
        let shot = Shot(6000, 4000).spot(0.6, 0.4)
        let (slow, usual) = try (shot.plan(Self.wide, style: KenBurnsStyle(speed: 0.5)), shot.plan(Self.wide))
        #expect(abs(log(zoom(usual.path)) / log(zoom(slow.path)) - 2) < 0.05)
        #expect(try abs(zoom(shot.plan(Self.wide, style: KenBurnsStyle(zoom: 2)).path) - 2) < 0.03)
        #expect(try zoom(shot.plan(Self.wide, style: KenBurnsStyle(zoom: 1)).path) == 1)
    }

    @Test func aPhotoWithNoSubjectDrifts() throws {
        let path = try Shot(4000, 3000).plan(Self.wide).path
        #expect(zoom(path) == 1 && (0.04...0.13).contains(distance(path[0], path[49])))
    }

    @Test func twoFacesThatNoWindowHoldsAreEachSeenWhole() throws {
        let shot = Shot(4000, 3000).face(0.3, 0.4, share: 0.15).face(0.68, 0.4, share: 0.15)
        let (clip, path) = try shot.plan(Self.tall)
        #expect(clip.windows[0].place == Self.tall.bounds)
        for head in shot.heads { #expect(path.count { head.share(inside: $0) > 0.9999 } >= 7) }
    }

    @Test func aWideGroupIsFittedUnlessACropIsAskedFor() throws {
        let shot = [0.12, 0.37, 0.63, 0.88].reduce(Shot(4000, 3000)) { $0.face($1, 0.4, share: 0.12) }
        let (clip, path) = try shot.plan(Self.tall)
        #expect(clip.windows[0].place == PixelRect(x: 0, y: 556, width: 1080, height: 808))
        #expect(path.allSatisfy { window in shot.heads.allSatisfy { $0.share(inside: window) > 0.9999 } })
        let cropped = try shot.plan(Self.tall, style: KenBurnsStyle(layout: .crop)).clip
        #expect(cropped.windows[0].place == Self.tall.bounds && cropped.isUnsure)
    }

    @Test(arguments: [SlideMove.pushIn, .pullOut, .panLeft, .panRight, .panUp, .panDown, .hold])
    func aMoveThatIsAskedForEndsOnItsPoint(move: SlideMove) throws {
        let request = MoveRequest(duration: 5, move: move, end: FractionPoint(x: 0.45, y: 0.5))
        let (clip, _) = try Shot(4000, 3000).spot(0.8, 0.2).plan(Self.tall, request)
        #expect(clip.reason == "\(move) on the chosen point")
        #expect(abs(try #require(clip.windows[0].keyframes.last).rect.midX - 1800) < 1e-6)
    }

    @Test func likePhotosTakeTurnsAtDirections() {
        let move = Shot(4000, 3000).spot(0.5, 0.4).move(MoveRequest(duration: 5), Self.wide, KenBurnsStyle())
        let kinds = KenBurnsMove.varied([move, move, move]).map { $0.clip(source: "a").reason?.prefix(4) }
        #expect(kinds == ["push", "pull", "push"])
    }

    @Test(arguments: 0..<24) func anyPhotoMovesVisiblyAndCalmly(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        let sides = [1, 300, 1080, 1920, 4000, 20000]
        var shot = Shot(sides.randomElement(using: &random)!, sides.randomElement(using: &random)!)
        for _ in 0..<seed % 4 {
            shot = shot.face(
                .random(in: 0.05...0.95, using: &random), .random(in: 0.05...0.95, using: &random),
                share: .random(in: 0.05...0.4, using: &random))
        }
        let style = KenBurnsStyle(layout: [.auto, .crop, .fit][seed % 3])
        let path = try shot.plan(Bool.random(using: &random) ? Self.wide : Self.tall, style: style).path
        #expect(distance(path[0], path[49]) > 0.03, "\(shot.size)")
        #expect(speeds(path).allSatisfy { $0 < 0.25 }, "\(shot.size)")
    }
}
