extension Saliency {
    /// Takes one kind of heat map from a look, and draws the boxes round its salient parts.
    ///
    /// - Parameter revision: That of the engine that made the look.
    public init(look: Look, kind: Kind, revision: Int) {
        self.init(kind, heatMap: kind == .attention ? look.attention : look.objectness, revision: revision)
    }

    package init(_ kind: Kind, heatMap: HeatMap, revision: Int) {
        self.init(
            heatMap: heatMap, salientObjects: kind == .attention ? [heatMap.focus] : heatMap.subjects,
            revision: revision)
    }

    /// The most boxes that objectness gives.
    package static let mostObjects: Int = 3
}

extension HeatMap {
    /// One box round the places that hold most of the attention. Its confidence is the share that it holds.
    fileprivate var focus: SalientObject {
        let (floor, peak) = (values.min() ?? 0, values.max() ?? 0)
        let blobs = peak - floor > 0.01 ? plane.blobs(above: floor + 0.25 * (peak - floor)) : []
        guard let main = blobs.first else {
            let middle = FractionRect.whole.scaled(by: 0.5)
            return SalientObject(box: middle, confidence: middle.area)
        }
        let box = blobs.filter { $0.mass >= 0.3 * main.mass }.reduce(main.box) { $0.union($1.box) }
        return SalientObject(box: box, confidence: share(in: box))
    }

    /// The separate parts of the foreground. A part is less sure the fainter it is, and the smaller beside the largest.
    fileprivate var subjects: [SalientObject] {
        // A part needs a core that is likely foreground, and then takes in its fainter limbs.
        let blobs = plane.blobs(above: 0.25).filter { blob in blob.cells.count { plane.values[$0] > 0.5 } >= 4 }
        guard let main = blobs.first else { return [] }
        let objects = blobs.filter { $0.mass >= 0.04 * main.mass }.map {
            SalientObject(box: $0.box, confidence: $0.level * ($0.mass / main.mass).squareRoot())
        }
        return Array(objects.sorted { $0.confidence > $1.confidence }.prefix(Saliency.mostObjects))
    }

    private func share(in box: FractionRect) -> Double {
        var (inside, total) = (0.0, 0.0)
        for y in 0..<height {
            for x in 0..<width {
                let centre = FractionPoint(x: (Double(x) + 0.5) / Double(width), y: (Double(y) + 0.5) / Double(height))
                total += Double(self[x, y])
                if box.contains(centre) { inside += Double(self[x, y]) }
            }
        }
        return inside / total
    }
}
