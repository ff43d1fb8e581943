/// Shows on a photo or a frame who and what is in it.
package enum SubjectPainter {
    /// A box with its number, and a face's landmarks.
    package struct Mark: Sendable {
        let number: Int
        let box: FractionRect
        let points: [FractionPoint]

        package init(number: Int, box: FractionRect, landmarks: FaceLandmarks? = nil) {
            (self.number, self.box) = (number, box)
            points = FaceLandmarks.Region.allCases.flatMap { landmarks?[$0] ?? [] }.map {
                FractionPoint(x: $0.x, y: $0.y)
            }
        }
    }

    /// Draws each box in the colour of its number, with that number in its corner.
    package static func draw(_ marks: [Mark], on picture: inout Picture) {
        SaliencyPainter.draw(marks.map { SalientObject(box: $0.box, confidence: 1, id: $0.number) }, on: &picture)
        let size = picture.size
        let dot = max(2, (Double(size.area).squareRoot() / 250).rounded())
        for mark in marks.reversed() {
            let (colour, text, box) = (Colour.marker(mark.number), String(mark.number), mark.box.inPixels(of: size))
            for point in mark.points {
                let place = FractionRect(x: point.x, y: point.y, width: 0, height: 0).inPixels(of: size)
                picture.fill(place.padded(by: max(0.5, box.height / 150)), with: colour)
            }
            let tag = PixelRect(x: box.x, y: box.y, width: dot * Double(6 * text.count + 1), height: 9 * dot)
                .moved(inside: size.bounds)
            picture.fill(tag, with: colour)
            DotMatrixText.write(text, x: tag.x + dot, y: tag.y + dot, dot: dot, in: .black, on: &picture)
        }
    }
}
