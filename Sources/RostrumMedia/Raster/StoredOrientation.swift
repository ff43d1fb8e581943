/// How a stored picture is turned for viewing: its axes are reversed as named, and then perhaps swapped.
struct StoredOrientation: Hashable, Sendable {
    var reversesX: Bool = false
    var reversesY: Bool = false
    var transposes: Bool = false

    static let upright: StoredOrientation = StoredOrientation()

    /// The degrees clockwise, leaving any mirroring aside.
    var rotation: Int { transposes ? (reversesX ? 270 : 90) : (reversesY ? 180 : 0) }

    /// A stored size as it is shown, or a shown size as it is stored.
    func turning(_ size: PixelSize) -> PixelSize {
        transposes ? PixelSize(width: size.height, height: size.width) : size
    }

    /// Where a region of the upright picture lies in the stored one.
    func stored(_ region: FractionRect) -> FractionRect {
        var rect = region
        if transposes { rect = FractionRect(x: region.y, y: region.x, width: region.height, height: region.width) }
        if reversesX { rect.x = 1 - rect.maxX }
        if reversesY { rect.y = 1 - rect.maxY }
        return rect
    }

    /// A step in the upright picture as a step in the stored one.
    func stored(_ step: SIMD2<Double>) -> SIMD2<Double> {
        (transposes ? SIMD2(step.y, step.x) : step) * SIMD2(reversesX ? -1 : 1, reversesY ? -1 : 1)
    }
}

extension StoredOrientation {
    /// Reads FFmpeg's display matrix, to the nearest quarter turn.
    init(displayMatrix matrix: UnsafeRawPointer) {
        let entries = [0, 1, 3, 4].map { matrix.loadUnaligned(fromByteOffset: 4 * $0, as: Int32.self) }
        let (a, b, c, d) = (entries[0], entries[1], entries[2], entries[3])
        let transposes = b.magnitude > a.magnitude
        self.init(reversesX: (transposes ? b : a) < 0, reversesY: (transposes ? c : d) < 0, transposes: transposes)
    }
}
