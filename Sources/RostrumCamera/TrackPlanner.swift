/// A clip, with what it was made from.
package struct PlannedClip: Sendable {
    package let clip: Track.Clip
    package let verdict: Verdict
    let take: Take
}

/// Works a ``CameraOperator`` on the chapters of a video in turn, and keeps only their clips.
package struct TrackPlanner {
    private let camera: CameraOperator
    private let size: PixelSize
    /// Each with the time of its first frame, since the frames of a chapter may have numbers of their own.
    private var clips: [(clip: Track.Clip, start: Double)] = []
    private var carryover: Carryover?

    package init(_ camera: CameraOperator, size: PixelSize) { (self.camera, self.size) = (camera, size) }

    /// Plans the times of `video` that lie in `own`, having regard to those on either side.
    ///
    /// - Parameter each: Plans the shots, given their numbers and the work for one, so that a caller can use threads.
    package mutating func add(
        _ video: FootageAnalysis, own: Range<Double>,
        each: (Range<Int>, @escaping @Sendable (Int) -> [PlannedClip]) throws -> [[PlannedClip]]
    ) rethrows {
        let source = video.source
        let start = own.lowerBound.isFinite ? source.time(ofFrame: source.frame(nearest: own.lowerBound)) : -.infinity
        let shots = camera.sections(of: video, size: size, from: start, on: carryover?.geometry)
            .filter { $0[0].span.lowerBound < own.upperBound }
        let (camera, carried) = (camera, carryover)
        let planned = try each(shots.indices) { index in
            let runsOn = shots[index][0].analysis.shot.span.lowerBound < start
            return camera.clips(of: shots[index], source: source, after: runsOn ? carried : nil)
        }
        carryover = nil
        for one in planned.joined() {
            guard case .frames(let frames) = one.clip.span else { continue }
            let span = source.time(ofFrame: frames.lowerBound)..<source.time(ofFrame: frames.upperBound)
            guard span.lowerBound < own.upperBound else { break }
            var clip = one.clip
            if span.upperBound > own.upperBound {
                carryover = Carryover(one, start: span.lowerBound)
                clip.windows = clip.windows.map { $0.ending(at: own.upperBound - span.lowerBound) }
            }
            clips.append((clip, span.lowerBound))
        }
    }

    /// - Parameter last: The last chapter, which has been added.
    package func track(endingWith last: FootageAnalysis) -> Track {
        let source = last.source
        let edges =
            clips.map { source.frame(nearest: $0.start) } + [last.shots[last.shots.count - 1].shot.frames.upperBound]
        let numbered = clips.indices.filter { edges[$0] < edges[$0 + 1] }.map { index in
            var clip = clips[index].clip
            (clip.source, clip.span) = (source.id, .frames(edges[index]..<edges[index + 1]))
            return clip
        }
        return Track(size: size, sources: [source], clips: numbered).rounded()
    }
}

extension Track.Window {
    /// Without the keyframes that nothing up to `time` depends on.
    fileprivate func ending(at time: Double) -> Self {
        var window = self
        // A curve is shaped by two keyframes on each side.
        window.keyframes = Array(keyframes.prefix(keyframes.firstSortedIndex { $0.time >= time } + 2))
        return window
    }
}
