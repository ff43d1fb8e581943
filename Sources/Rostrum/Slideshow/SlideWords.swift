import Foundation
import RostrumExport

/// Puts a slideshow's title, its captions and the names of its stops into its track, off faces and off each other.
struct SlideWords {
    /// What one slide has to say.
    struct Entry {
        /// Its places among the track's clips.
        let clips: Range<Int>
        let caption: String?
        let names: [Name]
    }

    /// Words for a place in a photo, and the seconds of its clip in which the camera is there.
    struct Name {
        let text: String
        let box: FractionRect
        let span: Range<Double>
    }

    typealias Subjects = (Track.Source, Double) -> [Subject.State]

    private enum Look: String, CaseIterable {
        case title, caption, name

        /// The font's em, as a share of the output's shorter side.
        var size: Double { self == .title ? 0.11 : 0.05 }
    }

    /// How far down the output a title is best placed.
    private static let titleHeight: Double = 0.45
    /// The share of its size to which a title shrinks where there is no other way to keep off a face.
    private static let smallTitle: Double = 0.65
    /// A title stays for as long as it takes to read, at some letters a second, within these seconds.
    private static let reading: (rate: Double, seconds: ClosedRange<Double>) = (12, 3.5...10)
    /// It ends with the first slide instead, if that leaves it this share of its time.
    private static let hurry: Double = 0.6
    /// A name that would be seen for less than this many seconds comes early.
    private static let briefestName: Double = 1.5
    /// How far a name lies beneath its face, in the face's heights, or beneath its point, in the output's.
    private static let nameDrop: (face: Double, point: Double) = (0.25, 0.15)
    /// A title or a name with more lines than this is drawn smaller.
    private static let mostLines: Int = 3
    /// The ems of room to either side of it, since widths are only estimated.
    private static let padding: Double = 0.5

    private var track: Track
    private let placements: [Timeline.Placement]
    private let title: String?
    private let entries: [Entry]

    init(of track: Track, title: String?, entries: [Entry]) {
        (self.track, placements, self.title) = (track, Timeline(track).placements, Self.tidied(title))
        self.entries = entries.map { entry in
            let names = entry.names.compactMap { name in
                Self.tidied(name.text).map { Name(text: $0, box: name.box, span: name.span) }
            }
            return Entry(clips: entry.clips, caption: Self.tidied(entry.caption), names: names)
        }.filter { $0.caption != nil || !$0.names.isEmpty }
    }

    /// The clips that have words over them, and whose subjects must be known.
    var lettered: [Timeline.Placement] {
        let opening = title.map { span(ofTitle: $0).upperBound } ?? 0
        return placements.prefix { $0.start < opening } + entries.flatMap { placements[$0.clips] }
    }

    /// The track with its words.
    func track(subjects: @escaping Subjects) -> Track {
        guard title != nil || !entries.isEmpty else { return track }
        var words = self
        words.letter(subjects: subjects)
        return words.track
    }

    private mutating func letter(subjects: @escaping Subjects) {
        let placer = CaptionPlacer(track)
        let places = placer.places(subjects: subjects)
        // What is shown so far, by the film's clock.
        var shown: [(span: Range<Double>, place: PixelRect)] = []
        func place(_ homes: [PixelRect], _ look: Look, during span: Range<Double>) -> PixelRect {
            let taken = shown.filter { $0.span.overlaps(span) }.map(\.place)
            let place = placer.place(
                near: homes, isName: look == .name, during: span, avoiding: taken, subjects: subjects)
            shown.append((span, place))
            return place
        }
        for entry in entries {
            let (first, seen) = (placements[entry.clips.lowerBound], span(of: entry.clips))
            let (source, shift) = (ownSource(for: entry.clips), first.sourceSpan.lowerBound - first.start)
            func add(_ text: String, _ look: Look, during span: Range<Double>, place: PixelRect?) {
                self.add(
                    text, look, span: span.lowerBound + shift..<span.upperBound + shift, source: source, place: place)
            }
            if let caption = entry.caption {
                for index in entry.clips { track.clips[index].captionPlace = places[index] }
                shown += entry.clips.map { (seen, places[$0]) }
                add(caption, .caption, during: seen, place: nil)
            }
            for (text, span, homes) in names(of: entry, within: seen, widest: placer.widestText) {
                add(text, .name, during: span, place: place(homes, .name, during: span))
            }
        }
        if let title {
            let (span, frame) = (span(ofTitle: title), track.size.bounds)
            let shapes = shapes(of: title, .title, widest: placer.widestText)
            let homes = (shapes + shapes.map { $0.scaled(by: Self.smallTitle) }).map {
                PixelRect(midX: frame.midX, midY: Self.titleHeight * frame.height, width: $0.width, height: $0.height)
            }
            add(title, .title, span: span, source: nil, place: place(homes, .title, during: span))
        }
    }

