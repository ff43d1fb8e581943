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
        var foreground: FractionRect?
        var objects: [Detection] = []
        var surface = Surface()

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

        func standing(in box: FractionRect) -> Shot {
            var shot = self
            shot.foreground = box
            return shot
        }

        var heads: [PixelRect] { faces.map { $0.head.intersection(.whole).inPixels(of: size) } }

        func move(_ request: MoveRequest, _ output: PixelSize, _ style: KenBurnsStyle) -> KenBurnsMove {
            var plane = Plane(size: HeatMap.size, repeating: 0.0002)
            for spot in spots {
                let (x, y) = (Int(spot.x * 66), Int(spot.y * 66))
                for step in 0..<9 { plane[x + step % 3, y + step / 3] = 1 }
            }
            var mask = Plane(size: HeatMap.size)
            for cell in 0..<68 * 68 {
                let point = FractionPoint(x: (Double(cell % 68) + 0.5) / 68, y: (Double(cell / 68) + 0.5) / 68)
                if foreground?.contains(point) == true { mask.values[cell] = 1 }
            }
            let look = Look(attention: HeatMap(plane), objectness: HeatMap(mask), faces: faces, objects: objects)
            var sighting = Sighting(time: 0, look: look)
            sighting.surface = surface
            let scene = PhotoScene(look: look, sighting: sighting, size: size)
            return KenBurnsMove(scene: scene, request: request, area: output.bounds, style: style)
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

    private func stop(_ x: Double, _ y: Double, zoom: Double? = nil, hold: Double? = nil) -> MoveRequest.Stop {
        MoveRequest.Stop(box: FractionRect(x: x, y: y, width: 0, height: 0), zoom: zoom, hold: hold)
    }

    private func isWholeOrOut(_ head: PixelRect, in window: PixelRect) -> Bool {
        !(0.01...0.99).contains(head.share(inside: window))
    }

    @Test func aPortraitWithNothingBelowKeepsItsWholeHeadInAWideFilm() throws {
        let shot = Shot(2000, 3000).face(0.5, 0.12, share: 0.09)
        let (clip, path) = try shot.plan(Self.wide)
        #expect(path.allSatisfy { shot.heads[0].share(inside: $0) > 0.9999 })
        #expect(clip.windows[0].place == Self.wide.bounds && clip.windows[0].keyframes.count == 2)
    }

    @Test func aStandingFigureIsTravelledFromTheFeetAndTheMoveRestsOnTheFace() throws {
        let body = FractionRect(minX: 0.35, minY: 0.1, maxX: 0.65, maxY: 0.92)
        let shot = Shot(3000, 4000).face(0.5, 0.16, share: 0.11).standing(in: body)
        let (clip, path) = try shot.plan(Self.wide)
        #expect(clip.windows[0].place == Self.wide.bounds && !clip.isUnsure)
        #expect(body.inPixels(of: shot.size).share(inside: path[0].union(path[49])) > 0.95)
        #expect(shot.heads[0].share(inside: path[0]) == 0)
        // The last second is shared with the next photo.
        #expect(path[39...].allSatisfy { shot.heads[0].share(inside: $0) > 0.99 })
        #expect(speeds(path).allSatisfy { $0 < 0.24 } && speeds(path)[0] < 0.03 && speeds(path)[48] < 0.03)
        let move = shot.move(MoveRequest(duration: 5), Self.wide, KenBurnsStyle())
        #expect(KenBurnsMove.varied([move, move]).allSatisfy { $0.clip(source: "a").reason == "pan-up on a face" })
    }

    @Test(arguments: [0.3, 0.36, 0.42]) func neitherEndCutsTheWatchedHeadOfAnAnimal(y: Double) throws {
        let body = FractionRect(minX: 0.3, minY: y - 0.1, maxX: 0.7, maxY: y + 0.45)
        var shot = Shot(3000, 4000).standing(in: body)
        shot.objects = [Detection(kind: .dog, box: body, confidence: 0.9)]
        for step in 0..<16 { shot = shot.spot(0.42 + 0.04 * Double(step % 4), y - 0.08 + 0.04 * Double(step / 4)) }
        let head = FractionRect(midX: 0.5, midY: y, width: 0.12, height: 0.12).inPixels(of: shot.size)
        let path = try shot.plan(Self.wide).path
        #expect(isWholeOrOut(head, in: path[0]) && head.share(inside: path[49]) > 0.99)
    }

    @Test func aSubjectThatAPanHasNoTimeForIsFitted() throws {
        let body = FractionRect(minX: 0.2, minY: 0.05, maxX: 0.8, maxY: 0.98)
        let shot = Shot(2000, 3000).face(0.5, 0.12, share: 0.11).standing(in: body)
        #expect(try shot.plan(Self.wide, MoveRequest(duration: 3)).clip.windows[0].place.width == 720)
        #expect(try shot.plan(Self.wide, MoveRequest(duration: 7)).clip.windows[0].place == Self.wide.bounds)
    }

    @Test func aHeadThatNoWindowHoldsIsFittedOrElseFlagged() throws {
        let shot = Shot(3000, 4000).face(0.5, 0.45, share: 0.6)
        let (clip, path) = try shot.plan(Self.wide)
        #expect(clip.windows[0].place.width < 900 && !clip.isUnsure)
        #expect(path.allSatisfy { shot.heads[0].share(inside: $0) > 0.9999 })
        let cropped = try shot.plan(Self.wide, style: KenBurnsStyle(layout: .crop)).clip
        #expect(cropped.isUnsure && cropped.reason?.contains("; ") == true)
    }

    @Test(arguments: 0..<8) func everyoneInAnUprightGroupIsSeenAndNeitherEndCutsAHead(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        let shot = [0.15, 0.38, 0.62, 0.85].reduce(Shot(3000, 4000)) {
            $0.face($1, .random(in: 0.15...0.8, using: &random), share: 0.12)
        }
        let path = try shot.plan(Self.wide).path
        for head in shot.faces.map({ $0.box.inPixels(of: shot.size) }) {
            #expect(isWholeOrOut(head, in: path[0]) && isWholeOrOut(head, in: path[49]))
            #expect(path.contains { head.share(inside: $0) > 0.95 })
        }
    }

    @Test(arguments: [wide, tall]) func aCardIsShownWholeOnItsOwnColour(output: PixelSize) throws {
        var shot = Shot(1600, 1200).spot(0.5, 0.3)
        (shot.surface.flatness, shot.surface.ground) = (0.9, Colour(red: 250, green: 240, blue: 220))
        shot.surface.lines = [TextLine(box: FractionRect(x: 0.03, y: 0.25, width: 0.94, height: 0.1))]
        let (clip, path) = try shot.plan(output)
        #expect(path.allSatisfy { shot.size.bounds.share(inside: $0) > 0.99 })
        #expect(clip.background == .plain(Colour(red: 250, green: 240, blue: 220)) && !clip.isUnsure)
    }

    @Test func theCameraRestsOnEachStopForItsHoldAndAtItsZoom() throws {
        let stops = [stop(0.3, 0.4, zoom: 2, hold: 1), stop(0.5, 0.5, zoom: 3, hold: 2.5), stop(0.7, 0.6, zoom: 2)]
        let (shot, request) = (Shot(6000, 4000), MoveRequest(duration: 12, stops: stops))
        let move = shot.move(request, Self.wide, KenBurnsStyle())
        let path = try shot.plan(Self.wide, request).path
        #expect(move.timeNeeded == nil && abs(move.visits[1].span.duration - 2.5) < 1e-6)
        #expect(move.visits[0].span == 0..<2 && move.visits[2].span.upperBound == 12)
        for (stop, visit) in zip(stops, move.visits) {
            for frame in path.indices where visit.span.contains(Double(frame) / 10) {
                #expect(abs(path[frame].midX - 6000 * stop.box.x) + abs(path[frame].midY - 4000 * stop.box.y) < 0.01)
                #expect(abs(6000 / path[frame].width - (stop.zoom ?? 0)) < 0.001)
            }
        }
        #expect(zip(speeds(path), speeds(path).dropFirst()).allSatisfy { abs($1 - $0) < 0.15 })
    }

    @Test func aLongJourneyDrawsBackWithoutAPauseAndAShortOneDoesNot() throws {
        func path(to x: Double) throws -> [PixelRect] {
            let request = MoveRequest(duration: 8, stops: [stop(0.15, 0.4, zoom: 4), stop(x, 0.5, zoom: 4)])
            return try Shot(6000, 4000).plan(Self.wide, request).path
        }
        #expect(try path(to: 0.3).allSatisfy { abs($0.width - 1500) < 0.01 })
        let long = try path(to: 0.85)
        #expect(long.contains { $0.width > 3000 })
        let steps = zip(long, long.dropFirst()).map { $1.midX - $0.midX }
        let moving = steps.indices.filter { steps[$0] > 1 }
        #expect(steps.allSatisfy { $0 > -0.5 } && moving == Array(moving[0]...moving[moving.count - 1]))
    }

    @Test(arguments: 0..<16) func anyStopsMakeAValidTrackThatReachesThemAll(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        let stops = (0..<1 + seed % 5).map { _ in
            stop(
                .random(in: 0...1, using: &random), .random(in: 0...1, using: &random),
                zoom: [nil, 1, 10].randomElement(using: &random)!, hold: [nil, 0, 60].randomElement(using: &random)!)
        }
        let shot = Shot([300, 4000, 20000][seed % 3], 3000)
        let request = MoveRequest(duration: [0.2, 9][seed % 2], stops: stops, transition: Double(seed / 8))
        let (move, clip) = try (shot.move(request, Self.wide, KenBurnsStyle()), shot.plan(Self.wide, request).clip)
        #expect(move.visits.count == stops.count)
        for visit in move.visits {
            let window = clip.windows[0].rect(at: visit.span.upperBound, in: shot.size).padded(by: 1)
            #expect(window.inFractions(of: shot.size).contains(FractionPoint(x: visit.box.x, y: visit.box.y)))
        }
    }

    @Test func aLargePhotoOfAFewPeopleVisitsThemWhenItHasTheTime() throws {
        func plan(width: Int, seconds: Double) throws -> (Shot, Track.Clip, [PixelRect]) {
            let shot = [0.2, 0.5, 0.8].reduce(Shot(width, width * 2 / 3)) { $0.face($1, 0.35, share: 0.1) }
            let (clip, path) = try shot.plan(Self.wide, MoveRequest(duration: seconds))
            return (shot, clip, path)
        }
        let (shot, clip, path) = try plan(width: 6000, seconds: 14)
        #expect(clip.reason == "stops on 3 faces")
        let closest = try shot.heads.map { head in
            try #require(path.firstIndex { $0.width < 3000 && abs($0.midX - head.midX) < 50 })
        }
        #expect(closest == closest.sorted() && shot.heads.allSatisfy { $0.share(inside: path[139]) > 0.9999 })
        #expect(try plan(width: 6000, seconds: 5).1.windows[0].keyframes.count == 2)
        #expect(try plan(width: 900, seconds: 14).1.windows[0].keyframes.count == 2)
        let close = Shot(6000, 4000).face(0.25, 0.3, share: 0.3).face(0.7, 0.7, share: 0.3)
        #expect(try close.plan(Self.wide, MoveRequest(duration: 14)).clip.reason?.hasPrefix("stops") == false)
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
    func aPullOutStartsOnItsPointAndAnyOtherMoveEndsThere(move: SlideMove) throws {
        let request = MoveRequest(duration: 5, move: move, stops: [stop(0.45, 0.5)])
        let (clip, _) = try Shot(4000, 3000).spot(0.8, 0.2).plan(Self.tall, request)
        let keys = clip.windows[0].keyframes
        #expect(clip.reason == "\(move) on the chosen point")
        #expect(abs(keys[move == .pullOut ? 0 : keys.count - 1].rect.midX - 1800) < 1e-6)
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
