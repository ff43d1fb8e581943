import Foundation

/// Plans the moves over a film's photos, at one size.
struct SlideMoves: Sendable {
    let options: SlideshowOptions
    let size: PixelSize
    let job: Job

    /// Each slide's clips before any transition, and when the camera is at each of its stops.
    func clips(of subjects: [SlideStudy.Subject], lengths: [Double]) throws
        -> [(clips: [Track.Clip], visits: [KenBurnsMove.Visit])]
    {
        let planned = try job.map(zip(subjects, lengths)) { move(over: $0, lasting: $1) }
        var moves = KenBurnsMove.varied(planned.compactMap { $0 })[...]
        return subjects.map { subject in
            if case .video(let shots) = subject.content {
                var clips = shots[size, default: []]
                for index in clips.indices {
                    (clips[index].source, clips[index].background) = (subject.source.id, options.background)
                }
                return (clips, [])
            }
            let move = moves.removeFirst()
            if let needed = move.timeNeeded {
                job.note(
                    "The stops of '\(subject.slide.url.displayPath)' are hurried; "
                        + "give it \(needed.rounded(.up).shown) seconds or more.")
            }
            return ([move.clip(source: subject.source.id)], move.visits)
        }
    }

    private func move(over subject: SlideStudy.Subject, lasting seconds: Double) -> KenBurnsMove? {
        guard case .photo(let scene) = subject.content else { return nil }
        let slide = subject.slide
        let request = MoveRequest(
            duration: seconds, move: slide.move ?? options.move,
            stops: zip(subject.stops, slide.stops).map { MoveRequest.Stop(box: $0, zoom: $1.zoom, hold: $1.hold) },
            transition: options.transition == .cut ? 0 : options.transitionDuration)
        let style = KenBurnsStyle(
            layout: slide.layout ?? options.layout, speed: options.speed, zoom: options.zoom,
            background: options.background)
        return KenBurnsMove(scene: scene, request: request, area: size.bounds, style: style)
    }
}
