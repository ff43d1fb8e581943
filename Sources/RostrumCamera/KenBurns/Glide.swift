import Foundation

/// A straight move between two windows of one shape. Whatever both hold is whole in every frame between.
struct Glide: Hashable, Sendable {
    var from: PixelRect
    var to: PixelRect

    var reversed: Glide { Glide(from: to, to: from) }

    /// Above 1 for a push in, and below for a pull out.
    var zoom: Double { from.width / to.width }

    var isZoom: Bool { abs(zoom - 1) > 1e-3 }

    /// The farthest that an edge goes, in widths of the window.
    var travel: Double {
        let across: Double = max(abs(to.x - from.x), abs(to.maxX - from.maxX))
        let down: Double = max(abs(to.y - from.y), abs(to.maxY - from.maxY))
        return 2 * max(across, down) / (from.width + to.width)
    }

    /// What a viewer would call it.
    var kind: SlideMove {
        if isZoom { return zoom > 1 ? .pushIn : .pullOut }
        let (across, down) = (to.x - from.x, to.y - from.y)
        if max(abs(across), abs(down)) < 1e-6 { return .hold }
        return abs(across) >= abs(down) ? (across > 0 ? .panRight : .panLeft) : (down > 0 ? .panDown : .panUp)
    }

    /// The share of the move during which `rect` is whole.
    func share(holding rect: PixelRect) -> Double {
        var (first, last) = (0.0, 1.0)
        func keep(_ marginAtStart: Double, _ marginAtEnd: Double) {
            let (start, end) = (marginAtStart + 1e-3, marginAtEnd + 1e-3)
            if start < 0 { first = max(first, end < 0 ? 1 : start / (start - end)) }
            if end < 0 { last = min(last, start < 0 ? 0 : start / (start - end)) }
        }
        keep(rect.x - from.x, rect.x - to.x)
        keep(rect.y - from.y, rect.y - to.y)
        keep(from.maxX - rect.maxX, to.maxX - rect.maxX)
        keep(from.maxY - rect.maxY, to.maxY - rect.maxY)
        return max(0, last - first)
    }
}
