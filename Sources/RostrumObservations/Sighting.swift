/// What was seen in one frame of a video, in the compact form from which the camera plans.
public struct Sighting: Sendable, Codable {
    /// Seconds from the video's first frame.
    public package(set) var time: Double

    package var attention: Grid
    package var objectness: Grid
    package var faces: [Face]
    package var objects: [Detection]
    /// Whether small faces were looked for too.
    package var isCloseLook: Bool = false
    /// What moved beyond the camera's own move.
    package var motion: Grid = Grid()
    /// How much fine detail each part has, beside the part with the most.
    package var detail: Grid = Grid()
    /// How fast the background crosses the picture, in fractions of it a second.
    package var drift: FractionPoint = FractionPoint(x: 0, y: 0)
    package var surface: Surface = Surface()

    /// Records a look at the frame that starts at `time`. About three a second are enough.
    public init(time: Double, look: Look) {
        self.time = time
        (attention, objectness, faces) = (Grid(look.attention.plane), Grid(look.objectness.plane), look.faces)
        objects = look.objects
    }

    package init(blankAt time: Double) {
        (self.time, attention, objectness, faces, objects) = (time, Grid(), Grid(), [], [])
    }
}
