/// Tells apart the subjects of a mask.
struct SubjectMap {
    /// The subjects, largest first.
    let parts: [Blob]
    private let size: PixelSize

    /// A part smaller than this share of the largest is a stray speck.
    private static let speck = 0.02
    /// A part smaller than this share of the picture is never a subject.
    private static let dust = 0.0005
    /// How many pixels a subject's soft edge may reach past its outline.
    private static let fringe = 4

    /// - Parameter mask: How likely each pixel is to be foreground.
    init(_ mask: Plane) {
        let blobs = mask.blobs(above: 0.5)
        let least = max(Self.speck * (blobs.first?.mass ?? 0), Self.dust * Double(mask.size.area))
        parts = Array(blobs.filter { $0.mass >= least }.prefix(Int(UInt8.max)))
        size = mask.size
    }

    /// What holds every subject, or `nil` when there is none.
    var bounds: FractionRect? { parts.map(\.box).bounds }

    /// For each pixel, the subject that it is in or near, counted from 1, or 0.
    var numbers: [UInt8] {
        var numbers = [UInt8](repeating: 0, count: size.area)
        for (index, part) in parts.enumerated() {
            for pixel in part.cells { numbers[pixel] = UInt8(index + 1) }
        }
        var front = parts.flatMap(\.cells)
        for _ in 0..<Self.fringe {
            var reached: [Int] = []
            func spread(from pixel: Int, to neighbour: Int, if isInside: Bool) {
                guard isInside, numbers[neighbour] == 0 else { return }
                numbers[neighbour] = numbers[pixel]
                reached.append(neighbour)
            }
            for pixel in front {
                spread(from: pixel, to: pixel - 1, if: pixel % size.width > 0)
                spread(from: pixel, to: pixel + 1, if: pixel % size.width < size.width - 1)
                spread(from: pixel, to: pixel - size.width, if: pixel >= size.width)
                spread(from: pixel, to: pixel + size.width, if: pixel + size.width < size.area)
            }
            front = reached
        }
        return numbers
    }
}
