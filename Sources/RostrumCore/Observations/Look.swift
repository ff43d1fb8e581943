/// What one look at a picture finds.
public struct Look: Hashable, Sendable {
    /// Where viewers look, scaled so that the peak is 1.
    public var attention: HeatMap
    /// How likely each part is to be foreground. It is near zero everywhere when there is no subject.
    public var objectness: HeatMap
    /// The faces, most confident first.
    public var faces: [Face]
    /// How strong the best sign is of a face beyond those found, from 0 to 1. An engine that cannot tell leaves it 1.
    package var faceHint: Double = 1

    /// Creates a look.
    public init(attention: HeatMap, objectness: HeatMap, faces: [Face] = []) {
        (self.attention, self.objectness, self.faces) = (attention, objectness, faces)
    }
}

/// A face in a picture.
public struct Face: Hashable, Sendable {
    /// The head, from the hair to the chin.
    public var box: FractionRect
    /// How sure it is that this is a face, from 0 to 1.
    public var confidence: Double

    /// Creates a face.
    public init(box: FractionRect, confidence: Double) {
        (self.box, self.confidence) = (box, confidence)
    }

    /// The head with a little to spare, which a window should not cut. It may reach past the picture's edge.
    package var head: FractionRect {
        FractionRect(
            minX: box.x - 0.06 * box.width, minY: box.y - 0.08 * box.height, maxX: box.maxX + 0.06 * box.width,
            maxY: box.maxY + 0.04 * box.height)
    }
}
