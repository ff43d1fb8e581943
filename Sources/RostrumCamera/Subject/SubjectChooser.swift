import Foundation

/// Frames an ordinary shot: finds its subject, and says what the window should hold from moment to moment.
struct SubjectChooser {
    let sightings: [Sighting]
    let cast: Cast
    /// The window's size.
    let window: FractionRect
    let bounds: FractionRect
    let responsiveness: Double

    private var axis: Axis { Axis(freeFor: window, in: bounds) }

    /// One take, or more where the interest moves so far that the camera cuts.
    func takes(over span: Range<Double>) -> [Take] {
        let evidence = evidence(over: span)
        guard !evidence.isEmpty else {
            return [Take(span: span, framing: .crop([]), confidence: 0.5, reason: "too short to look at")]
        }
        let heads = evidence.map { cast.heads(at: $0.sighting.time) }
        let commitment = Commitment(
            evidence, window: window, bounds: bounds, axis: axis, heads: heads,
            reluctance: responsiveness > 0 ? pow(3, 1 - 2 * responsiveness) : 1e6)
        let edges = [0] + commitment.cuts + [evidence.count]
        func time(before index: Int) -> Double {
            guard index > 0, index < evidence.count else { return index == 0 ? span.lowerBound : span.upperBound }
            return (evidence[index - 1].sighting.time + evidence[index].sighting.time) / 2
        }
        return zip(edges, edges.dropFirst()).map { from, to in
            let held = people(in: commitment.windows[from..<to], evidence: evidence[from..<to])
            var foci = (from..<to).map {
                focus(on: evidence[$0], near: commitment.windows[$0], holding: held[$0 - from])
            }
            addVelocities(to: &foci, drifts: evidence[from..<to].map(\.sighting.drift))
            let (confidence, reason) = verdict(on: foci, rivalry: commitment.rivalry[from..<to].median)
            return Take(
                span: time(before: from)..<time(before: to), framing: .crop(foci), confidence: confidence,
                reason: reason)
        }
    }

    /// What each of two windows should hold, when the picture mostly has two subjects that stand apart.
    func pair(over span: Range<Double>) -> [[Focus]]? {
        let evidence = evidence(over: span)
        let pairs = evidence.compactMap { moment -> [Focus]? in
            let two = moment.things.sorted { $0.share > $1.share }.prefix(2).filter { $0.share > 0.08 }
            guard two.count == 2 else { return nil }
            return two.map(\.box).sorted { axis.middle($0) < axis.middle($1) }.map { box in
                Focus(
                    time: moment.sighting.time, weight: moment.weight, centre: FractionPoint(x: box.midX, y: box.midY),
                    subject: box, heads: cast.heads(at: moment.sighting.time).filter { $0.share(inside: box) > 0.5 })
            }
        }
        return 3 * pairs.count > evidence.count ? [pairs.map { $0[0] }, pairs.map { $0[1] }] : nil
    }

    private func evidence(over span: Range<Double>) -> [Evidence] {
        let first = sightings.firstSortedIndex { $0.time >= span.lowerBound - 2e-3 }
        let end = sightings.firstSortedIndex { $0.time >= span.upperBound - 2e-3 }
        return Evidence.gather(Array(sightings[first..<end]), span: span, window: window, axis: axis)
    }

    private func focus(on evidence: Evidence, near chosen: FractionRect, holding held: [Int]) -> Focus {
        let time = evidence.sighting.time
        // The chosen place lags behind a moving subject, since moving has a price; so lean towards the interest, as
        // far as there is a subject.
        let leaning = axis.placing(chosen, at: axis.position(evidence.held(by: chosen, axis: axis).centre))
        var centre = evidence.held(by: leaning, axis: axis).centre
        let doubt = min(1 - evidence.scene.certainty, 2 * evidence.scene.calm)
        if axis == .across {
            centre.x += doubt * (chosen.midX - centre.x)
        } else {
            centre.y += doubt * (chosen.midY - centre.y)
        }
        var focus = Focus(
            time: time, weight: evidence.weight, centre: centre, subject: subject(in: evidence, near: chosen),
            certainty: evidence.scene.certainty)
        for person in cast.present(at: time) where !cast.people[person].isAway(in: evidence.sighting) {
            let head = cast.people[person].head(at: time)
            if held.contains(person) {
                focus.heads.append(cast.people[person].front(at: time, room: window.width))
                focus.facing += cast.people[person].facing / Double(held.count)
            } else if axis.share(of: head, in: chosen.scaled(by: 1.5)) > 0 {
                focus.bystanders.append(head.scaled(by: 0.75))
            }
        }
        return focus
    }

