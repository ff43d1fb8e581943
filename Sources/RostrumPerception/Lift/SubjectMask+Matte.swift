import CNetwork
import Foundation

extension SubjectMask {
    /// A mask of `size` with no subject.
    init(emptyAt size: PixelSize) {
        let zeros = [UInt8](repeating: 0, count: size.area)
        self.init(size: size, alpha: zeros, instances: zeros, bounds: [])
    }

    /// Enlarges a small mask so that its edges follow those of the whole photo.
    ///
    /// - Parameters:
    ///   - region: The whole pixels of `photo` that `logits` covers. The rest is background.
    ///   - guide: That region at the size of `logits`.
    ///   - divide: Tells apart the subjects, given how likely each pixel of `guide` is to be foreground.
    init(of photo: Picture, region: PixelRect, guide: Picture, logits: Plane, divide: (Plane) -> SubjectMap) throws {
        self.init(emptyAt: photo.size)
        // Doubling the logits keeps a doubtful part of a subject from turning half transparent.
        let mask = Plane(size: logits.size, values: logits.values.map { 2 * $0 }).sigmoid
        let map = divide(mask)
        var fits = [Float](repeating: 0, count: 4 * guide.size.area)
        try require(rostrum_fit_matte(guide.rgba, mask.values, guide.size.width, guide.size.height, &fits))
        let covered = RostrumExtent(
            left: Int(region.x), top: Int(region.y), right: Int(region.maxX), bottom: Int(region.maxY))
        var extents = [RostrumExtent](
            repeating: RostrumExtent(left: .max, top: .max, right: 0, bottom: 0), count: map.parts.count + 1)
        rostrum_apply_matte(
            fits, map.numbers, guide.size.width, guide.size.height, photo.rgba, size.width, covered, &alpha,
            &instances, &extents)
        keepSubjects(with: extents)
    }

    /// The same for a map of the whole photo, at any size, of how likely each part is to be foreground.
    package init(of photo: Picture, foreground: Plane) throws {
        var logits = foreground.resized(to: photo.size.scaled(toArea: max(foreground.size.area, 256 * 256)))
        logits.values = logits.values.map { log(($0 + 1e-3) / (1.001 - $0)) }
        try self.init(of: photo, region: photo.size.bounds, guide: photo.resized(to: logits.size), logits: logits) {
            SubjectMap($0)
        }
    }

    /// Sets the bounds, and renumbers the subjects if any was too small to cover a pixel of the photo.
    private mutating func keepSubjects(with extents: [RostrumExtent]) {
        var numbers: [UInt8] = [0]
        for extent in extents.dropFirst() {
            if extent.right > 0 {
                let box = PixelRect(
                    minX: Double(extent.left), minY: Double(extent.top), maxX: Double(extent.right),
                    maxY: Double(extent.bottom))
                bounds.append(box.inFractions(of: size))
            }
            numbers.append(UInt8(bounds.count))
        }
        if bounds.count < extents.count - 1 { instances = instances.map { numbers[Int($0)] } }
    }
}
