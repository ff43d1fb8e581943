import Foundation

/// Follows lines of text through each shot, and tells what each is for.
package enum Texts {
    /// The lines of each shot. A line that must be read has the confidence of its role, and any other the confidence
    /// that it need not be.
    package static func subjects(in footage: Footage) -> [[Subject]] {
        let showings = footage.shots.enumerated().flatMap { TextShowing.all(in: $1, number: $0) }
            .sorted { $0.span.lowerBound < $1.span.lowerBound }
        let likelihoods = footage.shots.map { $0.sightings.map(Graphic.likelihood) }
        var subjects = footage.shots.map { _ in [Subject]() }
        for (index, showing) in showings.enumerated() {
            let near = showings.indices[max(0, index - reach)..<min(showings.count, index + reach)]
            let signs = TextSigns(
                of: showing, among: near.filter { $0 != index }.map { showings[$0] }, in: footage,
                graphic: likelihoods[showing.shot][showing.looks].median)
            guard let (role, confidence) = signs.verdict else { continue }
            let points = showing.points.map { BoxPath.Point(time: $0.time, box: $0.box, confidence: confidence) }
            subjects[showing.shot].append(
                Subject(
                    kind: .text, role: role, points: points, firstLook: showing.looks.lowerBound,
                    in: footage.shots[showing.shot]))
        }
        return subjects
    }

    /// A showing is compared with this many before and after it.
    private static let reach = 150
}
