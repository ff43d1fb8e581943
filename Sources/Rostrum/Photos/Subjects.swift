import RostrumExport
import RostrumMedia

/// The subjects of a photo, or its people, pixel by pixel. They are numbered from 1, largest first.
public struct Subjects: Sendable {
    /// Some of a photo's subjects.
    public struct Selection: Hashable, Sendable {
        fileprivate enum Choice: Hashable {
            case all
            case numbers(Set<Int>)
            case point(FractionPoint)
        }

        fileprivate let choice: Choice

        /// Every subject.
        public static let all: Selection = Selection(choice: .all)

        /// The subjects with these numbers.
        public static func numbers(_ numbers: Set<Int>) -> Selection { Selection(choice: .numbers(numbers)) }

        /// The subject at a point.
        public static func at(_ point: FractionPoint) -> Selection { Selection(choice: .point(point)) }
    }

    let input: PhotoInput
    let photo: Photo
    let found: SubjectMask
    let arePeople: Bool

    /// The size of the upright photo, and so of the mask and the instance map.
    public var size: PixelSize { found.size }
    /// How much of each pixel is subject, from 0 to 255, row by row from the top left.
    public var mask: [UInt8] { found.alpha }
    /// The number of the subject that each pixel belongs to, or 0 for the background, row by row from the top left.
    public var instanceMap: [UInt8] { found.instances }
    /// The bounds of subject 1, 2 and so on. It is empty when the photo has no subject.
    public var bounds: [FractionRect] { found.bounds }

    /// The number of the subject at a point, or `nil` on the background or outside the photo.
    public func subject(at point: FractionPoint) -> Int? {
        guard FractionRect.whole.contains(point) else { return nil }
        let x = min(size.width - 1, Int(point.x * Double(size.width)))
        let y = min(size.height - 1, Int(point.y * Double(size.height)))
        let number = Int(found.instances[y * size.width + x])
        return number > 0 ? number : nil
    }

    /// The mask of some of the subjects alone, like ``mask``.
    ///
    /// - Throws: ``RostrumError`` when there is no subject with one of the numbers, or at the point.
    public func mask(of selection: Selection) throws -> [UInt8] { keeping(try numbers(in: selection), of: found.alpha) }

    func numbers(in selection: Selection) throws -> Set<Int> {
        let all = Set(bounds.indices.map { $0 + 1 })
        switch selection.choice {
        case .all: return all
        case .numbers(let numbers):
            guard let missing = numbers.subtracting(all).min() else { return numbers }
            throw absence("subject \(missing)", remedy: "choose a number from 1 to \(all.count)")
        case .point(let point):
            if let number = subject(at: point) { return [number] }
            throw absence(
                "subject at \(point.x.shown),\(point.y.shown)", remedy: "point at one, in fractions from 0 to 1")
        }
    }

    /// `levels`, with 0 for each pixel of any other subject.
    func keeping(_ numbers: Set<Int>, of levels: [UInt8]) -> [UInt8] {
        guard numbers.count < bounds.count else { return levels }
        let isKept = (0...255).map(numbers.contains)
        return zip(levels, found.instances).map { isKept[Int($1)] ? $0 : 0 }
    }

    /// The error for a subject that is not there.
    func absence(_ what: String, remedy: String) -> RostrumError {
        let none =
            arePeople
            ? "There is nobody in \(input.name); choose a photo that shows a person."
            : "There is no subject in \(input.name); choose a photo in which something stands out from its background."
        let sentence = bounds.isEmpty ? none : "There is no \(what) in \(input.name); \(remedy)."
        return RostrumError(.noSubject, file: input.url, sentence)
    }
}
