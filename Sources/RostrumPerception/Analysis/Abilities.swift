/// An engine that can take a second, finer look, which builds on an ordinary one.
package protocol LookingCloser: SaliencyEngine {
    /// The size at which it wants a picture of `size` for finer attention and objects.
    func studySize(for size: PixelSize) -> PixelSize
    func attention(in picture: Picture, refining glanced: HeatMap) throws -> HeatMap
    func objects(in picture: Picture, refining glanced: [Detection]) throws -> [Detection]
    func faces(in picture: Picture, glanced: [Face]) throws -> [Face]
}

/// An engine that can describe each patch of a picture by what it shows, and not only by its colour.
package protocol DescribingPatches: SaliencyEngine {
    func patchFeatures(of picture: Picture, tokens: Int, layers: Int) throws -> PatchFeatures
}

/// An engine that makes one heat map for less than a whole look, and from one frame alone.
protocol MappingAlone: SaliencyEngine {
    func heatMap(_ kind: Saliency.Kind, of picture: Picture) throws -> HeatMap
}

extension LearnedEngine: LookingCloser, DescribingPatches, MappingAlone {
    package func studySize(for size: PixelSize) -> PixelSize { Self.inputSize(for: size, tokens: Self.studyTokens) }
}

extension SaliencyEngine {
    /// What stands out in a frame, given the one before it if that is to count.
    package func saliency(_ kind: Saliency.Kind, of picture: Picture, after previous: Picture?) throws -> Saliency {
        if let map = try (self as? any MappingAlone)?.heatMap(kind, of: picture) {
            return Saliency(kind, heatMap: map, revision: revision)
        }
        let seen = try previous.map { try look(at: picture, after: $0) } ?? look(at: picture)
        return Saliency(look: seen, kind: kind, revision: revision)
    }

    /// The faces that a close look finds, with those of an ordinary look that it has missed, most confident first.
    ///
    /// It costs six ordinary looks, and is saved where the ordinary look shows no sign of another face.
    package func faces(in picture: @autoclosure () throws -> Picture, beside look: Look) throws -> [Face] {
        let glanced = look.faces
        // One face that was found shows that others of its size would at least be hinted at.
        guard look.faceHint > (glanced.isEmpty ? 0.015 : 0.1) else { return glanced }
        let picture = try picture()
        let close = try (self as? any LookingCloser)?.faces(in: picture, glanced: glanced) ?? faces(in: picture)
        let missed = glanced.filter { face in close.allSatisfy { $0.box.overlap(with: face.box) <= 0.1 } }
        return (close + missed).sorted { $0.confidence > $1.confidence }
    }
}
