/// Decides how one shot is shown: its layout, whom each window is on, and where the camera cuts.
struct Director {
    let shot: Shot
    let stage: Stage
    let layout: Layout
    let responsiveness: Double
    private let cast: Cast

    init(shot: Shot, stage: Stage, layout: Layout, responsiveness: Double) {
        (self.shot, self.stage, self.layout, self.responsiveness) = (shot, stage, layout, responsiveness)
        cast = Cast(shot)
    }

    private var window: FractionRect { stage.widest.inFractions(of: stage.sourceSize) }
    private var picture: FractionRect { stage.picture.inFractions(of: stage.sourceSize) }
    private var cropsLittle: Bool { stage.widest.area > 0.9 * stage.bounds.area }
    private var canSplit: Bool { layout != .crop && stage.subtitles == nil }

    /// The takes of the shot, in order and with no gaps.
    func takes() -> [Take] {
        if layout == .fit {
            return [Take(span: shot.span, framing: .fit(picture), confidence: 1, reason: "shown whole, as asked")]
        }
        let edges = Set(shot.followed.flatMap { [$0.span.lowerBound, $0.span.upperBound] }).filter {
            shot.span.contains($0)
        }
        let times = edges.union([shot.span.lowerBound, shot.span.upperBound]).sorted()
        let takes = zip(times, times.dropFirst()).flatMap { start, end -> [Take] in
            guard let path = shot.followed.last(where: { $0.span.contains((start + end) / 2) }) else {
                return unguidedTakes(over: start..<end)
            }
            let foci = Focus.following(path, over: start..<end, faces: cast.heads(at:))
            return [
                Take(span: start..<end, framing: .crop(foci), confidence: 1, reason: "following the chosen subject")
            ]
        }
        return takes.reduce(into: []) { joined, take in
            if let last = joined.last, let both = joining(last, take) {
                joined[joined.count - 1] = both
            } else {
                joined.append(take)
            }
        }
    }

    /// The conversations in which it matters who is talking.
    var conversationsToHear: [Conversation] {
        guard layout == .auto || layout == .crop, !cropsLittle else { return [] }
        return Conversation.find(in: shot, cast: cast).filter { $0.seats(for: window).count > 1 }
    }

    /// Two crops that meet in nearly the same place are one, since a cut between them would be a small jolt.
    private func joining(_ first: Take, _ second: Take) -> Take? {
        guard case .crop(let before) = first.framing, case .crop(let after) = second.framing,
            let from = before.last?.centre, let to = after.first?.centre,
            max(abs(from.x - to.x) / window.width, abs(from.y - to.y) / window.height) < 0.5
        else { return nil }
        var both = first.span.duration >= second.span.duration ? first : second
        (both.span, both.framing) = (first.span.lowerBound..<second.span.upperBound, .crop(before + after))
        return both
    }

    private func unguidedTakes(over span: Range<Double>) -> [Take] {
        if !cropsLittle, layout != .split, let graphic = Graphic(shot, cast: cast),
            let take = take(of: graphic, over: span)
        {
            return [take]
        }
        var (takes, start): ([Take], Double) = ([], span.lowerBound)
        for conversation in Conversation.find(in: shot, cast: cast)
        where conversation.span.overlaps(span) && (!cropsLittle || layout == .split) {
            let part = conversation.span.clamped(to: span)

            if part.lowerBound > start { takes += subjectTakes(over: start..<part.lowerBound) }
            takes += self.takes(of: conversation, over: part)
            start = part.upperBound
        }
        return start < span.upperBound ? takes + subjectTakes(over: start..<span.upperBound) : takes
    }

    private func subjectTakes(over span: Range<Double>) -> [Take] {
        let chooser = SubjectChooser(
            sightings: shot.sightings, cast: cast, window: window,
            bounds: stage.bounds.inFractions(of: stage.sourceSize),
            responsiveness: responsiveness)
        if layout == .split, canSplit, let pair = chooser.pair(over: span) {
            return [
                Take(
                    span: span, framing: .split(pair.map { ($0, 1) }), confidence: 0.7,
                    reason: "two subjects, both shown")
            ]
        }
        return chooser.takes(over: span)
    }

