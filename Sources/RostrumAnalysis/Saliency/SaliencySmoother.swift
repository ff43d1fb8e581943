/// Steadies the salient boxes of a video, which shake and flicker when each frame is analysed alone.
///
/// Boxes get ids that last, brief ones are dropped, short gaps are bridged, and their edges move smoothly. Each frame
/// is held back for about a second, so that its boxes rest on the frames after it too and do not lag. Heat maps pass
/// through unchanged.
///
/// ```swift
/// var smoother = SaliencySmoother(kind: .objectness)
/// for frame in analysed { show(smoother.add(frame)) }
/// show(smoother.finish())
/// ```
public struct SaliencySmoother: Sendable {
    /// Seconds by which a frame is held back: enough to see across a gap and then to the end of the filters.
    private static let lookAhead: Double = 1.25
    /// How much more confident an object must be to take the first place from another.
    private static let lead: Double = 1.25

    private var linker: Linker<Void>
    private var waiting: [SaliencyFrame] = []
    private var leader: Int?

    /// Creates a smoother for one video. With attention, every frame keeps exactly one box.
    public init(kind: Saliency.Kind) {
        guard kind == .attention else {
            linker = Linker(timing: .everyFrame)
            return
        }
        // The box of each frame is the same object, however far it jumps.
        var timing = LinkTiming.everyFrame
        timing.shortestLife = 0
        linker = Linker(timing: timing) { _, _ in 1 }
    }

    /// Takes the next frame, and returns the earlier ones that are now steady, in order.
    ///
    /// It starts afresh wherever the frame's `shot` changes or its time fails to rise.
    public mutating func add(_ frame: SaliencyFrame) -> [SaliencyFrame] {
        let continues = waiting.last.map { $0.shot == frame.shot && $0.time < frame.time } ?? true
        var ready = continues ? [] : finish()
        let finds = frame.saliency.salientObjects.map { Find(box: $0.box, confidence: $0.confidence, detail: ()) }
        linker.add(finds, at: frame.time)
        waiting.append(frame)
        while let oldest = waiting.first, frame.time - oldest.time >= Self.lookAhead {
            ready.append(steadied(waiting.removeFirst()))
            linker.forget(before: oldest.time - Self.lookAhead)
        }
        return ready
    }

    /// Returns the frames that are still held back.
    public mutating func finish() -> [SaliencyFrame] {
        linker.endShot()
        let ready = waiting.map { steadied($0) }
        linker.forget(before: nil)
        (waiting, leader) = ([], nil)
        return ready
    }

    private mutating func steadied(_ frame: SaliencyFrame) -> SaliencyFrame {
        let present = linker.trails.filter { $0.id != nil }.compactMap { trail in
            trail.steadied(at: frame.time).map { SalientObject(box: $0.box, confidence: $0.confidence, id: trail.id) }
        }
        let objects = withoutFragments(ranked(present)).prefix(Saliency.mostObjects)
        leader = objects.first?.id
        var result = frame
        result.saliency = Saliency(
            heatMap: frame.saliency.heatMap, salientObjects: Array(objects), revision: frame.saliency.revision)
        return result
    }

    /// Most confident first, with close rivals held just beneath the leader so that the first place does not swap.
    private func ranked(_ objects: [SalientObject]) -> [SalientObject] {
        var objects = objects
        let best = objects.map(\.confidence).max() ?? 0
        if let first = objects.first(where: { $0.id == leader }), best < Self.lead * first.confidence {
            for index in objects.indices where objects[index].id != leader {
                objects[index].confidence = min(objects[index].confidence, 0.99 * first.confidence)
            }
        }
        return objects.sorted { $0.confidence > $1.confidence }
    }

    /// Drops each box that lies within a more confident one: a piece that broke off it for a while.
    private func withoutFragments(_ ranked: [SalientObject]) -> [SalientObject] {
        ranked.reduce(into: []) { kept, object in
            if !kept.contains(where: { object.box.share(inside: $0.box) > 0.8 }) { kept.append(object) }
        }
    }
}
