/// The framing of a take that is under way when a search begins. Its windows may move, but not change their sizes.
struct HeldFraming {
    private(set) var framing: Framing
    /// When the take began.
    let since: Double

    init(_ framing: Framing, since: Double) {
        (self.framing, self.since) = (framing, since)
        // Every crop on a geometry has one size anyway.
        self.framing.isHeld = framing.kind != .crop
    }

    /// The same take, with its windows on `views`.
    func showing(_ views: [FractionRect]) -> HeldFraming {
        var moved = self
        for (index, view) in views.enumerated() { moved.framing.panes[index].view = view }
        return moved
    }

    /// Where the take could be without a cut, beyond what is `offered` already: as it is, or aimed as one of those is.
    func variants(among offered: [Framing]) -> [Framing] {
        guard framing.isHeld else { return [] }
        return [framing]
            + offered.filter { $0.kind == framing.kind }.map { other in
                var variant = framing
                variant.panes = zip(framing.panes, other.panes).map {
                    $0.centred(on: FractionPoint(x: $1.view.midX, y: $1.view.midY))
                }
                return variant
            }
    }
}
