import Foundation

/// Takes the ``Measures`` of a shot's subjects from the maps of its looks, and steadies them.
struct SubjectMeasurer {
    let shot: Shot

    /// The deviation, in seconds, of the Gaussian that steadies a measure.
    private static let spread: Double = 0.6
    /// The seconds to either side over which presence is counted.
    private static let presenceReach: Double = 4
    /// How far attention spills past a box, in fractions of the picture.
    private static let spill: Double = 0.02
    /// The speed of the source's camera, in pictures a second, at which it is plainly going somewhere.
    private static let fullPan: Double = 0.08

    func measuring(_ subjects: [Subject]) -> [Subject] {
        var subjects = subjects
        for (look, indices) in subjects.places(byLookOf: shot).enumerated() {
            let shares = attention(at: look, on: indices.map { subjects[$0] })
            for (index, share) in zip(indices, shares) {
                let step = look - subjects[index].looks.lowerBound
                var measures = measures(of: subjects[index], step: step)
                measures.attention = share
                subjects[index].measures[step] = measures
            }
        }
        return subjects.map(steadied)
    }

    /// Each one's share of the attention. Where boxes overlap, most goes to the smaller and surer, and so to a face.
    private func attention(at look: Int, on subjects: [Subject]) -> [Double] {
        let heat = shot.sightings[look].attention.sharpened
        var claims = [Double](repeating: 0, count: heat.count)
        let parts: [[(cells: [Int], claim: Double)]] = subjects.map { subject in
            let step = look - subject.looks.lowerBound
            let point = subject.path.points[step]
            return [point.box, subject.faces[step]?.box].compactMap(\.self).map { box in
                let reach = box.padded(by: Self.spill)
                return (Grid.cells(in: reach), (point.confidence + 0.01) / reach.area)
            }
        }
        for part in parts.joined() {
            for cell in part.cells { claims[cell] += part.claim }
        }
        let total = heat.sum + 1e-9
        return parts.map { own in
            own.map { part in part.cells.reduce(0) { $0 + heat[$1] * part.claim / claims[$1] } }.sum / total
        }
    }

    private func measures(of subject: Subject, step: Int) -> Measures {
        let sighting = shot.sightings[subject.looks.lowerBound + step]
        let (box, face) = (subject.path.points[step].box, subject.faces[step])
        var measures = subject.measures[step]
        measures.foreground = sighting.objectness.quantile(0.7, in: face?.box ?? box)
        measures.sharpness = sighting.detail.quantile(0.8, in: face?.box.scaled(by: 0.7) ?? box)
        measures.motion = sighting.motion.mean(in: box).squareRoot()
        measures.facing = face.map { $0.confidence * ($0.facing ?? 1) } ?? 0

        let drift = shot.drift(at: sighting.time)
        let pan = hypot(drift.x, drift.y)
        let velocity = subject.path.velocity(at: sighting.time)
        measures.followed =
            pan.ramp(from: 0, to: Self.fullPan) * max(0, 1 - hypot(velocity.x, velocity.y) / (pan + 1e-6))

        let around = (sighting.time - Self.presenceReach..<sighting.time + Self.presenceReach).clamped(to: shot.span)
        measures.presence = around.duration > 0 ? subject.path.span.clamped(to: around).duration / around.duration : 1
        return measures
    }

    private func steadied(_ subject: Subject) -> Subject {
        var result = subject
        let times = subject.path.points.map(\.time)
        for (step, time) in times.enumerated() {
            let near =
                times.firstSortedIndex {
                    $0 > time - 3 * Self.spread
                }..<times.firstSortedIndex { $0 > time + 3 * Self.spread }
            var (mean, total) = (Measures(), 0.0)
            for other in near {
                let weight = LocalLine.weight(offset: times[other] - time, spread: Self.spread)
                total += weight
                mean = mean.mixed(with: subject.measures[other], by: weight / total)
            }
            // A turn to speak is steady already, and would only start late.
            mean.speaking = subject.measures[step].speaking
            result.measures[step] = mean
        }
        return result
    }
}
