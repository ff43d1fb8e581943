/// What a second, finer look adds to an ordinary one.
extension SaliencyEngine {
    /// The size at which a photo of `size` should be read for ``study(photoOf:picture:)``.
    package func studySize(for size: PixelSize) -> PixelSize {
        self is LearnedEngine
            ? LearnedEngine.inputSize(for: size, tokens: LearnedEngine.studyTokens) : inputSize(for: size)
    }

    /// Looks at a photo, which is worth more time than a frame of video.
    ///
    /// - Parameter picture: Gives the photo at the size that is asked for, which is at most ``studySize(for:)``.
    package func study(photoOf size: PixelSize, picture: (PixelSize) throws -> Picture) throws -> Look {
        var look = try look(at: picture(inputSize(for: size)))
        look.attention = try attention(ofPhoto: size, after: look, picture: picture)
        return look
    }

    /// The attention that ``study(photoOf:picture:)`` gives, when its ordinary look has been taken already.
    package func attention(ofPhoto size: PixelSize, after look: Look, picture: (PixelSize) throws -> Picture) throws
        -> HeatMap
    {
        try (self as? LearnedEngine)?.attention(in: picture(studySize(for: size)), refining: look.attention)
            ?? look.attention
    }

    /// The faces that a close look finds, with those of an ordinary look that it has missed, most confident first.
    ///
    /// It costs six ordinary looks, and is saved where the ordinary look shows no sign of another face.
    package func faces(in picture: @autoclosure () throws -> Picture, beside look: Look) throws -> [Face] {
        let glanced = look.faces
        // One face that was found shows that others of its size would at least be hinted at.
        guard look.faceHint > (glanced.isEmpty ? 0.015 : 0.1) else { return glanced }
        let picture = try picture()
        let close = try (self as? LearnedEngine)?.faces(in: picture, glanced: glanced) ?? faces(in: picture)
        let missed = glanced.filter { face in close.allSatisfy { $0.box.overlap(with: face.box) <= 0.1 } }
        return (close + missed).sorted { $0.confidence > $1.confidence }
    }
}
