import Foundation

/// The settings that hold for every photo of a film.
package struct KenBurnsStyle: Sendable {
    package var layout: Layout
    /// A multiple of the usual pace.
    package var speed: Double
    /// How close each push comes, or `nil` to go by the photo's detail.
    package var zoom: Double?

    package init(layout: Layout = .auto, speed: Double = 1, zoom: Double? = nil) {
        (self.layout, self.speed, self.zoom) = (layout, speed, zoom)
    }
}

/// What is wanted of one photo's move.
package struct MoveRequest: Sendable {
    package var duration: Double
    package var move: SlideMove
    /// The point to end on.
    package var end: FractionPoint?

    package init(duration: Double, move: SlideMove = .auto, end: FractionPoint? = nil) {
        (self.duration, self.move, self.end) = (duration, move, end)
    }
}

/// The move that suits one photo.
package struct KenBurnsMove: Sendable {
    private var glide: Glide
    private let place: PixelRect
    private let request: MoveRequest
    private let isFitted: Bool
    /// What the move is about, in words that follow "on".
    private let subject: String?
    private let confidence: Double

    /// Plans the move for an output of `size`.
    package init(scene: PhotoScene, request: MoveRequest, size: PixelSize, style: KenBurnsStyle) {
        func plan(in place: PixelRect) -> (judge: MoveJudge, glide: Glide, place: PixelRect) {
            let judge = MoveJudge(scene: scene, aspect: place.aspect, layout: style.layout)
            return (judge, MoveSearch(judge: judge, request: request, place: place, style: style).best(), place)
        }
        let fitted = Self.fittedPlace(of: scene.size, in: size)
        var chosen = plan(in: style.layout == .fit ? fitted : size.bounds)
        let isDirected = request.end != nil
        if style.layout == .auto, !isDirected, fitted != size.bounds, !chosen.judge.showsEveryHead(chosen.glide) {
            chosen = plan(in: fitted)
        }
        (glide, place, isFitted, self.request) = (chosen.glide, chosen.place, chosen.place != size.bounds, request)
        subject = isDirected ? "the chosen point" : Self.subject(of: scene)
        let kept = max(scene.interest(in: glide.from), scene.interest(in: glide.to)).ramp(from: 0, to: 0.8)
        let framed = scene.hasSubject ? kept : max(kept, 0.6)
        confidence = isDirected ? 1 : chosen.judge.showsEveryHead(glide) ? framed : min(framed, 0.4)
    }

    /// Turns round each move that would repeat the last of its sort, unless its direction was asked for.
    package static func varied(_ moves: [KenBurnsMove]) -> [KenBurnsMove] {
        // Pretending that these came last opens a film with a push in, a pan to the right or a pan down.
        var latest: Set<SlideMove> = [.pullOut, .panLeft, .panUp]
        return moves.map { move in
            var move = move
            let isFree = move.request.end == nil && [.auto, .pan, .drift].contains(move.request.move)
            if isFree, latest.contains(move.glide.kind) { move.glide = move.glide.reversed }
            latest.remove(move.glide.reversed.kind)
            latest.insert(move.glide.kind)
            return move
        }
    }

    /// The clip that shows the move.
    package func clip(source: String) -> Track.Clip {
        var keys = [Track.Keyframe(time: 0, rect: glide.from, interpolation: .glide)]
        if glide.kind != .hold {
            keys.append(Track.Keyframe(time: request.duration, rect: glide.to, interpolation: .glide))
        }
        var clip = Track.Clip(
            source: source, span: .seconds(request.duration), windows: [Track.Window(place: place, keyframes: keys)])
        let about = subject.map { "on \($0)" } ?? "with no clear subject"
        clip.reason = "\(glide.kind) \(about)" + (isFitted ? ", fitted" : "")
        clip.confidence = confidence
        return clip
    }

    private static func subject(of scene: PhotoScene) -> String? {
        let count = scene.mainHeads.count
        return count > 1 ? "\(count) faces" : count == 1 ? "a face" : scene.hasSubject ? "the subject" : nil
    }

    /// The middle of the output, with edges on even pixels so that they are sharp in 4:2:0.
    private static func fittedPlace(of photo: PixelSize, in size: PixelSize) -> PixelRect {
        let (bounds, exact) = (size.bounds, size.bounds.largestRect(aspect: photo.aspect))
        func margin(_ exact: Double, in length: Double) -> Double {
            2 * max(0, min((exact / 2).rounded(), ((length - 2) / 4).rounded(.down)))
        }
        let (x, y) = (margin(exact.x, in: bounds.width), margin(exact.y, in: bounds.height))
        return PixelRect(x: x, y: y, width: bounds.width - 2 * x, height: bounds.height - 2 * y)
    }
}
