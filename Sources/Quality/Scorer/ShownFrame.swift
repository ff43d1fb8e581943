import RostrumCamera

/// What one frame of a result shows, and how that stands against labels.
struct ShownFrame: Sendable {
    /// What every window sees, and what those that are no band do.
    let views: [FractionRect]
    let pictures: [FractionRect]
    var layout: Layout
    let clip: Int
    let isUnsure: Bool
    let doubts: [(weight: Weight, amount: Double)]

    /// How much of a subject, and of a text, must be in one window.
    private static let seen: Double = 0.8
    private static let read: Double = 0.93
    /// The width over height from which a lone window is fitted, and from which a window is a band.
    private static let fittedShape: Double = 0.81
    private static let bandShape: Double = 3.2

    init(
        views: [FractionRect], sourceShape: Double, clip: Int = 0, isUnsure: Bool = false,
        doubts: [(weight: Weight, amount: Double)] = []
    ) {
        func shape(_ view: FractionRect) -> Double { view.width * sourceShape / view.height }
        let narrow = views.filter { shape($0) < Self.bandShape }
        (self.views, pictures) = (views, narrow.isEmpty ? views : narrow)
        layout = pictures.count > 1 ? .split : shape(pictures[0]) > Self.fittedShape ? .fit : .crop
        (self.clip, self.isUnsure, self.doubts) = (clip, isUnsure, doubts)
    }

    func shows(_ box: FractionRect) -> Bool { share(of: box) >= Self.seen }

    /// The names of what an editor would fix.
    func faults(against moment: Labels.Moment) -> [String] {
        let faces = moment.faces.map(\.rect)
        let found: KeyValuePairs<String, Bool> = [
            "missed": !moment.show.isEmpty && !moment.show.contains { $0.allSatisfy { shows($0.rect) } },
            "sliced": faces.contains { share(of: $0) > 1 - Self.seen && !shows($0) },
            "doubled": faces.contains { face in pictures.count { face.share(inside: $0) > 1 - Self.seen } > 1 },
            "unread": moment.read.contains { text in !views.contains { text.rect.share(inside: $0) >= Self.read } },
            "shrunk": layout != .crop && !moment.layouts.contains(layout.description),
        ]
        return found.filter(\.value).map(\.key)
    }

    /// The share of a subject's box in the window, of the most that the window could hold.
    func kept(of box: FractionRect) -> Double {
        min(1, box.intersection(views[0]).area / max(1e-9, min(box.width, views[0].width) * box.height))
    }

    private func share(of box: FractionRect) -> Double { pictures.map(box.share).max() ?? 0 }
}
