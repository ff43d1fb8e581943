import Foundation

/// The move that suits one photo.
package struct KenBurnsMove: Sendable {
    /// The camera's stay at one of the stops that were asked for.
    package struct Visit: Sendable {
        /// In seconds from the clip's start.
        package let span: Range<Double>
        package let box: FractionRect
    }

    /// One for each stop of the request.
    package private(set) var visits: [Visit] = []
    private var path: MovePlan.Path
    private let place: PixelRect
    private let duration: Double
    private let background: Track.Background
    /// What the move is about, and any doubt, in words that follow its name.
    private let about: String
    private let confidence: Double

    /// The shares of a reveal in which it gets under way and slows to rest, so that transitions hide neither end.
    private static let easing: (start: Double, end: Double) = (0.25, 0.4)
    private static let worries: [Weight: String] = [
        .slicedAtEnd: "a head is cut", .unread: "text or a graphic is cut", .headUnseen: "someone is hardly seen",
        .subjectUnseen: "much of the subject is never seen", .subjectPartial: "part of the subject is never seen",
    ]

    /// Plans the move for the part `area` of the output.
    package init(scene: PhotoScene, request: MoveRequest, area: PixelRect, style: KenBurnsStyle) {
        let fitted = Self.fittedPlace(of: scene.size, in: area)
        let isOpen = style.layout == .auto && request.stops.isEmpty
        let isFitted = style.layout == .fit || (isOpen && scene.isGraphic)
        var plan = MovePlan(
            scene: scene, place: isFitted ? fitted : area, isFitted: isFitted, request: request, style: style)
        if isOpen, !isFitted, plan.costOfFaults > plan.weights[.fit] {
            let whole = MovePlan(scene: scene, place: fitted, isFitted: true, request: request, style: style)
            if whole.costOfFaults + whole.weights[.fit] < plan.costOfFaults { plan = whole }
        }
        (path, place, duration) = (plan.path, plan.place, request.duration)
        // Blurred lettering would only be a smear, so a card's own colour runs on instead.
        let ground = scene.isGraphic && style.background == .blur ? scene.analysis.graphic.ground : nil
        background = ground.map { .plain($0) } ?? style.background

        let weights = plan.weights
        let sureness = 1 / (1 + exp(weights[.doubt] + weights[.doubtOfMove] * plan.costOfFaults))
        confidence = request.stops.isEmpty ? (100 * sureness).rounded(.down) / 100 : 1
        let worst = plan.faults.max { weights.sum(of: [$0]) < weights.sum(of: [$1]) }
        let worry = confidence < 0.5 ? worst.flatMap { Self.worries[$0.weight] } : nil
        about =
            Self.subject(of: scene, stops: request.stops) + (place == area ? "" : ", fitted")
            + (worry.map { "; \($0)" } ?? "")
        visits = zip(spans(of: request), request.stops).map { Visit(span: $0, box: $1.box) }
    }

    /// The seconds that its stops need, when it has fewer.
    package var timeNeeded: Double? {
        guard case .tour(let tour) = path, tour.timeNeeded > duration else { return nil }
        return tour.timeNeeded
    }

    /// Turns round each move that would repeat the last of its sort, where nothing speaks for its direction.
    package static func varied(_ moves: [KenBurnsMove]) -> [KenBurnsMove] {
        // Pretending that these came last opens a film with a push in, a pan to the right or a pan down.
        var latest: Set<SlideMove> = [.pullOut, .panLeft, .panUp]
        return moves.map { move in
            guard case .glide(var glide, let isFree) = move.path else { return move }
            if isFree, latest.contains(glide.kind) { glide = glide.reversed }
            latest.remove(glide.reversed.kind)
            latest.insert(glide.kind)
            var move = move
            move.path = .glide(glide, isFree: isFree)
            return move
        }
    }

    /// The clip that shows the move.
    package func clip(source: String) -> Track.Clip {
        var clip = Track.Clip(
            source: source, span: .seconds(duration), windows: [Track.Window(place: place, keyframes: keyframes)])
        let name =
            switch path {
            case .glide(let glide, _), .reveal(let glide): glide.kind.description
            case .tour: "stops"
            }
        (clip.reason, clip.confidence, clip.background) = ("\(name) \(about)", confidence, background)
        return clip
    }

    private var keyframes: [Track.Keyframe] {
        switch path {
        case .glide(let glide, _):
            let keys = [(0, glide.from), (duration, glide.to)].prefix(glide.kind == .hold ? 1 : 2)
            return keys.map { Track.Keyframe(time: $0, rect: $1, interpolation: .glide) }
        case .reveal(let glide):
            // An eased stretch meets the steady one at twice its own mean speed.
            let (start, end) = Self.easing
            let speed = 1 / (1 - start / 2 - end / 2)
            let turns = [speed * start / 2, 1 - speed * end / 2].map { glide.from.mixed(with: glide.to, by: $0) }
            return [
                Track.Keyframe(time: 0, rect: glide.from, interpolation: .easeIn),
                Track.Keyframe(time: start * duration, rect: turns[0]),
                Track.Keyframe(time: (1 - end) * duration, rect: turns[1], interpolation: .easeOut),
                Track.Keyframe(time: duration, rect: glide.to),
            ]
        case .tour(let tour): return tour.keyframes
        }
    }

    /// When the camera is at each stop. A glide is near its one stop for half of the time.
    private func spans(of request: MoveRequest) -> [Range<Double>] {
        let isFirst = request.move == .pullOut
        switch path {
        case .tour(let tour): return isFirst ? tour.spans : tour.spans.suffix(request.stops.count)
        case .glide(let glide, _), .reveal(let glide):
            return [glide.kind == .hold ? 0..<duration : isFirst ? 0..<duration / 2 : duration / 2..<duration]
        }
    }

    private static func subject(of scene: PhotoScene, stops: [MoveRequest.Stop]) -> String {
        if stops.count > 1 { return "on \(stops.count) chosen places" }
        if let stop = stops.first { return stop.box.area > 0 ? "on the chosen subject" : "on the chosen point" }
        if scene.isGraphic { return "on a card or a drawing" }
        let count = scene.mainHeads.count
        if count > 0 { return count > 1 ? "on \(count) faces" : "on a face" }
        return scene.hasSubject ? "on the subject" : "with no clear subject"
    }

    /// The middle of the area, with edges on even pixels so that they are sharp in 4:2:0.
    private static func fittedPlace(of photo: PixelSize, in area: PixelRect) -> PixelRect {
        let exact = area.largestRect(aspect: photo.aspect)
        func margin(_ exact: Double, in length: Double) -> Double {
            2 * max(0, min((exact / 2).rounded(), ((length - 2) / 4).rounded(.down)))
        }
        let (x, y) = (margin(exact.x - area.x, in: area.width), margin(exact.y - area.y, in: area.height))
        return PixelRect(x: area.x + x, y: area.y + y, width: area.width - 2 * x, height: area.height - 2 * y)
    }
}
