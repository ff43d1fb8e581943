import Foundation

/// Who and what is in one photo, as a crop or a move over it is planned from.
package struct PhotoScene: Sendable {
    /// A head that a move should show, and hold whole or leave out at either end.
    struct Head {
        let face: Face
        /// From 0 to 1, how plainly a viewer would miss it.
        let prominence: Double

        /// With a rim to spare, since a slide is looked at for longer than a frame of video.
        var rimmed: FractionRect { face.head.scaled(by: 1.1).intersection(.whole) }
    }

    package let size: PixelSize
    package let analysis: ShotAnalysis
    /// Finer than the maps of a video.
    let attention: SummedMap
    /// The most prominent first.
    let heads: [Head]
    /// Where the head is likely to be of each animal, and of each person whose face is not seen: the most watched part.
    let likelyHeads: [(box: FractionRect, prominence: Double)]
    /// Whether the eye has anywhere in particular to go.
    let hasSubject: Bool
    /// Whether it is a card, a screenshot, a document or a drawing.
    let isGraphic: Bool

    private static let mostHeads: Int = 60
    /// The prominence from which a head is of someone whom the photo is of.
    private static let mainProminence: Double = 0.3
    /// The prominence of a head that is only guessed at, when it has all of the attention.
    private static let guessedProminence: Double = 0.25
    /// With nothing else to go by, there is a subject when the most watched fifth has this much of the attention.
    private static let concentration: Double = 0.75

    /// - Parameter sighting: The look with what else was measured, if anything was.
    package init(look: Look, sighting: Sighting? = nil, size: PixelSize) {
        self.size = size
        analysis = ShotAnalysis(photo: sighting ?? Sighting(time: 0, look: look), size: size)
        isGraphic = sighting.map(Graphic.isGraphic) ?? false
        let cells = look.attention.values.map(Double.init)
        attention = SummedMap(cells, side: look.attention.width)
        let states = analysis.subjects(at: 0).map(\.state)
        let faces = states.compactMap(\.face).filter { $0.box.intersection(.whole).area > 0 }
        let tallest = faces.map(\.box.height).max() ?? 1
        let all = faces.map {
            Head(face: $0, prominence: $0.confidence * Judge.prominence(of: $0.box, beside: tallest).squareRoot())
        }
        heads = Array(all.sorted { $0.prominence > $1.prominence }.prefix(Self.mostHeads))
        likelyHeads = states.filter { $0.face == nil && [.person, .cat, .dog, .animal].contains($0.kind) }.map {
            (
                look.attention.peak(in: $0.box).scaled(by: 1.2).intersection(.whole),
                Self.guessedProminence * $0.measures.attention.ramp(from: 0, to: 0.5)
            )
        }
        hasSubject =
            states.contains { ![.text, .panel].contains($0.kind) }
            || cells.sorted().suffix(cells.count / 5).sum > Self.concentration * cells.sum
    }

    /// The people whom the photo is of.
    var mainHeads: [Head] { heads.filter { $0.prominence >= Self.mainProminence } }

    var isPanorama: Bool { !(0.45...2.2).contains(size.aspect) }

    /// The time that it deserves, from 1 to 3 times a plain photo's: more for each doubling of its people, of the
    /// words to be read, and of a panorama's length.
    package var sights: Double {
        let people = log2(Double(max(1, mainHeads.count))) / 4
        let lines = analysis.subjects(at: 0).map(\.state).filter { $0.role?.mustBeRead == true }
        let words = log2(1 + lines.map(\.box.width).sum) / 3
        let length = isPanorama ? abs(log2(size.aspect)) / 2 : 0
        return min(3, 1 + people + words + length)
    }
}

extension HeatMap {
    /// The hottest place in `box`, out to where it is half as hot.
    fileprivate func peak(in box: FractionRect) -> FractionRect {
        func cell(_ x: Int, _ y: Int) -> FractionRect {
            PixelRect(x: Double(x), y: Double(y), width: 1, height: 1).inFractions(of: plane.size)
        }
        let inside = values.indices.filter { cell($0 % width, $0 / width).intersection(box).area > 0 }
        guard let top = inside.max(by: { values[$0] < values[$1] }) else { return box }
        let (x, y, half) = (top % width, top / width, values[top] / 2)
        let left = (0...x).reversed().prefix { plane[$0, y] >= half }.last ?? x
        let right = (x..<width).prefix { plane[$0, y] >= half }.last ?? x
        let upper = (0...y).reversed().prefix { plane[x, $0] >= half }.last ?? y
        let lower = (y..<height).prefix { plane[x, $0] >= half }.last ?? y
        return cell(left, upper).union(cell(right, lower)).intersection(box)
    }
}

extension Judge {
    /// Judges windows on a photo that are shown at `place`. A box that the user has chosen has all the importance.
    init(photo: PhotoScene, place: PixelRect, chosen: FractionRect? = nil) {
        let path = chosen.map { BoxPath(points: [BoxPath.Point(time: 0, box: $0)], span: photo.analysis.shot.span) }
        let section = Section(
            analysis: photo.analysis, span: photo.analysis.shot.span,
            geometry: SceneGeometry(sourceSize: photo.size, picture: photo.size.bounds, output: place), layout: .crop,
            followed: path, weights: .standard)
        self.init(moment: Moment(at: 0, in: section), in: section)
    }

    /// Charges one window on a photo, with each amount already multiplied by its party's importance.
    func charge(view: FractionRect, to charge: (Weight, Double) -> Void) {
        let framing = Framing(kind: .crop, panes: [Framing.Pane(place: geometry.place, view: view, bounds: .whole)])
        self.charge(framing, best: .zero) { charge($1, importance(of: $0) * $2) }
    }
}
