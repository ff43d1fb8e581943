import Foundation
import RostrumCamera

/// The scores of some clips. Each is a part of a whole, so that they add up.
struct Figures: Sendable {
    private var shares: [String: (part: Double, whole: Double)] = [:]

    /// The speed, in window widths a second, below which the camera is at rest.
    private static let still: Double = 0.002

    init(adding others: [Figures]) {
        for (name, share) in others.flatMap(\.shares) { add(name, share.part, of: share.whole) }
    }

    init(of clip: LabelledClip, weights: Weights) {
        let labels = clip.labels
        if let moments = labels.moments {
            let frames = clip.plan(layout: .auto, weights: weights)
            let judged = moments.filter { $0.frame < frames.count }.map {
                (isRight: frames[$0.frame].faults(against: $0).isEmpty, isUnsure: frames[$0.frame].isUnsure)
            }
            for (isRight, isUnsure) in judged {
                add("moments_right", isRight)
                add(isRight ? "right_flagged" : "wrong_flagged", isUnsure)
            }
            add("clips_right", judged.allSatisfy(\.isRight))
            addCalm(of: frames, in: clip, named: "", weight: Double(frames.count) / labels.fps)
        }
        for layout in labels.faces == nil ? [] : [Layout.crop, .auto] {
            let frames = clip.plan(layout: layout, weights: weights)
            for (frame, face) in labels.turns where frame < frames.count {
                add("speaker_shown_\(layout)", frames[frame].shows(face))
                if layout == .auto {
                    add("speaker_alone_auto", frames[frame].shows(face) && frames[frame].layout == .crop)
                }
            }
        }
        guard labels.boxes != nil || labels.fixations != nil else { return }
        let frames = clip.plan(layout: .crop, weights: weights)
        if let boxes = labels.boxes {
            add(
                "subject_kept",
                zip(frames, boxes).compactMap { frame, box in box.map { frame.kept(of: $0.rect) } }.mean, of: 1)
        } else {
            let hits = frames.enumerated().flatMap { labels.gaze(in: $0).map($1.views[0].contains) }
            add("gaze_kept", Double(hits.count { $0 }) / Double(max(1, hits.count)), of: 1)
        }
        addCalm(of: frames, in: clip, named: labels.boxes == nil ? "gaze_" : "subject_", weight: 1)
    }

    /// The figures of a live camera with this delay, on a clip whose moments are labelled.
    init(live clip: LabelledClip, delay: Double, weights: Weights) {
        guard let moments = clip.labels.moments else { return }
        let frames = clip.planLive(delay: delay, weights: weights)
        for moment in moments where moment.frame < frames.count {
            add("live_moments_right", frames[moment.frame].faults(against: moment).isEmpty)
        }
        addCalm(of: frames, in: clip, named: "live_", weight: Double(frames.count) / clip.labels.fps)
    }

    subscript(name: String) -> Double? { shares[name].map { $0.part / $0.whole } }

    /// One JSON object.
    var text: String {
        "{" + shares.keys.sorted().map { "\"\($0)\": \((self[$0] ?? 0).fixed(places: 3))" }.joined(separator: ", ")
            + "}"
    }

    /// A sentence for each bound, such as `moments_right >= 0.9`, that the figures do not keep.
    func shortfalls(from bounds: String) -> [String] {
        bounds.split(whereSeparator: \.isNewline).filter { !$0.hasPrefix("#") }.compactMap { line in
            let words = line.split(separator: " ").map(String.init)
            guard words.count == 3, ["<=", ">="].contains(words[1]), let bound = Double(words[2]),
                let figure = self[words[0]]
            else { return "'\(line)' bounds no figure of these clips." }
            let holds = words[1] == ">=" ? figure >= bound : figure <= bound
            return holds ? nil : "\(words[0]) is \(figure.fixed(places: 3)), and must be \(words[1]) \(words[2])."
        }
    }

    private mutating func add(_ name: String, _ isSo: Bool) { add(name, isSo ? 1 : 0, of: 1) }

    private mutating func add(_ name: String, _ part: Double, of whole: Double) {
        let old = shares[name] ?? (0, 0)
        shares[name] = (old.part + part, old.whole + whole)
    }

    /// How the first window's corners move within clips, in window widths.
    private mutating func addCalm(of frames: [ShownFrame], in clip: LabelledClip, named prefix: String, weight: Double)
    {
        let (fps, shape) = (clip.labels.fps, clip.analysis.source.size.aspect)
        let unit = frames.map(\.views[0].width).mean
        let corners = frames.map(\.views[0]).map { SIMD4($0.x, $0.y / shape, $0.maxX, $0.maxY / shape) / unit }
        func reach(_ move: SIMD4<Double>) -> Double { max(hypot(move.x, move.y), hypot(move.z, move.w)) }
        let speeds = frames.indices.dropFirst().filter { frames[$0].clip == frames[$0 - 1].clip }.map {
            fps * reach(corners[$0] - corners[$0 - 1])
        }
        let bends = frames.indices.dropFirst(2).filter { frames[$0].clip == frames[$0 - 2].clip }.map { frame in
            let (late, early) = (corners[frame] - corners[frame - 1], corners[frame - 1] - corners[frame - 2])
            return fps * fps * reach(late - early)
        }
        add(prefix + "still", weight * speeds.map { $0 < Self.still ? 1 : 0 }.mean, of: weight)
        add(prefix + "accel", weight * bends.mean, of: weight)
        add(
            prefix + "cuts_per_min", weight * Double(frames.last?.clip ?? 0) * 60 * fps / Double(frames.count),
            of: weight)
    }
}
