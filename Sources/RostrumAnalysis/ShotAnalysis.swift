import Foundation

/// Who and what is in one shot, over time. A photo is a shot with one look.
package struct ShotAnalysis: Sendable {
    package private(set) var shot: Shot
    /// In order of first appearance, and then from left to right. Any that only a name has found come last.
    package private(set) var subjects: [Subject]
    /// The part of the frame that holds picture, with any bars left out.
    package let picture: PixelRect
    /// How far the shot is a slide, a diagram or a title card.
    package let graphic: Graphic
    private var places: [[Int]]

    /// - Parameter overlays: The shot's text and panels, which are told apart over the whole video.
    package init(_ shot: Shot, picture: PixelRect, overlays: [Subject], voice: Voice, firstID: Int) {
        (self.shot, self.picture, graphic) = (shot, picture, Graphic(shot))
        let known = People.subjects(in: shot, voice: voice) + Objects.subjects(in: shot)
        var all = SubjectMeasurer(shot: shot).measuring(known + Things.subjects(in: shot, besides: known)) + overlays
        all.sort { ($0.looks.lowerBound, $0.path.points[0].box.x) < ($1.looks.lowerBound, $1.path.points[0].box.x) }
        for place in all.indices { all[place].id = firstID + place }
        (subjects, places) = (all, all.places(byLookOf: shot))
    }

    package init(photo: Sighting, size: PixelSize) {
        let source = Track.Source(id: "", url: .init(filePath: "/"), size: size, frameRate: FrameRate(1), frameCount: 1)
        self = FootageAnalysis(Footage(source: source, frames: 0..<1, cuts: [], sightings: [photo])).shots[0]
    }

    /// The same subjects, in a fraction of the memory, for a shot that has been planned. Of its looks only the times
    /// remain, and it answers only for `span`.
    package func summary(within span: Range<Double>) -> ShotAnalysis {
        var summary = self
        summary.shot.span = shot.span.clamped(to: span)
        summary.shot.sightings = shot.sightings.map { Sighting(blankAt: $0.time) }
        return summary
    }

    /// Takes over the ``Measures/match`` of some subjects, and adds those that it lacks.
    package mutating func mark(_ named: [Subject]) {
        for subject in named {
            if let place = subjects.firstIndex(where: { $0.id == subject.id }) {
                subjects[place] = subjects[place].matching(subject.measures[0].match)
            } else {
                subjects += SubjectMeasurer(shot: shot).measuring([subject])
            }
        }
        places = subjects.places(byLookOf: shot)
    }

    /// Those who are there at `time`, each with its speed in fractions of the picture a second.
    package func subjects(at time: Double) -> [(state: Subject.State, velocity: FractionPoint)] {
        guard !places.isEmpty else { return [] }
        let (from, to, part) = shot.sightings.place(of: time, by: \.time)
        return places[part < 0.5 ? from : to].map { subjects[$0] }.map {
            ($0.nearestState(to: time), $0.path.velocity(at: time))
        }
    }
}
