extension Shot {
    /// The lines of text that keep their place for much of the shot, as a channel's logo does, with a little to spare.
    var fixedLettering: [FractionRect] {
        let samples = stride(from: 0, to: sightings.count, by: sightings.count / 24 + 1).map {
            sightings[$0].surface.text
        }
        return samples.joined().filter { line in
            3 * samples.count { $0.contains { $0.overlap(with: line) > 0.5 } } > samples.count
        }.map { $0.scaled(by: 1.2) }
    }
}
