import Foundation
import RostrumCamera

/// A video that exists only as numbers: boxes that move, and the looks that an engine would give of them.
struct ImaginedVideo {
    var size = PixelSize(width: 1920, height: 1080)
    var rate = FrameRate(30)
    var seconds: Double
    var cuts: [Int] = []
    var subjects: (Double) -> [FractionRect]
    var faces: (Double) -> [FractionRect] = { _ in [] }
    /// Where viewers look, when that is not at the subjects.
    var watched: ((Double) -> [FractionRect])?

    static let tall = PixelSize(width: 1080, height: 1920)

    /// A standing figure a tenth of the picture wide.
    static func figure(at x: Double) -> FractionRect { FractionRect(midX: x, midY: 0.55, width: 0.1, height: 0.6) }

    static func face(at x: Double, y: Double = 0.3) -> FractionRect {
        FractionRect(midX: x, midY: y, width: 0.09, height: 0.2)
    }

    var source: Track.Source {
        Track.Source(
            id: "video", url: URL(fileURLWithPath: "/video.mp4"), size: size, frameRate: rate,
            frameCount: rate.frames(seconds))
    }

    var sightings: [Sighting] {
        let step = max(1, rate.frames(1.0 / 3))
        let frames = Set(stride(from: 0, to: source.frameCount, by: step)).union(cuts + [source.frameCount - 1])
        return frames.sorted().map(rate.seconds).map { Sighting(time: $0, look: look(at: $0)) }
    }

    var footage: Footage { Footage(source: source, frames: 0..<source.frameCount, cuts: cuts, sightings: sightings) }

    func track(size: PixelSize = tall, _ change: (inout CameraOperator) -> Void = { _ in }) throws -> Track {
        var camera = CameraOperator()
        change(&camera)
        let track = try camera.track(of: source, sightings: sightings, cuts: cuts, size: size)
        try track.validate(limits: Limits())
        return track
    }

    private func look(at time: Double) -> Look {
        Look(
            attention: Self.map(of: (watched ?? subjects)(time), elsewhere: 0.002),
            objectness: Self.map(of: subjects(time), elsewhere: 0),
            faces: faces(time).map { Face(box: $0, confidence: 0.9) })
    }

    private static func map(of boxes: [FractionRect], elsewhere: Float) -> HeatMap {
        var plane = Plane(size: HeatMap.size, repeating: elsewhere)
        for box in boxes.map({ $0.intersection(.whole) }) where box.area > 0 {
            for y in Int(box.y * 68)..<Int(box.maxY * 68) {
                for x in Int((box.x * 68).rounded())..<Int((box.maxX * 68).rounded()) {
                    plane[x, y] = 1
                }
            }
        }
        return HeatMap(plane)
    }
}

extension Track {
    /// Each frame's time, and what its windows show in fractions of the first source.
    var views: [(time: Double, windows: [FractionRect])] {
        Timeline(self).map { ($0.time, $0.layers[0].rects.map { $0.inFractions(of: sources[0].size) }) }
    }

    /// How far the first window ranges across the picture during `span`.
    func travel(during span: Range<Double> = .allTime) -> Double {
        let lefts = views.filter { span.contains($0.time) }.map(\.windows[0].x)
        return (lefts.max() ?? 0) - (lefts.min() ?? 0)
    }

    /// The least share of a moving box that a window shows in any frame of `span`.
    func leastShown(during span: Range<Double> = .allTime, of box: (Double) -> FractionRect) -> Double {
        views.filter { span.contains($0.time) }.map { view in
            view.windows.map { box(view.time).share(inside: $0) }.max() ?? 0
        }.min() ?? 0
    }
}
