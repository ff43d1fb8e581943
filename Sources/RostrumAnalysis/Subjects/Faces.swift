/// The faces of a shot, each followed from look to look.
enum Faces {
    /// A face at one look, with its box steadied. Where a look missed it, it is put between those that did not.
    struct Followed: Sendable {
        /// The same for one face throughout the shot.
        let id: Int
        let face: Face
        let isSeen: Bool
    }

    /// The most faces of one look that are followed. More are a crowd.
    private static let most: Int = 16
    /// The mean motion round a face, and the camera's speed in pictures a second, below which it is keeping its place.
    private static let stillMotion: Double = 0.1
    private static let stillDrift: Double = 0.02

    /// For each look, the faces that are there.
    static func followed(in shot: Shot) -> [[Followed]] {
        let found = withSmallFaces(shot.sightings.map { Array($0.faces.prefix(most)).merged }, in: shot)
        let trails = Linker<Face>.trails(in: shot, timing: .faces) { look in
            found[look].map { Find(box: $0.box, confidence: $0.confidence, appearance: $0.appearance, detail: $0) }
        }
        var faces = [[Followed]](repeating: [], count: found.count)
        for (id, trail) in trails.enumerated() {
            guard var latest = trail.details.lazy.compactMap(\.self).first else { continue }
            for (step, (point, seen)) in zip(trail.points, trail.details).enumerated() {
                let steady = trail.steadied(at: point.time) ?? point
                latest = seen ?? latest
                (latest.box, latest.confidence, latest.mouth) = (steady.box, steady.confidence, seen?.mouth ?? [])
                faces[trail.firstLook + step].append(Followed(id: id, face: latest, isSeen: seen != nil))
            }
        }
        return faces
    }

    /// An ordinary look that misses a small face says nothing against it. So what only a close look found is kept in
    /// the looks on either side, up to the next close one, for as long as nothing moves there.
    private static func withSmallFaces(_ found: [[Face]], in shot: Shot) -> [[Face]] {
        var faces = found
        for (close, sighting) in shot.sightings.enumerated() where sighting.isCloseLook {
            for var face in found[close] {
                face.mouth = []
                for looks in [stride(from: close + 1, to: found.count, by: 1), stride(from: close - 1, to: -1, by: -1)]
                {
                    for look in looks.prefix(while: { couldHide(face, shot.sightings[$0]) })
                    where !faces[look].contains(where: { $0.box.overlap(with: face.box) > 0.1 }) {
                        faces[look].append(face)
                    }
                }
            }
        }
        return faces
    }

    private static func couldHide(_ face: Face, _ sighting: Sighting) -> Bool {
        !sighting.isCloseLook && face.box.height < Face.plainHeight
            && abs(sighting.drift.x) + abs(sighting.drift.y) < stillDrift
            && sighting.motion.mean(in: face.box.scaled(by: 2)) < stillMotion
    }
}

extension [Face] {
    /// Each face once. One that fills the picture may be found in parts, and is then those parts together. Of smaller
    /// ones that lie on each other, the first stands.
    package var merged: [Face] {
        reduce(into: []) { kept, face in
            guard let twin = kept.firstIndex(where: { face.box.share(inside: $0.box) > 0.35 }) else {
                return kept.append(face)
            }
            if Swift.min(face.box.height, kept[twin].box.height) > 0.6 {
                kept[twin].box = kept[twin].box.union(face.box)
            }
        }
    }
}