    /// Shows no more of a card than its lettering needs, so that small titles stay readable.
    private func take(of graphic: Graphic, over span: Range<Double>) -> Take? {
        let wanted = graphic.extent.scaled(by: 1.12)
        let (width, height) = (max(window.width, wanted.width), max(window.height, wanted.height))
        guard width > window.width || height > window.height else {
            let still = Focus(
                time: span.lowerBound, weight: 1, centre: FractionPoint(x: wanted.midX, y: wanted.midY), subject: wanted
            )
            return Take(span: span, framing: .crop([still]), confidence: 0.9, reason: graphic.reason)
        }
        let region = FractionRect(midX: wanted.midX, midY: wanted.midY, width: width, height: height).moved(
            inside: picture)
        return layout == .auto
            ? Take(span: span, framing: .fit(region, ground: graphic.ground), confidence: 0.9, reason: graphic.reason)
            : nil
    }

    private func takes(of conversation: Conversation, over span: Range<Double>) -> [Take] {
        let seats = layout == .split && conversation.people.count == 2 ? [[0], [1]] : conversation.seats(for: window)
        guard seats.count > 1 else {
            return [
                Take(
                    span: span, framing: .crop(conversation.foci(on: seats[0], over: span, room: window.width)),
                    confidence: 0.9,
                    reason: "people who fit together")
            ]
        }
        let talk = shot.talks.first { $0.start == conversation.span.lowerBound }
        guard let talk, layout != .split, responsiveness > 0 else {
            guard layout == .crop else { return [everyone(in: conversation, seats: seats, over: span)] }
            let foci = conversation.foci(on: conversation.mostWatched(of: seats), over: span, room: window.width)
            return [
                Take(
                    span: span, framing: .crop(foci), confidence: 0.4,
                    reason: "chose among people who do not fit together")
            ]
        }
        let turns = Turns(talk: talk, span: conversation.span, seats: seats).find(
            canShowAll: layout != .crop && (canSplit || seats.count > 2))
        return turns.filter { $0.span.overlaps(span) }.map { turn in
            let part = turn.span.clamped(to: span)
            guard let seat = turn.seat else { return everyone(in: conversation, seats: seats, over: part) }
            return Take(
                span: part, framing: .crop(conversation.foci(on: seats[seat], over: part, room: window.width)),
                confidence: turn.clarity.ramp(from: 0.35, to: 0.9),
                reason: turn.clarity > 0.62 ? "on the speaker" : "on the likeliest speaker")
        }
    }

    private func everyone(in conversation: Conversation, seats: [[Int]], over span: Range<Double>) -> Take {
        let halves =
            seats.count == 2
            ? seats : [Array(seats[..<(seats.count / 2)].joined()), Array(seats[(seats.count / 2)...].joined())]
        let heights = halves.map { height(holding: $0, of: conversation) }
        guard canSplit,
            heights.allSatisfy({ $0 <= 1.05 }) && conversation.people.count <= 4 || seats.count == 2 || layout == .split
        else {
            return Take(span: span, framing: .fit(picture), confidence: 0.8, reason: "a wide group, shown whole")
        }
        // The window that needs more room for its face sets the scale, so that both faces come out the same size.
        let faces = halves.map(conversation.faceSize)
        let scale = zip(heights, faces).map { $0 / $1 }.max() ?? 1
        let overlays = shot.fixedLettering
        let views = zip(halves, faces).map {
            (foci: conversation.splitFoci(on: $0, over: span, overlays: overlays), height: $1 * scale)
        }
        return Take(span: span, framing: .split(views), confidence: 0.85, reason: "people apart, both shown")
    }

    /// The height of a split window that shows a face at a good size and has room for all the heads of `seat`.
    private func height(holding seat: [Int], of conversation: Conversation) -> Double {
        let shape = stage.halves[0].aspect / stage.sourceSize.aspect
        let face = conversation.faceSize(of: seat) / min(1, stage.halves[0].aspect)
        // Somewhat closer than usual, where that keeps a neighbour out.
        let wanted = (conversation.elbowRoom(of: seat) / shape).clamped(to: face / 0.6...face / 0.48)
        // Small faces are not blown up past what a third of the picture's height can bear.
        return max(wanted, 1.15 * conversation.room(for: seat).width / shape, picture.height / 3)
    }
}
