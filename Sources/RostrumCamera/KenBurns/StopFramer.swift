import Foundation

/// Finds the window for each stop of a move.
struct StopFramer {
    let costs: MoveCosts
    let style: KenBurnsStyle

    /// How close the camera comes to a point, and the closest to a face, as multiples of the widest window.
    private static let zooms: (point: Double, face: Double) = (2, 6)
    /// The most that a photo is enlarged at a stop. As much zoom is allowed on any photo.
    private static let enlargement: Double = 1.5
    /// How many people a photo may have for them to be visited unasked, and the detail that it needs.
    private static let few: ClosedRange<Int> = 2...5
    private static let largePhoto: Double = 1.2
    /// A visit that comes less close than this is only a pan.
    private static let leastVisit: Double = 1.5
    /// A window is on someone new when it overlaps the last by less than this.
    private static let sameWindow: Double = 0.6

    private var size: PixelSize { costs.scene.size }
    /// The photo's pixels for each of the output's, in the widest window.
    private var detail: Double { costs.widest.width / costs.place.width }

    /// - Parameter zoom: How close to come, or `nil` to go by the size of what is there and by the photo's detail.
    func window(on box: FractionRect, zoom: Double?) -> PixelRect {
        let (widest, sharpest) = (costs.widest, Self.enlargement * max(1, detail))
        let target = box.inPixels(of: size)
        func window(zoom: Double, x: Double, y: Double) -> PixelRect {
            PixelRect(midX: x, midY: y, width: widest.width / zoom, height: widest.height / zoom)
                .moved(inside: size.bounds)
        }
        guard target.area > 0 else {
            return window(zoom: zoom ?? min(Self.zooms.point, sharpest), x: target.x, y: target.y)
        }
        let face = costs.scene.heads.map(\.face).first { $0.box.overlap(with: box) > 0.5 }
        let fitting = costs.weights[.stackedHead] * min(widest.width, widest.height) / target.height
        let usual = zoom ?? fitting.clamped(to: 1...min(Self.zooms.face, sharpest))
        // A little to one side, or closer or wider, may leave a neighbour's head whole or out.
        let (scales, steps) = (zoom == nil ? [1, 0.85, 1.15, 0.7] : [1], (-5...5).map { 0.05 * Double($0) })
        let tried = scales.flatMap { scale in
            let zoom = max(1, usual * scale)
            let aim = aim(at: box, isFace: face != nil, for: window(zoom: zoom, x: 0, y: 0))
            let ideal = window(zoom: zoom, x: aim.x, y: aim.y)
            return steps.flatMap { across in
                [0, -0.1, 0.1].map { down in
                    let moved = window(
                        zoom: zoom, x: ideal.midX + across * ideal.width, y: ideal.midY + down * ideal.height)
                    let stray = 4 * (across * across + down * down) + abs(log(scale))
                    let lost = 1 - target.scaled(by: 1.2).intersection(size.bounds).share(inside: moved)
                    let cost = costs.weights.sum(of: [
                        (.slicedAtEnd, costs.end(moved).sliced + lost.ramp(from: 0, to: 0.25)), (.travel, stray),
                        (.headUnseen, lost),
                    ])
                    return (window: moved, cost: cost)
                }
            }
        }
        return tried.min { $0.cost < $1.cost }?.window ?? widest
    }

    /// A window on each of a few people from left to right, if the photo has the detail and they stand apart.
    func people() -> [PixelRect] {
        let heads = costs.scene.mainHeads.map(\.face.box).sorted { $0.midX < $1.midX }
        guard Self.few.contains(heads.count), detail >= Self.largePhoto else { return [] }
        var windows: [PixelRect] = []
        for head in heads {
            let window = window(on: head, zoom: style.zoom)
            guard style.zoom != nil || costs.widest.width >= Self.leastVisit * window.width else { return [] }
            let isShown = windows.last.map {
                $0.overlap(with: window) > Self.sameWindow && head.inPixels(of: size).share(inside: $0) > 0.99
            }
            if isShown != true { windows.append(window) }
        }
        return windows.count > 1 ? windows : []
    }

    /// The middle of a window on `box`, in pixels. A face goes where it would in a stack, with its eyes on their line.
    private func aim(at box: FractionRect, isFace: Bool, for window: PixelRect) -> (x: Double, y: Double) {
        let still = FractionPoint(x: 0, y: 0)
        let figure = Figure(
            kind: .thing, body: box, face: isFace ? Face(box: box, confidence: 1) : nil, velocity: still, drift: still,
            attention: costs.scene.attention)
        let aim = figure.aim(for: window.inFractions(of: size), isAlone: false, weights: costs.weights)
        return (aim.x * Double(size.width), aim.y * Double(size.height))
    }
}
