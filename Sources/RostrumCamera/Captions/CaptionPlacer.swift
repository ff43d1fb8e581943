/// Finds where captions lie in each clip of a film: on the seam of a split, under a picture that is shown whole, and
/// otherwise low, unless that would cover a face, a subject or text. They stay put across a cut when they can.
package struct CaptionPlacer {
    private let track: Track
    private let placements: [Timeline.Placement]
    private let safeArea: PixelRect
    /// The rectangle that captions fill at most, before it is moved up or down.
    private let box: PixelRect

    /// The box's height, and its greatest width, as shares of the output's shorter side.
    private static let height: Double = 0.15
    private static let widest: Double = 1.25
    /// The room that is left at each edge, as a share of the output's side.
    private static let margin: Double = 0.05
    /// How far down an upright film, and any other, captions are best read.
    private static let usualHeight: (upright: Double, other: Double) = (0.73, 0.86)
    /// The heights that are tried, besides each clip's own best.
    private static let steps: Int = 80
    /// The places from side to side that are tried for a title or a name, and how much more a move that way costs.
    private static let sideSteps: Int = 24
    private static let sidewaysFactor: Double = 2
    /// A clip is looked at this often, up to this many times.
    private static let sampling: (seconds: Double, most: Int) = (0.2, 150)
    /// A longer clip has no more say than one of this many seconds.
    private static let longestSay: Double = 6

    /// Costs, in the unit of ``Obstacle/cost``.
    private enum Cost {
        /// For lying the whole output's height from the clip's best place.
        static let distance: Double = 1
        /// For leaving a seam, or the space beside a picture that is shown whole.
        static let leaving: Double = 0.6
        /// For moving at a cut, once.
        static let move: Double = 0.25
        /// For a title or a name that lies on other words.
        static let overprinting: Double = 100
        /// For one that lies the whole output's height from its best place. A name that strays names someone else.
        static let straying: (title: Double, name: Double) = (0.6, 4)
        /// For each narrower shape that it takes.
        static let narrowing: Double = 0.25
    }

    package init(_ track: Track) {
        let (frame, side) = (track.size.bounds, Double(min(track.size.width, track.size.height)))
        let inner = FractionRect.whole.padded(by: -Self.margin).inPixels(of: track.size)
        let allowed = inner.intersection(track.safeArea ?? frame)
        let area = min(allowed.width, allowed.height) >= 1 ? allowed : track.safeArea ?? frame
        // Captions are centred on the picture, though an app's buttons are on one side only.
        let centred = 2 * min(frame.midX - area.x, area.maxX - frame.midX)
        let width = min(Self.widest * side, centred > area.width / 2 ? centred : area.width)
        (self.track, placements, safeArea) = (track, Timeline(track).placements, area)
        box = PixelRect(midX: frame.midX, midY: frame.midY, width: width, height: max(1, Self.height * side))
            .moved(inside: area)
    }

    /// A place for each clip. One that a clip has already is kept.
    ///
    /// - Parameter subjects: Those that are in a source at a time.
    package func places(subjects: (Track.Source, Double) -> [Subject.State]) -> [PixelRect] {
        let homes = placements.map { home(of: $0.clip) }
        let middles = Set((heights + homes.map(\.middle)).map { place(at: $0).midY }).sorted()
        var totals = [Double](repeating: 0, count: middles.count)
        var origins: [[Int]] = []
        for (placement, home) in zip(placements, homes) {
            let own = costs(at: middles, in: placement, home: home, subjects: subjects)
            let best = Self.cheapest(totals)
            let moved = totals[best] + Cost.move
            origins.append(totals.indices.map { totals[$0] <= moved ? $0 : best })
            totals = zip(totals, own).map { min($0, moved) + $1 }
        }
        var (choice, places): (Int, [PixelRect]) = (Self.cheapest(totals), [])
        for index in placements.indices.reversed() {
            places.append(placements[index].clip.captionPlace ?? place(at: middles[choice]))
            choice = origins[index][choice]
        }
        return places.reversed()
    }

    /// The widest that a title or a name may be.
    package var widestText: Double { box.width }

    /// Where a title or a name lies: as near to its home as it can without covering faces or other words.
    ///
    /// - Parameters:
    ///   - homes: Its best place, and the same for any narrower shapes that it can take.
    ///   - isName: Whether it belongs to what is at its home.
    ///   - span: When it is shown, in seconds of the film.
    ///   - taken: The places of other words.
    package func place(
        near homes: [PixelRect], isName: Bool, during span: Range<Double>, avoiding taken: [PixelRect],
        subjects: (Track.Source, Double) -> [Subject.State]
    ) -> PixelRect {
        let first = placements.firstSortedIndex { $0.start + $0.duration > span.lowerBound }
        let seen = placements[first...].prefix { $0.start < span.upperBound }.flatMap { placement in
            let own = span.lowerBound - placement.start..<span.upperBound - placement.start
            return self.obstacles(in: placement, during: own.clamped(to: 0..<placement.duration), subjects: subjects)
        }
        let obstacles = seen + taken.map { Obstacle(box: $0, cost: Cost.overprinting, tolerance: 0.02) }
        let sides = (0...Self.sideSteps).map { safeArea.x + safeArea.width * Double($0) / Double(Self.sideSteps) }
        let straying = (isName ? Cost.straying.name : Cost.straying.title) / Double(track.size.height)
        var best: (place: PixelRect, cost: Double) = (homes[0], .infinity)
        for (shape, home) in homes.map({ $0.moved(inside: safeArea) }).enumerated() {
            for x in [home.midX] + sides {
                for y in [home.midY] + heights {
                    let place = PixelRect(midX: x, midY: y, width: home.width, height: home.height).moved(
                        inside: safeArea)
                    let distance: Double = abs(place.y - home.y) + Self.sidewaysFactor * abs(place.x - home.x)
                    var cost: Double = Cost.narrowing * Double(shape) + straying * distance
                    if cost < best.cost { cost = obstacles.reduce(cost) { $0 + $1.cost(under: place) } }
                    if cost < best.cost { best = (place, cost) }
                }
            }
        }
        return best.place
    }

    private var heights: [Double] {
        (0...Self.steps).map { safeArea.y + safeArea.height * Double($0) / Double(Self.steps) }
    }

    private static func cheapest(_ costs: [Double]) -> Int { costs.indices.min { costs[$0] < costs[$1] } ?? 0 }

    private func place(at middle: Double) -> PixelRect {
        PixelRect(midX: box.midX, midY: middle.rounded(), width: box.width, height: box.height).moved(inside: safeArea)
    }

    /// The best height for a caption when nothing is in its way, and whether the layout leaves that place for it.
    private typealias Home = (middle: Double, isReserved: Bool)

    private func home(of clip: Track.Clip) -> Home {
        let frame = track.size.bounds
        let usual = frame.height * (frame.aspect < 0.9 ? Self.usualHeight.upright : Self.usualHeight.other)
        // A window that is no taller than two captions is a band of text.
        let pictures = clip.windows.map(\.place).filter { $0.height > 2 * box.height }
        let seams = pictures.filter { lower in
            pictures.contains { abs($0.maxY - lower.y) < box.height && $0.x < lower.maxX && lower.x < $0.maxX }
        }.map(\.y)
        let beneath = (pictures.map(\.maxY).max() ?? frame.maxY) + 0.6 * box.height
        let reserved = (seams + [beneath]).filter { abs(place(at: $0).midY - $0) < box.height / 2 }
        guard let best = reserved.filter(seams.contains).max() ?? reserved.first else {
            return (place(at: usual).midY, false)
        }
        return (place(at: best).midY, true)
    }

    private func costs(
        at middles: [Double], in placement: Timeline.Placement, home: Home,
        subjects: (Track.Source, Double) -> [Subject.State]
    ) -> [Double] {
        if let own = placement.clip.captionPlace { return middles.map { abs($0 - own.midY) < 1 ? 0 : Cost.move } }
        let say = min(placement.duration, Self.longestSay)
        let obstacles = self.obstacles(in: placement, during: 0..<placement.duration, subjects: subjects)
        return middles.map { middle in
            let (caption, distance) = (place(at: middle), abs(middle - home.middle))
            let covering: Double = obstacles.map { $0.cost(under: caption) }.sum
            let leaving: Double = home.isReserved ? Cost.leaving * distance.ramp(from: 0, to: box.height / 2) : 0
            return say * (covering + leaving + Cost.distance * distance / Double(track.size.height))
        }
    }

    /// What is in the way at moments all through some seconds of a clip, each with its share of the cost.
    private func obstacles(
        in placement: Timeline.Placement, during span: Range<Double>,
        subjects: (Track.Source, Double) -> [Subject.State]
    ) -> [Obstacle] {
        let source = placement.source
        let count = Int(span.duration / Self.sampling.seconds).clamped(to: 1...Self.sampling.most)
        var obstacles: [Obstacle] = []
        for sample in 0..<count {
            let time = span.lowerBound + span.duration * (Double(sample) + 0.5) / Double(count)
            let seen = subjects(source, placement.sourceSpan.lowerBound + time)
            for window in placement.clip.windows {
                let view = window.rect(at: time, in: source.size).inFractions(of: source.size)
                obstacles += seen.flatMap { Obstacle.all(of: $0, view: view, place: window.place, output: track.size) }
            }
        }
        return obstacles.map { Obstacle(box: $0.box, cost: $0.cost / Double(count), tolerance: $0.tolerance) }
    }
}

extension [ShotAnalysis] {
    /// Those who are there at `time`, in whichever of these shots of one video holds it. They are in order.
    package func subjects(at time: Double) -> [Subject.State] {
        let index = firstSortedIndex { $0.shot.span.upperBound > time }
        guard index < count, self[index].shot.span.contains(time) else { return [] }
        return self[index].subjects(at: time).map(\.state)
    }
}
