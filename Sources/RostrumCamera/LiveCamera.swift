/// Works a ``CameraOperator`` on a stream. A few times a second it plans, as for a whole video, from the frame that is
/// due to the latest that has been seen, going on from what it has shown already.
package struct LiveCamera {
    /// The take that is being shown.
    private struct Current {
        let held: HeldFraming
        let geometry: SceneGeometry
        let background: Track.Background
        let course: Course
    }

    /// The seconds for which one plan serves.
    private static let interval: Double = 0.3
    /// A take does not go on across a longer gap between frames.
    private static let longestGap: Double = 5

    private let camera: CameraOperator
    private let size: PixelSize
    private var current: Current?
    private var picture: PixelRect?
    private var band: FractionRect?
    private var renewal = -Double.infinity
    private var lastTime = -Double.infinity
    private var (frame, shot): (Int, Int) = (0, -1)

    package init(_ camera: CameraOperator, size: PixelSize) { (self.camera, self.size) = (camera, size) }

    /// The windows of the next frame.
    ///
    /// - Parameter recent: The stream's latest seconds, which take in `time`. It is called a few times a second.
    package mutating func windows(at time: Double, recent: () throws -> FootageAnalysis) rethrows -> FrameWindows {
        let take = try current.flatMap { time < renewal ? $0 : nil } ?? plan(from: time, in: recent())
        defer { (current, lastTime, frame) = (take, time, frame + 1) }
        let panes = zip(take.held.framing.panes, take.course.views(at: time)).map {
            FrameWindows.Window(rect: $1.inPixels(of: take.geometry.sourceSize), place: $0.place)
        }
        let band = take.geometry.band.map { [FrameWindows.Window(rect: $0.keyframes[0].rect, place: $0.place)] } ?? []
        return FrameWindows(
            frame: frame, time: time, shot: shot, size: size, windows: panes + band, background: take.background)
    }

    private mutating func plan(from time: Double, in video: FootageAnalysis) -> Current {
        let analysis = video.shot(at: time)
        let span = time..<analysis.shot.span.upperBound
        let geometry = geometry(of: analysis, in: video, at: time)
        let section = camera.section(of: analysis, span: span, on: geometry)
        renewal = min(time + Self.interval, span.upperBound)

        let runsOn = analysis.shot.span.lowerBound <= lastTime && time - lastTime < Self.longestGap
        let before = current.flatMap { runsOn && $0.geometry == geometry ? $0 : nil }
        let held = before.map { $0.held.showing($0.course.views(at: lastTime)) }
        let take = camera.takes(of: section, after: held)[0]
        let end = max(take.span.upperBound, renewal)
        if let before, let held, take.goesOn {
            let course = before.course.continued(after: lastTime, until: end) {
                take.paths(on: $0, after: $1, responsiveness: camera.responsiveness, zooms: false)
            }
            return Current(held: held, geometry: geometry, background: before.background, course: course)
        }
        shot += 1
        // A framing that was chosen before anything was seen may be left at once.
        let since = analysis.shot.sightings.isEmpty ? -Double.infinity : time
        return Current(
            held: HeldFraming(take.settled, since: since), geometry: geometry, background: camera.background(of: take),
            course: Course(over: time..<end) {
                take.paths(on: $0, after: [], responsiveness: camera.responsiveness, zooms: false)
            })
    }

    /// Bars and subtitles are measured afresh for each plan, and every change of the geometry is a cut. So the geometry
    /// stays as it is until it is plainly wrong.
    private mutating func geometry(of analysis: ShotAnalysis, in video: FootageAnalysis, at time: Double)
        -> SceneGeometry
    {
        let source = video.source.size
        if picture.map({ $0.overlap(with: analysis.picture) < SceneGeometry.samePicture }) ?? true {
            picture = analysis.picture
        }
        let (bands, gap) = (camera.bands(in: video), camera.weights[.bandGap])
        let wanted = bands.last {
            $0.span.lowerBound <= time && time < $0.span.upperBound + (band == nil ? 0 : gap / 2)
        }
        band = wanted.map(\.region).map { region in
            guard let band, band.share(inside: region) + region.share(inside: band) > 0 else { return region }
            return region.share(inside: band) >= SceneGeometry.sameBand ? band : region.union(band)
        }
        let plain = SceneGeometry(
            sourceSize: source, picture: picture ?? analysis.picture, output: size.bounds, safeArea: camera.safeArea)
        return band.map(plain.banded) ?? plain
    }
}
