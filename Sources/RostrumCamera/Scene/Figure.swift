import Foundation

/// A subject at one moment, as the camera weighs it.
struct Figure {
    let kind: Subject.Kind
    let body: FractionRect
    let head: FractionRect?
    /// The part of the head that is seen first. Where a profile crowds a window, the back of the head gives way.
    let front: FractionRect?
    /// The part that must be seen: that, with the trunk of a distant person, or else the part that is watched most.
    let core: FractionRect
    /// Which way the head looks, from -1 for left to 1 for right.
    let gaze: Double
    /// How fast it crosses the picture, and how fast it moves through the scene, in fractions of the picture a second.
    let velocity: FractionPoint
    let heading: FractionPoint
    var measures: Measures?
    /// What its importance rests on.
    var traits: [(weight: Weight, amount: Double)] = []
    /// The chance that it is what the shot is about now, and the same whoever is speaking.
    var importance: Double = 0
    var standing: Double = 0

    init(
        kind: Subject.Kind, body: FractionRect, face: Face?, velocity: FractionPoint, drift: FractionPoint,
        attention: SummedMap
    ) {
        (self.kind, self.body, self.velocity) = (kind, body, velocity)
        head = face.map { $0.box.intersection(.whole) }.flatMap { $0.area > 0 ? $0 : nil }
        heading = FractionPoint(x: velocity.x - drift.x, y: velocity.y - drift.y)
        gaze = sin(face?.yaw ?? 0)
        front = head.map { [gaze] head in
            FractionRect(
                midX: head.midX + 0.2 * gaze * head.width, midY: head.midY, width: head.width * (1 - 0.2 * abs(gaze)),
                height: head.height
            ).moved(inside: .whole)
        }
        let watched = attention.centre(in: body)
        var middle = FractionRect(
            midX: watched.x, midY: kind == .person ? body.y : watched.y, width: 0.6 * body.width,
            height: 0.6 * body.height
        ).moved(inside: body)
        if let front {
            (middle.y, middle.height) = (front.y, front.height)
            middle = middle.mixed(with: front, by: front.height.ramp(from: Face.plainHeight / 2, to: Face.plainHeight))
        }
        core = middle
    }

    /// From 0 to 1, how surely it is what the user has named.
    var match: Double { measures?.match ?? 0 }

    /// From 0 to 1, how much it is like someone who takes part in a talk: facing us, and staying where they are.
    var partnership: Double {
        guard let measures else { return 0 }
        let pace = abs(heading.x) / max(core.width, 1e-6)
        return measures.facing.ramp(from: 0, to: 0.6) * measures.presence * max(0, 1 - pace / 2)
    }

    /// The traits of a subject among the others of its moment.
    static func traits(of state: Subject.State, among states: [Subject.State], in picture: FractionRect)
        -> [(weight: Weight, amount: Double)]
    {
        let (box, measures) = (state.box, state.measures)
        let tallestFace = states.compactMap(\.face?.box.height).max() ?? 1
        let mostMotion = states.map(\.measures.motion).max() ?? 0
        let writing = states.filter { $0.kind == .text }.map { $0.box.intersection(box).area }.sum
        let middle = (state.face?.box ?? box).midX
        let offset: Double = (middle - picture.midX) / (0.25 * picture.width)
        let sideRoom = min(box.x - picture.x, picture.maxX - box.maxX) / picture.width
        let nearBall = states.filter { $0.kind == .ball && $0.id != state.id }.map { ball in
            let gap = hypot(ball.box.midX - box.midX, ball.box.midY - box.midY)
            return ball.confidence * gap.ramp(from: box.height + ball.box.height, to: 0)
        }
        let kinds: [Subject.Kind: Weight] = [
            .person: .person, .cat: .animal, .dog: .animal, .animal: .animal, .ball: .ball, .hands: .hands,
        ]
        let traits: [(weight: Weight, amount: Double)] = [
            (.attention, log(measures.attention + 0.01)), (.foreground, measures.foreground),
            (.motion, measures.motion / (0.1 + mostMotion)),
            (.writing, state.kind == .thing ? min(1, 2 * writing / box.area) : 0),
            (.facing, measures.facing * (state.face?.box.height ?? 0) / max(tallestFace, 1e-6)),
            (.speaking, measures.speaking), (.followed, measures.followed), (.presence, measures.presence),
            (.size, log((box.area / picture.area).squareRoot() + 0.02)), (.centrality, exp(-offset * offset / 2)),
            (.clipped, sideRoom.ramp(from: 0.03, to: 0) * min(2, abs(offset)) / 2),
            (.sureness, log(state.confidence + 0.01)), (.nearBall, nearBall.max() ?? 0),
        ]
        return traits + (kinds[state.kind].map { [($0, 1)] } ?? [])
    }
}

extension SummedMap {
    /// The centre of the heat within `box`.
    fileprivate func centre(in box: FractionRect) -> FractionPoint {
        func middle(along axis: Axis) -> Double {
            let strips = axis.places(of: axis.narrowing(box, to: 1.0 / 8), in: box, count: 8)
            let shares = strips.map { share(in: $0) + 1e-9 }
            return strips.map(axis.middle).dot(shares) / shares.sum
        }
        return FractionPoint(x: middle(along: .across), y: middle(along: .down))
    }
}
