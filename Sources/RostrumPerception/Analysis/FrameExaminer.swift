/// Takes one look at one frame of a video, on any thread.
struct FrameExaminer: Sendable {
    /// The video's size.
    let size: PixelSize
    let engine: any SaliencyEngine

    /// The mean change in a cell, in levels of brightness, that counts as full motion.
    private static let fullMotion: Float = 24
    /// The most faces of one look that are measured, largest first.
    private static let mostMeasuredFaces = 12

    /// - Parameters:
    ///   - earlier: A glimpse of a frame `seconds` before this one, or of this one at the start of a shot.
    ///   - closely: Whether small faces are sought too.
    func sighting(of frame: any Frame, glimpse: Picture, after earlier: Picture, by seconds: Double, closely: Bool)
        throws -> Sighting
    {
        let picture = try frame.picture(size: Surface.measuringSize(for: size), region: .whole)
        let input = try frame.picture(size: engine.inputSize(for: size), region: .whole)
        let look = try engine.look(at: input, after: earlier)
        var sighting = Sighting(time: frame.time, look: look)
        sighting.surface = try Surface(picture)
        sighting.detail = picture.detail
        // Small faces do not matter beside a large one.
        if closely, sighting.surface.visibility > 0,
            !sighting.faces.contains(where: { $0.box.height > Face.plainHeight })
        {
            sighting.faces = try engine.faces(in: picture, beside: look)
            sighting.isCloseLook = true
        }
        if seconds > 0 {
            let motion = Motion(from: earlier.luma, to: glimpse.luma)
            sighting.motion = Grid(motion.residual, peak: Self.fullMotion)
            sighting.drift = FractionPoint(x: motion.shift.x / seconds, y: motion.shift.y / seconds)
        }
        return sighting
    }

    /// The sighting with its faces' landmarks measured, and the heads whose mouths can be watched.
    func measuringFaces(of seen: Sighting, in frame: any Frame) throws -> (Sighting, [MouthSampler.Target]) {
        var (sighting, targets): (Sighting, [MouthSampler.Target]) = (seen, [])
        let canvas = Canvas(frame, size: size)
        let largest = seen.faces.enumerated().sorted { $0.element.box.area > $1.element.box.area }
        for (index, face) in largest.prefix(Self.mostMeasuredFaces) {
            guard let marks = try FaceMarker.marks(of: face, on: canvas) else { continue }
            sighting.faces[index] = try marks.measuring(face, on: canvas)
            targets.append((index, marks.isFace ? marks.crop : nil, face.box.height * Double(canvas.size.height)))
        }
        return (sighting, targets)
    }
}
