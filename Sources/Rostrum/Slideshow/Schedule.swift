import Foundation

/// How long each slide lasts, and the transitions that join them.
struct Schedule {
    /// The time that one slide takes.
    struct Slot {
        /// Its seconds, or `nil` for a photo that shares the film's with the others.
        var length: Double?
        /// Its share of a film whose length is set, beside a plain photo's 1.
        var share: Double = 1
        /// The seconds of a video's first and last shots, since a transition cannot reach across a cut.
        var ends: (first: Double, last: Double) = (.infinity, .infinity)
        /// For a video, the seconds that it loses without none, one, two and more of its last frames.
        var trims: [Double] = []
    }

    let slots: [Slot]
    let options: SlideshowOptions
    /// The seconds of each slide, and of the transition into it.
    var lengths: [Double]
    let transitions: [Double]

    /// - Parameters:
    ///   - total: The seconds that the film is to last, unless the options give each photo its length.
    ///   - transitionShare: The most of a slide that a transition may take.
    init(slots: [Slot], options: SlideshowOptions, total: Double, transitionShare: Double = 0.5) throws {
        func schedule(_ length: (Slot) -> Double) -> Schedule {
            let lengths = slots.map { ($0.length ?? length($0)).rounded(places: 6) }
            return Schedule(slots: slots, options: options, lengths: lengths, transitionShare: transitionShare)
        }
        if case .each(let seconds) = options.length.rule {
            self = schedule { _ in seconds }
            return
        }
        let shortest = options.lengths.lowerBound
        func sharing(_ usual: Double) -> Schedule { schedule { max(shortest, usual * $0.share) } }
        guard sharing(0).duration <= total + options.frameRate.seconds(1) else {
            throw RostrumError(
                .invalidOption,
                "The slides need at least \(sharing(0).duration.clockTime), but the film is to last "
                    + "\(total.clockTime); allow more time or use fewer.")
        }
        var (low, high) = (0.0, 2 * total)
        for _ in 0..<50 {
            let middle = (low + high) / 2
            if sharing(middle).duration < total - 1e-9 { low = middle } else { high = middle }
        }
        self = sharing(high)
    }

    private init(slots: [Slot], options: SlideshowOptions, lengths: [Double], transitionShare: Double) {
        (self.slots, self.options, self.lengths) = (slots, options, lengths)
        transitions = slots.indices.map { index in
            guard index > 0, options.transition != .cut else { return 0 }
            let part: Double = min(lengths[index - 1], lengths[index]) * transitionShare
            let room: Double = min(part, slots[index - 1].ends.last, slots[index].ends.first)
            // Rounded down, so that two dissolves that meet do not come to overlap in the track's file.
            return min(options.transitionDuration, (room * 1e6).rounded(.down) / 1e6)
        }
    }

    /// The film's seconds.
    var duration: Double { spans.sum }

    /// The seconds from each change of slide to the next. A change is the middle of its transition.
    var spans: [Double] {
        guard options.transition == .dissolve else { return lengths }
        return lengths.indices.map { lengths[$0] - (transitions[$0] + transition(outOf: $0)) / 2 }
    }

    func transition(outOf index: Int) -> Double { index + 1 < slots.count ? transitions[index + 1] : 0 }

    /// The clips of every slide with their dissolves and fades, and each video without what it has to lose.
    func joined(_ slides: [[Track.Clip]], sources: [Track.Source]) -> [[Track.Clip]] {
        var (slides, lastShot) = (slides, 0.0)
        for (index, source) in sources.enumerated() {
            let last = slides[index].count - 1
            if case .frames(let frames) = slides[index][last].span, let whole = slots[index].length {
                let end = source.time(ofFrame: frames.upperBound) - (whole - lengths[index])
                let kept = whole - lengths[index] < 1e-5 ? frames.upperBound : source.frame(nearest: end)
                slides[index][last].span = .frames(frames.lowerBound..<kept)
            }
            lastShot = Timeline.extent(of: slides[index][last].span, in: source).seconds
        }
        for index in slides.indices.dropFirst() {
            if options.transition == .dissolve {
                slides[index][0].dissolve = transitions[index]
            } else {
                slides[index - 1][slides[index - 1].count - 1].fadeOut = transitions[index] / 2
                slides[index][0].fadeIn = transitions[index] / 2
            }
        }
        let last = slots.count - 1
        slides[0][0].fadeIn = min(options.fadeDuration, lengths[0] / 2, slots[0].ends.first)
        slides[last][slides[last].count - 1].fadeOut = min(options.fadeDuration, lengths[last] / 2, lastShot)
        return slides
    }
}
