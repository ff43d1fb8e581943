import Foundation
import RostrumMedia

/// A way to point at something in a photo. More may be added.
public struct PhotoTarget: Hashable, Sendable {
    enum Choice: Hashable {
        case point(FractionPoint)
        case face(Int)
        case words(String)
    }

    let choice: Choice

    /// A place, in fractions from the top left.
    public static func point(_ point: FractionPoint) -> PhotoTarget { PhotoTarget(choice: .point(point)) }

    /// The face with this number, as `detect` numbers faces when it is asked for nothing else: from 0, most
    /// confident first.
    public static func face(_ number: Int) -> PhotoTarget { PhotoTarget(choice: .face(number)) }

    /// What fits these English words best, such as `the red car`. Any but `person`, `cat` and `dog` need
    /// ``Studio/Model/phrases``, which is fetched on first use.
    public static func words(_ words: String) -> PhotoTarget { PhotoTarget(choice: .words(words)) }
}

extension Studio {
    /// Where each target is in a photo. A point's box has no size.
    func boxes(of targets: [PhotoTarget], in url: URL, job: Job) throws -> [FractionRect] {
        var found: [Face]?
        let names: [String] = targets.compactMap { if case .words(let name) = $0.choice { name } else { nil } }
        let search = try NameSearch(for: names, studio: self, job: job)
        let places = try search?.bestPlaces(in: Photo(.file(url), limits: job.limits), called: "'\(url.displayPath)'")
        var named = (places ?? [])[...]
        return try targets.map { target in
            switch target.choice {
            case .words(let name):
                if let box = named.removeFirst() { return box }
                throw RostrumError(
                    .noSubject, file: url,
                    "'\(url.displayPath)' shows nothing like '\(name.excerpt)'; give other words, or a point.")
            case .point(let point):
                return FractionRect(x: point.x, y: point.y, width: 0, height: 0)
            case .face(let number):
                let faces = try found ?? faces(in: Photo(.file(url), limits: job.limits), landmarks: false, job: job)
                found = faces
                if faces.indices.contains(number) { return faces[number].box }
                let remedy = faces.isEmpty ? "a point" : "a number from 0 to \(faces.count - 1), or a point"
                throw RostrumError(
                    .invalidOption, file: url, "'\(url.displayPath)' has no face \(number); give \(remedy).")
            }
        }
    }
}
