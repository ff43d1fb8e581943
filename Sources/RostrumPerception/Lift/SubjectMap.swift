/// Tells apart the subjects of a mask.
package struct SubjectMap {
    /// The pixels of each subject, largest first.
    package let parts: [[Int]]
    private let size: PixelSize

    /// A part smaller than this share of the largest is a stray speck.
    private static let speck = 0.02
    /// A part smaller than this share of the picture is never a subject.
    private static let dust = 0.0005
    /// How many pixels a subject's soft edge may reach past its outline.
    private static let fringe = 4

    /// Takes whatever hangs together for one subject.
    ///
    /// - Parameter mask: How likely each pixel is to be foreground.
    init(_ mask: Plane) { (parts, size) = (Self.blobs(in: mask).map(\.cells), mask.size) }

    /// Gives each pixel of the foreground to its owner, or else to the nearest one that it hangs together with. A part
    /// with no owner at all is a subject of its own.
    ///
    /// - Parameter owners: For each pixel, any number that stands for its owner, or 0.
    package init(_ mask: Plane, owners: [UInt8]) {
        var numbers = zip(mask.values, owners).map { $0 > 0.5 ? $1 : 0 }
        Self.spread(&numbers, in: mask.size, steps: .max) { mask.values[$0] > 0.5 }
        var owned = [[Int]](repeating: [], count: Int(UInt8.max))
        for pixel in numbers.indices where numbers[pixel] > 0 { owned[Int(numbers[pixel]) - 1].append(pixel) }
        let unowned = Self.blobs(in: mask).map(\.cells).filter { $0.allSatisfy { numbers[$0] == 0 } }
        let all = (owned + unowned).filter { Double($0.count) >= Self.dust * Double(mask.size.area) }
        (parts, size) = (Array(all.sorted { $0.count > $1.count }.prefix(Int(UInt8.max))), mask.size)
    }

    /// The parts of a mask that hang together and are no mere specks, largest first.
    static func blobs(in mask: Plane) -> [Blob] {
        let blobs = mask.blobs(above: 0.5)
        let least = max(speck * (blobs.first?.mass ?? 0), dust * Double(mask.size.area))
        return Array(blobs.filter { $0.mass >= least }.prefix(Int(UInt8.max)))
    }

    /// For each pixel, the subject that it is in or near, counted from 1, or 0.
    var numbers: [UInt8] {
        var numbers = [UInt8](repeating: 0, count: size.area)
        for (index, part) in parts.enumerated() {
            for pixel in part { numbers[pixel] = UInt8(index + 1) }
        }
        Self.spread(&numbers, in: size, steps: Self.fringe) { _ in true }
        return numbers
    }

    /// Lets each number grow, a pixel at each step, into the open pixels that have none.
    private static func spread(_ numbers: inout [UInt8], in size: PixelSize, steps: Int, isOpen: (Int) -> Bool) {
        var front = numbers.indices.filter { numbers[$0] > 0 }
        for _ in 0..<steps {
            var reached: [Int] = []
            func spread(from pixel: Int, to neighbour: Int, if isInside: Bool) {
                guard isInside, numbers[neighbour] == 0, isOpen(neighbour) else { return }
                numbers[neighbour] = numbers[pixel]
                reached.append(neighbour)
            }
            for pixel in front {
                spread(from: pixel, to: pixel - 1, if: pixel % size.width > 0)
                spread(from: pixel, to: pixel + 1, if: pixel % size.width < size.width - 1)
                spread(from: pixel, to: pixel - size.width, if: pixel >= size.width)
                spread(from: pixel, to: pixel + size.width, if: pixel + size.width < size.area)
            }
            if reached.isEmpty { return }
            front = reached
        }
    }
}
