/// Measures how much each mouth moves, with the head's own movement taken out.
package enum MouthMeter {
    private static let side = 40
    /// The part of a face's box that the patch shows.
    private static let belowTheHair = FractionRect(x: 0, y: 0.15, width: 1, height: 0.85)
    /// Rows of the patch that hold brows, eyes and nose, which move only as the head does.
    private static let rigidRows = 8..<24
    private static let mouthRows = 25..<36
    private static let faceColumns = 9..<31
    private static let mouthColumns = 10..<30

    /// For each of `faces`, the movement at each of `steps` steps from the start of `span`.
    package static func mouths(
        of faces: [BoxPath], in video: any FrameSource, span: Range<Double>, steps: Int, job: Job
    ) throws -> [[Float]] {
        var mouths = [[Float]](repeating: [Float](repeating: 0, count: steps), count: faces.count)
        var previous: (frame: any Frame, step: Int)?
        var workers = OrderedWorkers<(steps: Range<Int>, values: [Float])>(
            job: job, threads: job.readers.working, depth: job.threads + 1)
        func receive(_ result: (steps: Range<Int>, values: [Float])) {
            for (person, value) in result.values.enumerated() {
                for step in result.steps.clamped(to: 0..<steps) { mouths[person][step] = value }
            }
        }
        try video.read(span: span, job: job) { frame in
            let step = Int((frame.time - span.lowerBound) / Talk.step + 1e-3)
            guard step != previous?.step else { return }
            defer { previous = (frame, step) }
            guard let (earlier, earlierStep) = previous else { return }
            try workers.submit(
                { (earlierStep..<step, try faces.map { try movement(of: $0, from: earlier, to: frame) }) },
                receive: receive)
        }
        try workers.finish(receive: receive)
        return mouths
    }

    private static func movement(of face: BoxPath, from first: any Frame, to second: any Frame) throws -> Float {
        guard face.span.contains(second.time) else { return 0 }
        let region = belowTheHair.placed(in: face.box(at: second.time)).moved(inside: .whole)
        let size = PixelSize(width: side, height: side)
        return movement(
            from: try first.picture(size: size, region: region).luma.blurred(sigma: 0.7),
            to: try second.picture(size: size, region: region).luma.blurred(sigma: 0.7))
    }

    /// What the head's movement leaves unexplained at the mouth, beyond what it leaves at the eyes and nose, as a
    /// share of the face's contrast.
    package static func movement(from first: Plane, to second: Plane) -> Float {
        var head = Warp()
        for _ in 0..<8 { head.refine(from: first, to: second) }
        func unexplained(rows: Range<Int>, columns: Range<Int>) -> [Double] {
            rows.flatMap { y in columns.map { x in Double(abs(head.sample(second, x: x, y: y) - first[x, y])) } }
        }
        let tones = (rigidRows.lowerBound..<mouthRows.upperBound).flatMap { y in
            faceColumns.map { Double(first[$0, y]) }
        }
        let contrast = tones.quantile(0.9) - tones.quantile(0.1) + 10
        // The lips are a small part of the area in which they may lie, so its most changed quarter stands for them.
        let lips = unexplained(rows: mouthRows, columns: mouthColumns).sorted().suffix(
            mouthRows.count * mouthColumns.count / 4)
        let rigid = unexplained(rows: rigidRows, columns: faceColumns)
        return Float(max(0, lips.mean - 1.8 * rigid.mean) / contrast)
    }

    /// A shift, a turn and a change of size about the middle of the face, fitted by Lucas and Kanade's method.
    private struct Warp {
        /// Across, down, growth and turn.
        private var terms = SIMD4<Float>.zero

        private static func arm(x: Int, y: Int) -> SIMD2<Float> { SIMD2(Float(x) - 19.5, Float(y) - 15.5) / 10 }

        func sample(_ plane: Plane, x: Int, y: Int) -> Float {
            let arm = Self.arm(x: x, y: y)
            let moveX: Float = terms[0] + terms[2] * arm.x - terms[3] * arm.y
            let moveY: Float = terms[1] + terms[2] * arm.y + terms[3] * arm.x
            let limit: ClosedRange<Float> = 0...Float(side) - 1.001
            let (u, v) = ((Float(x) + moveX).clamped(to: limit), (Float(y) + moveY).clamped(to: limit))
            let (left, top) = (Int(u), Int(v))
            let (across, down) = (u - Float(left), v - Float(top))
            let upper: Float = plane[left, top] + across * (plane[left + 1, top] - plane[left, top])
            let lower: Float = plane[left, top + 1] + across * (plane[left + 1, top + 1] - plane[left, top + 1])
            return upper + down * (lower - upper)
        }

        /// One step on each term alone, which converges because the four are nearly independent.
        mutating func refine(from first: Plane, to second: Plane) {
            var (pull, stiffness) = (SIMD4<Float>.zero, SIMD4<Float>(repeating: 200))
            for y in rigidRows {
                for x in faceColumns {
                    let slope = SIMD2(first[x + 1, y] - first[x - 1, y], first[x, y + 1] - first[x, y - 1]) / 2
                    let arm = Self.arm(x: x, y: y)
                    let turn: Float = slope.y * arm.x - slope.x * arm.y
                    let effect = SIMD4(slope.x, slope.y, (slope * arm).sum(), turn)
                    pull += effect * (first[x, y] - sample(second, x: x, y: y))
                    stiffness += effect * effect
                }
            }
            terms += 0.8 * pull / stiffness
        }
    }
}
