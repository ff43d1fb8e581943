import Foundation
import RostrumMedia
import RostrumPerception

/// Looks for things by their names, with whichever models those need.
struct NameSearch: Sendable {
    let names: [Name]
    let engine: @Sendable () throws -> any SaliencyEngine
    let job: Job
    /// There is none when every name is that of a kind.
    let finder: PhraseFinder?
    private let queries: [PhraseFinder.Query?]

    /// Fetches the model for phrases, if one of the names needs it. With no names there is no search.
    init?(for texts: [String], studio: Studio, job: Job) throws {
        guard !texts.isEmpty else { return nil }
        names = try texts.map(Name.init)
        engine = { try studio.engine(job: job) }
        self.job = job
        let kinds = Set(names.compactMap(\.kind))
        if !kinds.isEmpty { _ = try studio.engine(for: DetectOptions(kinds: kinds), job: job) }
        let finder = names.contains { $0.kind == nil } ? try studio.weights.phraseFinder(job: job) : nil
        queries = try names.map { $0.kind == nil ? try finder?.query(for: $0.phrase) : nil }
        self.finder = finder
    }

    /// For each name, what the model finds in a picture. It finds nothing for a kind.
    func finds(in picture: (PixelSize) throws -> Picture) throws -> [[PhraseFind]] {
        let found = try finder.map { try $0.finds(of: queries.compactMap { $0 }, in: picture($0.inputSize)) } ?? []
        var rest = found[...]
        return queries.map { $0 == nil ? [] : rest.removeFirst() }
    }

    /// For each name, where it is in a photo. The best match comes first, or of a kind, the one that is looked at most.
    /// None has an id yet.
    func matches(in photo: Photo) throws -> [[NameMatch]] {
        let subjects = try names.contains { $0.kind != nil } ? Studio.subjects(in: photo, engine: engine()) : []
        try job.checkpoint()
        return try zip(names, finds { try photo.squeezed(to: $0, part: .whole) }).map { name, finds in
            let ofKind = subjects.filter { $0.kind == name.kind }.sorted {
                $0.measures.attention > $1.measures.attention
            }
            let good = finds.filter { $0.score >= Matching.leastShareOfShot * finds[0].score }
            let places =
                ofKind.map { ($0.box, $0.confidence) } + good.map { ($0.box, Matching.confidence(of: $0.score)) }
            return places.map { NameMatch(id: 0, name: name.text, box: $0, confidence: $1) }
        }
    }

    /// For each name, its best place in a photo, if it has one. The user is told of a weak match.
    ///
    /// - Parameter photoName: What a note calls the photo.
    func bestPlaces(in photo: Photo, called photoName: String) throws -> [FractionRect?] {
        try zip(names, matches(in: photo)).map { name, matches in
            if let best = matches.first, best.confidence < Detection.sureConfidence {
                job.note("'\(name.text.excerpt)' has only a weak match in \(photoName), so the result is worth a look.")
            }
            return matches.first?.box
        }
    }
}

extension Photo {
    /// A part of the photo as a model with an input of `size` should see it, whatever its shape.
    func squeezed(to size: PixelSize, part: FractionRect) throws -> Picture {
        let pixels = part.inPixels(of: info.size)
        // Twice the pixels needed, so that the decoder's coarse shrinking does not show.
        let scale = 2 * max(size.bounds.width / pixels.width, size.bounds.height / pixels.height)
        return try raster(atLeast: info.size.scaled(by: min(1, scale))).analysisPicture(size: size, region: part)
    }
}
