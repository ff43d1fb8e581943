extension Footage {
    /// The same footage, in which a title that dissolves in starts its shot where its lettering begins to show. The
    /// dissolve itself is found near its middle, and until then a crop would slice the title.
    var withEarlyTitles: Footage {
        var footage = self
        for index in shots.indices.dropLast() {
            let (shot, next) = (footage.shots[index], footage.shots[index + 1])
            guard shot.talks.isEmpty, shot.followed.isEmpty, next.talks.isEmpty, next.followed.isEmpty,
                let title = next.sightings.first, Graphic.isCard(title),
                let before = shot.sightings.lastIndex(where: { !$0.sharesLettering(with: title) }),
                before < shot.sightings.count - 1
            else { continue }
            let (frame, kept) = (source.frame(nearest: shot.sightings[before].time), shot.sightings[..<before])
            let time = source.time(ofFrame: frame)
            guard shot.span.upperBound - time < 1.5, time - shot.span.lowerBound > 1 else { continue }
            footage.shots[index].sightings = Array(kept)
            footage.shots[index].frames = shot.frames.lowerBound..<frame
            footage.shots[index].span = shot.span.lowerBound..<time
            // What still shows of the outgoing picture is no part of the title, nor of its ground.
            let settled = next.sightings.last(where: Graphic.isCard) ?? title
            var moved = Array(shot.sightings[before...])
            for place in moved.indices { moved[place].surface = settled.surface }
            footage.shots[index + 1].sightings = moved + next.sightings
            footage.shots[index + 1].frames = frame..<next.frames.upperBound
            footage.shots[index + 1].span = time..<next.span.upperBound
        }
        return footage
    }
}

extension Sighting {
    fileprivate func sharesLettering(with other: Sighting) -> Bool {
        surface.text.contains { line in other.surface.text.contains { $0.overlap(with: line) > 0.5 } }
    }
}
