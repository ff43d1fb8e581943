import Foundation
import RostrumCamera

/// A video that exists only as numbers: boxes that move, and the looks that an engine would give of them.
package struct ImaginedVideo {
    package var size: PixelSize
    package var rate: FrameRate
    package var seconds: Double
    package var cuts: [Int]
    package var subjects: (Double) -> [FractionRect]
    package var faces: (Double) -> [FractionRect]
    /// Where viewers look, when that is not at the subjects.
    package var watched: ((Double) -> [FractionRect])?

    package var objects: (Double) -> [Detection]
    /// The places in `faces` of those who speak. With none, the video has no sound.
    package var speakers: ((Double) -> Set<Int>)?
    /// How far every head is turned, in radians.
    package var yaw: Double
    /// Text and panels, as if they had been told apart already.
    package var overlays: [Overlay]

    package struct Overlay {
        package var kind: Subject.Kind
        package var role: Subject.Role?
        package var box: FractionRect
        package var span: Range<Double>

        package init(
            kind: Subject.Kind = .text, role: Subject.Role? = nil, box: FractionRect,
            span: Range<Double> = 0..<Double.infinity
        ) {
            (self.kind, self.role, self.box, self.span) = (kind, role, box, span)
        }
    }

    package init(
        size: PixelSize = PixelSize(width: 1920, height: 1080), rate: FrameRate = FrameRate(30), seconds: Double,
        cuts: [Int] = [], subjects: @escaping (Double) -> [FractionRect],
        faces: @escaping (Double) -> [FractionRect] = { _ in [] }, watched: ((Double) -> [FractionRect])? = nil,
        objects: @escaping (Double) -> [Detection] = { _ in [] }, speakers: ((Double) -> Set<Int>)? = nil,
        yaw: Double = 0, overlays: [Overlay] = []
    ) {
        (self.size, self.rate, self.seconds, self.cuts) = (size, rate, seconds, cuts)
        (self.subjects, self.faces, self.watched, self.objects) = (subjects, faces, watched, objects)
        (self.speakers, self.yaw, self.overlays) = (speakers, yaw, overlays)
    }

    package static let tall = PixelSize(width: 1080, height: 1920)

    /// A standing figure a tenth of the picture wide.
    package static func figure(at x: Double) -> FractionRect {
        FractionRect(midX: x, midY: 0.55, width: 0.1, height: 0.6)
    }

    package static func face(at x: Double, y: Double = 0.3) -> FractionRect {
        FractionRect(midX: x, midY: y, width: 0.09, height: 0.2)
    }

    package var source: Track.Source {
        Track.Source(
            id: "video", url: URL(fileURLWithPath: "/video.mp4"), size: size, frameRate: rate,
            frameCount: rate.frames(seconds))
    }

    package var sightings: [Sighting] {
        let step = max(1, rate.frames(1.0 / 3))
        let frames = Set(stride(from: 0, to: source.frameCount, by: step)).union(cuts + [source.frameCount - 1])
        let times = frames.sorted().map(rate.seconds)
        return zip(times, times.dropFirst() + [seconds]).map { time, next in
            var sighting = Sighting(time: time, look: look(at: time))
            for face in sighting.faces.indices {
                sighting.faces[face].yaw = yaw
                sighting.faces[face].mouth = stride(from: time, to: speakers == nil ? time : next, by: 1.0 / 15).map {
                    MouthSample(time: $0, openness: speakers?($0).contains(face) == true ? 0.08 * Self.syllable($0) : 0)
                }
            }
            return sighting
        }
    }

    package var footage: Footage {
        var footage = Footage(source: source, frames: 0..<source.frameCount, cuts: cuts, sightings: sightings)
        guard let speakers else { return footage }
        let times = Array(stride(from: Voice.step / 2, to: seconds, by: Voice.step))
        footage.voice = Voice(
            likelihood: times.map { speakers($0).isEmpty ? 0 : 1 },
            loudness: times.map { speakers($0).isEmpty ? -60 : Float(-40 + 20 * Self.syllable($0)) })
        return footage
    }

    package var analysis: FootageAnalysis {
        let footage = footage
        var analysis = FootageAnalysis(footage)
        guard !overlays.isEmpty else { return analysis }
        analysis.shots = footage.shots.map { shot in
            let subjects: [Subject] = overlays.compactMap { overlay in
                let looks = shot.sightings.indices.filter { overlay.span.contains(shot.sightings[$0].time) }
                let points = looks.map { BoxPath.Point(time: shot.sightings[$0].time, box: overlay.box) }
                return looks.first.map {
                    Subject(kind: overlay.kind, role: overlay.role, points: points, firstLook: $0, in: shot)
                }
            }
            return ShotAnalysis(shot, picture: size.bounds, overlays: subjects, voice: footage.voice, firstID: 0)
        }
        return analysis
    }

    package func track(size: PixelSize = tall, _ change: (inout CameraOperator) -> Void = { _ in }) throws -> Track {
        var camera = CameraOperator()
        camera.keepsSubtitles = true
        change(&camera)
        let track = camera.track(of: analysis, size: size)
        try track.validate(limits: Limits())
        return track
    }

    /// From 0 to 1, three times a second.
    private static func syllable(_ time: Double) -> Double { (1 + sin(19 * time)) / 2 }

    private func look(at time: Double) -> Look {
        Look(
            attention: Self.map(of: (watched ?? subjects)(time), elsewhere: 0.002),
            objectness: Self.map(of: subjects(time), elsewhere: 0),
            faces: faces(time).map { Face(box: $0, confidence: 0.9) }, objects: objects(time))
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
    package var views: [(time: Double, windows: [FractionRect])] {
        Timeline(self).map { ($0.time, $0.layers[0].rects.map { $0.inFractions(of: sources[0].size) }) }
    }

    /// How far the first window ranges across the picture during `span`.
    package func travel(during span: Range<Double> = 0..<Double.infinity) -> Double {
        let lefts = views.filter { span.contains($0.time) }.map(\.windows[0].x)
        return (lefts.max() ?? 0) - (lefts.min() ?? 0)
    }

    /// The least share of a moving box that a window shows in any frame of `span`.
    package func leastShown(during span: Range<Double> = 0..<Double.infinity, of box: (Double) -> FractionRect)
        -> Double
    {
        views.filter { span.contains($0.time) }.map { view in
            view.windows.map { box(view.time).share(inside: $0) }.max() ?? 0
        }.min() ?? 0
    }
}
