/// Finds the lines of a picture at several scales, and has Tesseract read each.
package struct TextReader: Sendable {
    /// A line that was found, and what was made of it.
    struct Attempt {
        let found: TextLine
        var reading: RecognisedText?
        /// Whether it is the best reading of its pixels.
        var isChosen = false
    }

    private let languages: [String]

    /// The pixels in the pictures in which lines are looked for. The finder sees those from 7 to 64 pixels high.
    private static let areas: [Double] = [320 * 180, 640 * 360, 1280 * 720]
    /// A photo is worth one more, if it has the detail.
    private static let finestArea: Double = 2560 * 1440
    private static let mostLines = 200
    /// Under this many pixels, a line is seen only roughly.
    private static let roughHeight: Double = 15

    /// - Throws: ``RostrumError`` unless Tesseract has every one of `languages`.
    package init(languages: [String]) throws {
        self.languages = languages.isEmpty ? ["eng"] : languages
        try Tesseract.lend(languages: self.languages) { _ in }
    }

    package static var installedLanguages: [String] { Tesseract.installedLanguages }

    /// The lines of a photo that `isWanted` picks by their boxes, in reading order.
    package func lines(on canvas: Canvas, job: Job, where isWanted: (FractionRect) -> Bool) throws -> [RecognisedText] {
        let found = try Self.find(on: canvas, finely: true).filter { isWanted($0.box) }
        let attempts = try read(found, on: canvas, after: [], job: job)
        return Array(attempts.filter(\.isChosen).compactMap(\.reading).rows.joined())
    }

    /// The lines that each scale shows, in the order in which to try them. Most are there more than once.
    static func find(on canvas: Canvas, finely: Bool) throws -> [TextLine] {
        let area = Double(canvas.size.area)
        var scales = areas.map { min(2.5, ($0 / area).squareRoot()) }
        if scales[0] > 1.3 { scales.insert(1, at: 0) }
        if finely { scales.append(min(1, (finestArea / area).squareRoot())) }
        var (lines, rough, done): ([TextLine], [TextLine], PixelSize) = ([], [], PixelSize(width: 0, height: 0))
        for size in scales.map({ canvas.size.scaled(by: $0).fitting(longSide: 8192) }) {
            guard min(size.width, size.height) > 8, 2 * size.area > 3 * done.area else { continue }
            // A small line's box is loose and may take in its neighbour, so a finer scale's goes first.
            let firstRough = lines.partition { $0.box.inPixels(of: done).height < roughHeight }
            rough += lines[firstRough...]
            lines.removeSubrange(firstRough...)
            lines += try TextFinder.shared.get().lines(in: canvas.picture(size, .whole).luma, most: mostLines)
            done = size
        }
        return [lines, rough].flatMap { $0.sorted { $0.box.width > $1.box.width } }
    }

    /// `earlier` in their places, and then an attempt at each of `found` that could add to them.
    func read(_ found: [TextLine], on canvas: Canvas, after earlier: [Attempt], job: Job) throws -> [Attempt] {
        var attempts = earlier
        for line in found {
            let box = line.box
            let letter = box.height / canvas.size.aspect
            let isTried = attempts.contains {
                $0.found.box.overlap(with: box) > 0.85 && abs($0.found.box.width - box.width) < letter
            }
            let rivals = attempts.indices.filter { attempts[$0].isChosen && attempts[$0].found.box.competes(with: box) }
            let held = rivals.compactMap { attempts[$0].reading }
            let isRead = held.contains {
                $0.confidence >= RecognisedText.sure && $0.box.x < box.x + letter && $0.box.maxX > box.maxX - letter
            }
            if isTried || isRead { continue }
            try job.checkpoint()
            var attempt = Attempt(found: line, reading: try read(box, on: canvas))
            // A whole line is better than its parts, even if they are a little surer.
            attempt.isChosen = attempt.reading?.merit ?? 0 > (held.count > 1 ? 0.9 : 1) * held.map(\.merit).sum
            if attempt.isChosen { for index in rivals { attempts[index].isChosen = false } }
            attempts.append(attempt)
        }
        return attempts
    }

    /// The best reading of one line, or `nil` when it seems to be no writing.
    func read(_ box: FractionRect, on canvas: Canvas) throws -> RecognisedText? {
        guard let crop = try LineCrop(box, on: canvas) else { return nil }
        return try Tesseract.lend(languages: languages) { tesseract in
            var best: RecognisedText?
            for cleaning in LineCrop.Cleaning.allCases where best?.confidence ?? 0 < RecognisedText.sure {
                let (grey, size) = crop.cleaned(cleaning)
                let (text, confidence) = tesseract.read(grey, size: size)
                let reading = RecognisedText(text: text, box: box, confidence: confidence)
                // Any pattern looks like a letter or two, or like a string of marks.
                let isWriting = confidence >= RecognisedText.sure || 2 * reading.letters.count > text.count
                if isWriting, confidence >= 0.5, reading.merit > best?.merit ?? 1.5 { best = reading }
            }
            return best
        }
    }
}

extension FractionRect {
    /// Whether two lines' boxes are on the same letters.
    package func competes(with other: FractionRect) -> Bool { intersection(other).area > 0.4 * min(area, other.area) }
}
