/// The best path over a photo for one place in the output, and what is wrong with it.
struct MovePlan {
    enum Path: Sendable {
        /// It may be turned round for variety when `isFree`.
        case glide(Glide, isFree: Bool)
        /// A pan that comes to rest on the subject.
        case reveal(Glide)
        case tour(Tour)
    }

    typealias Faults = [(weight: Weight, amount: Double)]

    let place: PixelRect
    let weights: Weights
    let path: Path
    let faults: Faults

    var costOfFaults: Double { weights.sum(of: faults) }

    init(scene: PhotoScene, place: PixelRect, isFitted: Bool, request: MoveRequest, style: KenBurnsStyle) {
        let costs = MoveCosts(scene: scene, place: place)
        let search = MoveSearch(costs: costs, isFitted: isFitted, request: request, style: style)
        (self.place, weights) = (place, costs.weights)
        if request.stops.count > 1 {
            let halts = request.stops.map {
                Tour.Halt(window: search.framer.window(on: $0.box, zoom: $0.zoom ?? style.zoom), hold: $0.hold)
            }
            (path, faults) = (.tour(search.tour(of: halts)), [])
        } else if let (tour, faults) = search.tourOfPeople() {
            (path, self.faults) = (.tour(tour), faults)
        } else {
            let glide = search.best()
            (path, faults) = (search.path(along: glide), costs.faults(of: glide))
        }
    }
}

extension MoveSearch {
    fileprivate func tour(of halts: [Tour.Halt]) -> Tour {
        Tour(halts: halts, request: request, speed: style.speed, widest: costs.widest, bounds: costs.scene.size.bounds)
    }

    /// Visits a few people in turn, if nothing else was asked for and there is the time.
    fileprivate func tourOfPeople() -> (Tour, MovePlan.Faults)? {
        guard request.stops.isEmpty, request.move == .auto, !isFitted else { return nil }
        var halts = framer.people().map { Tour.Halt(window: $0) }
        guard !halts.isEmpty else { return nil }
        // It draws back to them all at the end, where a window can show that.
        let (all, weights) = (stillest(), costs.weights)
        if costs.isBetterThanFitting(Glide(from: all, to: all)) {
            halts.append(Tour.Halt(window: all, hold: 0))
        }
        let tour = tour(of: halts)
        let faults: MovePlan.Faults = [(.slicedAtEnd, halts.map { costs.end($0.window).sliced }.sum)]
        return tour.timeAtEase <= request.duration && weights.sum(of: faults) < weights[.fit] ? (tour, faults) : nil
    }

    /// How a straight move is timed, and which way it goes.
    fileprivate func path(along glide: Glide) -> MovePlan.Path {
        if let stop = request.stops.first {
            guard stop.hold != nil, glide.kind != .hold else { return .glide(glide, isFree: false) }
            let holds = request.move == .pullOut ? [stop.hold, 0] : [0, stop.hold]
            return .tour(tour(of: zip([glide.from, glide.to], holds).map { Tour.Halt(window: $0, hold: $1) }))
        }
        let isFree = [.auto, .pan, .drift].contains(request.move)
        guard isFree, !glide.isZoom, let reveal = costs.reveal(along: glide) else {
            return .glide(glide, isFree: isFree)
        }
        return .reveal(reveal)
    }
}