    /// For each moment, the people whose heads the window holds. Someone is in or out for seconds at a time, so that
    /// the camera does not dither over two who only just fit.
    private func people(in windows: ArraySlice<FractionRect>, evidence: ArraySlice<Evidence>) -> [[Int]] {
        let sightings = evidence.map(\.sighting)
        let shares: [[Int: Double]] = zip(evidence, windows).map { moment, window in
            let time = moment.sighting.time
            let subject = subject(in: moment, near: window).flatMap { axis.length($0) < axis.length(window) ? $0 : nil }
            let shares = cast.present(at: time).map { person in
                let head = cast.people[person].head(at: time)
                let inWindow = max(axis.share(of: head, in: window), axis.share(of: window, in: head))
                return (person, max(inWindow, subject.map { 0.8 * head.share(inside: $0) } ?? 0))
            }
            return Dictionary(uniqueKeysWithValues: shares)
        }
        return sightings.indices.map { index in
            let near = sightings.indices(within: 3, of: index)
            let ranked = shares[index].keys.sorted().map { person in
                (
                    person: person,
                    share: shares[near].compactMap { $0[person] }.mean + 0.2 * (shares[index][person] ?? 0)
                )
            }
            return ranked.filter { $0.share > 0.6 }.sorted { $0.share > $1.share }.reduce(into: [Int]()) { held, next in
                let lengths = sightings[near].map {
                    axis.length(cast.people.heads(of: held + [next.person], at: $0.time))
                }
                if held.isEmpty || lengths.quantile(0.8) < 0.95 * axis.length(window) { held.append(next.person) }
            }
        }
    }

    /// The thing that `window` is on, together with any lesser ones that fit beside it, or very nearly.
    private func subject(in evidence: Evidence, near window: FractionRect) -> FractionRect? {
        func claim(_ thing: Evidence.Thing) -> Double {
            thing.share * max(axis.share(of: thing.box, in: window), axis.share(of: window, in: thing.box))
        }
        let ranked = evidence.things.sorted { claim($0) > claim($1) }
        guard let main = ranked.first, claim(main) > 0.03 else { return nil }
        return ranked.dropFirst().filter { $0.share > 0.35 * main.share }.reduce(main.box) { box, thing in
            axis.length(box.union(thing.box)) < 1.1 * axis.length(window) ? box.union(thing.box) : box
        }
    }

    /// The subject's speed over the background, which tells which way is ahead even while the source's camera follows.
    private func addVelocities(to foci: inout [Focus], drifts: [FractionPoint]) {
        for index in foci.indices {
            let near = max(0, index - 2)...min(foci.count - 1, index + 2)
            let (from, to) = (foci[near.lowerBound], foci[near.upperBound])
            guard let start = from.subject, let end = to.subject, to.time > from.time else { continue }
            foci[index].velocity = FractionPoint(
                x: (end.midX - start.midX) / (to.time - from.time) - drifts[near].map(\.x).median,
                y: (end.midY - start.midY) / (to.time - from.time) - drifts[near].map(\.y).median)
        }
    }

    private func verdict(on foci: [Focus], rivalry: Double) -> (confidence: Double, reason: String) {
        guard axis.length(window) < 0.95 * axis.length(bounds) else { return (1, "the picture already has this shape") }
        let seen = foci.filter { $0.weight > 0 }
        guard !seen.isEmpty else { return (1, "nothing to see") }
        let certainty = seen.map { $0.heads.isEmpty ? $0.certainty : max($0.certainty, 0.8) }.mean
        let hasFace = 2 * seen.count { !$0.heads.isEmpty } > seen.count
        let confidence = (0.45 + 0.55 * certainty) * (1 - 0.6 * rivalry.ramp(from: 0.4, to: 0.9))
        if rivalry > 0.7, certainty > 0.2 { return (confidence, "chose one of two subjects that do not fit together") }
        if hasFace { return (confidence, "on a face") }
        return (confidence, certainty > 0.5 ? "on one clear subject" : "no clear subject; near where viewers look")
    }
}