    private static func tidied(_ text: String?) -> String? {
        let lines = (text ?? "").split(whereSeparator: \.isNewline).map { $0.trimmingCharacters(in: .whitespaces) }
        return lines.allSatisfy(\.isEmpty) ? nil : lines.filter { !$0.isEmpty }.joined(separator: "\n")
    }

    /// The seconds of the film in which a slide has words. Fades do not dim them, so they keep out of the darker half.
    private func span(of clips: Range<Int>) -> Range<Double> {
        let (first, last) = (placements[clips.lowerBound], placements[clips.upperBound - 1])
        let start = first.start + max(first.clip.dissolve, first.clip.fadeIn) / 2
        let end = clips.upperBound < placements.count ? placements[clips.upperBound].start : .infinity
        let least = start + (track.frameRate?.seconds(1) ?? 0)
        return start..<max(least, min(end, last.start + last.duration - last.clip.fadeOut / 2))
    }

    private func span(ofTitle title: String) -> Range<Double> {
        let (first, film) = (span(of: 0..<1), span(of: placements.indices))
        let wanted = (Double(title.count) / Self.reading.rate).clamped(to: Self.reading.seconds)
        let own = first.lowerBound..<first.lowerBound + wanted
        return own.clamped(to: first.duration >= Self.hurry * wanted ? first : film)
    }

    /// Each name with its seconds of the film, and its best place: beneath what it names.
    private func names(of entry: Entry, within seen: Range<Double>, widest: Double) -> [(
        String, Range<Double>, [PixelRect]
    )] {
        let placement = placements[entry.clips.lowerBound]
        let (window, size) = (placement.clip.windows[0], placement.source.size)
        var free = seen.lowerBound
        return entry.names.compactMap { name in
            let end = min(seen.upperBound, max(placement.start + name.span.upperBound, free + Self.briefestName))
            let start = max(free, min(placement.start + name.span.lowerBound, end - Self.briefestName))
            guard end > start + 1e-3 else { return nil }
            free = end
            let view = window.rect(at: (start + end) / 2 - placement.start, in: size)
            let (target, scale) = (name.box.inPixels(of: size), window.place.width / view.width)
            let drop: Double =
                target.height > 0
                ? Self.nameDrop.face * target.height * scale : Self.nameDrop.point * Double(track.size.height)
            let x: Double = window.place.x + (target.midX - view.x) * scale
            let y: Double = window.place.y + (target.maxY - view.y) * scale + drop
            let homes = shapes(of: name.text, .name, widest: widest).map {
                PixelRect(x: x - $0.width / 2, y: y, width: $0.width, height: $0.height)
            }
            return (name.text, start..<end, homes)
        }
    }

    private func em(of look: Look) -> Double { max(1, look.size * Double(min(track.size.width, track.size.height))) }

    /// Rectangles that hold the words: in as few lines as they can be, and then in shorter ones, to lie beside a face.
    private func shapes(of text: String, _ look: Look, widest: Double) -> [PixelRect] {
        let em = em(of: look)
        let phrase = Phrase(text, width: widest / em)
        var shapes: [PixelRect] = []
        for share in [1, 0.7, 0.5, 0.35] {
            let lines = phrase.lines(of: phrase.pieces.indices, width: share * widest / em)
            let width: Double = min(widest, em * ((lines.map(phrase.width).max() ?? 0) + 2 * Self.padding))
            let height: Double = em * Track.TextStyle.linePitch * Double(lines.count.clamped(to: 1...Self.mostLines))
            guard shapes.last.map({ width < $0.width && lines.count <= Self.mostLines }) ?? true else { continue }
            shapes.append(PixelRect(x: 0, y: 0, width: width, height: height))
        }
        return shapes
    }

    /// The `id` of a source that only these clips show. Words go with a source, so that they follow their slide.
    private mutating func ownSource(for clips: Range<Int>) -> String {
        var source = placements[clips.lowerBound].source
        guard track.clips.count(where: { $0.source == source.id }) > clips.count else { return source.id }
        source.id += ", shot \(clips.lowerBound + 1)"
        track.sources.append(source)
        for index in clips { track.clips[index].source = source.id }
        return source.id
    }

    private mutating func add(_ words: String, _ look: Look, span: Range<Double>, source: String?, place: PixelRect?) {
        var text = Track.Text(words, span: span, source: source, place: place)
        text.style = look.rawValue
        track.texts.append(text)
        guard !track.textStyles.contains(where: { $0.id == look.rawValue }) else { return }
        var style = Track.TextStyle(id: look.rawValue)
        style.size = em(of: look)
        track.textStyles.append(style)
    }
}
