/// Someone or something in a shot, followed from look to look. A photo is a shot with one look.
public struct Subject: Sendable, Identifiable {
    /// What a subject is. More kinds may be added.
    public struct Kind: Hashable, Sendable, CaseIterable, CustomStringConvertible {
        /// The kind's name, such as `person`.
        public let description: String

        /// A person, whole or in part, with a face when one is seen.
        public static let person: Kind = Kind(description: "person")
        /// A cat.
        public static let cat: Kind = Kind(description: "cat")
        /// A dog.
        public static let dog: Kind = Kind(description: "dog")
        /// Any other animal.
        public static let animal: Kind = Kind(description: "animal")
        /// A ball.
        public static let ball: Kind = Kind(description: "ball")
        /// A vehicle.
        public static let vehicle: Kind = Kind(description: "vehicle")
        /// Hands at work, seen close.
        public static let hands: Kind = Kind(description: "hands")
        /// Anything else that stands out.
        public static let thing: Kind = Kind(description: "thing")
        /// A line of text.
        public static let text: Kind = Kind(description: "text")
        /// A picture in the picture: a webcam, a tile of a call or a boxed feed.
        public static let panel: Kind = Kind(description: "panel")

        /// Every kind.
        public static let allCases: [Kind] = [
            .person, .cat, .dog, .animal, .ball, .vehicle, .hands, .thing, .text, .panel,
        ]
    }

    /// What a line of text is for. More roles may be added.
    public struct Role: Hashable, Sendable, CustomStringConvertible {
        /// The role's name, such as `subtitle`.
        public let description: String

        /// A burnt-in subtitle.
        public static let subtitle: Role = Role(description: "subtitle")
        /// A title, on a card or over the picture.
        public static let title: Role = Role(description: "title")
        /// The content of a slide, a diagram or a screen.
        public static let slide: Role = Role(description: "slide")
        /// An overlay that need not be read: a logo, a ticker, a name strap or a score.
        public static let decoration: Role = Role(description: "decoration")
        /// Writing in the scene.
        public static let scene: Role = Role(description: "scene")

        /// Whether viewers need the whole of it.
        public var mustBeRead: Bool { [.subtitle, .title, .slide].contains(self) }
    }

    /// A number that no other subject of the video has.
    public package(set) var id: Int = 0
    /// What it is.
    public let kind: Kind
    /// What it is for, if it is text.
    public package(set) var role: Role?
    /// Its steadied box, with a point for each look from its first to its last.
    public package(set) var path: BoxPath
    /// For each point of ``path``, a person's face, when one is seen.
    package var faces: [Face?]
    /// For each point of ``path``, what was measured.
    package var measures: [Measures]
    /// The places in the shot's sightings of the looks at which it is there: one for each point.
    package let looks: Range<Int>

    /// - Parameter points: One for each of the shot's sightings from `firstLook` on, as far as the subject is there.
    package init(kind: Kind, role: Role? = nil, points: [BoxPath.Point], firstLook: Int, in shot: Shot) {
        (self.kind, self.role, looks) = (kind, role, firstLook..<firstLook + points.count)
        path = BoxPath(points: points, span: shot.span(ofLooks: looks))
        faces = points.map { _ in nil }
        measures = points.map { _ in Measures() }
    }

    /// A trail of the shot, steadied.
    package init<Detail>(kind: Kind, role: Role? = nil, trail: Trail<Detail>, in shot: Shot) {
        let points = trail.points.map { trail.steadied(at: $0.time) ?? $0 }
        self.init(kind: kind, role: role, points: points, firstLook: trail.firstLook, in: shot)
    }
}

extension Subject {
    /// A subject at one moment.
    public struct State: Hashable, Sendable, Identifiable {
        /// The subject's number, which lasts through its shot.
        public internal(set) var id: Int
        /// What it is.
        public let kind: Kind
        /// What it is for, if it is text.
        public let role: Role?
        /// Where it is.
        public let box: FractionRect
        /// How sure it is that the subject is there, from 0 to 1.
        public let confidence: Double
        /// A person's face, when one is seen.
        public let face: Face?
        /// What was measured.
        public let measures: Measures
    }

    /// The subject at `time`, between its looks, or `nil` when it is not there.
    public func state(at time: Double) -> State? { path.span.contains(time) ? nearestState(to: time) : nil }

    func nearestState(to time: Double) -> State {
        let (from, to, part) = path.place(of: time)
        let (point, nearest) = (path.point(at: time), part < 0.5 ? from : to)
        var face = faces[nearest]
        if let first = faces[from], let second = faces[to] {
            face?.box = first.box.mixed(with: second.box, by: part)
        } else {
            face?.box.x += point.box.midX - path.points[nearest].box.midX
        }
        return State(
            id: id, kind: kind, role: role, box: point.box, confidence: point.confidence, face: face,
            measures: measures[from].mixed(with: measures[to], by: part))
    }
}

extension Shot {
    /// The time that a run of looks stands for: from half way to the look before to half way to the one after.
    package func span(ofLooks looks: Range<Int>) -> Range<Double> {
        func start(of look: Int) -> Double {
            guard look > 0 else { return span.lowerBound }
            return look < sightings.count ? (sightings[look - 1].time + sightings[look].time) / 2 : span.upperBound
        }
        return start(of: looks.lowerBound)..<max(start(of: looks.lowerBound), start(of: looks.upperBound))
    }
}

extension [Subject] {
    /// For each look of `shot`, the places in this list of those who are there.
    func places(byLookOf shot: Shot) -> [[Int]] {
        var places = [[Int]](repeating: [], count: shot.sightings.count)
        for (place, subject) in enumerated() {
            for look in subject.looks { places[look].append(place) }
        }
        return places
    }
}
