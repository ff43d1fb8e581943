import Foundation

/// Decides how long each slide lasts, and joins their clips with transitions.
struct Schedule {
    /// The time that one slide takes.
    struct Slot {
        /// Its seconds, or `nil` for a photo that lasts as long as the others.
        var length: Double?
        /// The seconds of a video's first and last shots, since a transition cannot reach across a cut.
        var ends: (first: Double, last: Double) = (.infinity, .infinity)
    }

    let slots: [Slot]
    let options: SlideshowOptions

    /// The seconds of each slide when those without a length of their own last `usual`.
    func lengths(usual: Double) -> [Double] { slots.map { ($0.length ?? usual).rounded(places: 6) } }

    /// The seconds of each slide in a film that is to last `total`.
    func lengths(total: Double) throws -> [Double] {
        var (low, high) = (options.lengths.lowerBound, 2 * total)
        let least = duration(of: lengths(usual: low))
        guard least <= total + options.frameRate.seconds(1) else {
            throw RostrumError(
                .invalidOption,
                "The slides need at least \(least.clockTime), but the film is to last \(total.clockTime); "
                    + "allow more time or use fewer.")
        }
        for _ in 0..<50 {
            let middle = (low + high) / 2
            if duration(of: lengths(usual: middle)) < total - 1e-9 { low = middle } else { high = middle }
        }
        return lengths(usual: high)
    }

    /// The clips of every slide in one list, with their dissolves and fades.
    func joined(_ slides: [[Track.Clip]], lengths: [Double]) -> [Track.Clip] {
        var slides = slides
        for index in slides.indices.dropFirst() {
            let seconds = transition(into: index, lengths: lengths)
            if options.transition == .dissolve {
                slides[index][0].dissolve = seconds
            } else {
                slides[index - 1][slides[index - 1].count - 1].fadeOut = seconds / 2
                slides[index][0].fadeIn = seconds / 2
            }
        }
        var clips = Array(slides.joined())
        clips[0].fadeIn = min(options.fadeDuration, lengths[0] / 2, slots[0].ends.first)
        let last = slots.count - 1
        clips[clips.count - 1].fadeOut = min(options.fadeDuration, lengths[last] / 2, slots[last].ends.last)
        return clips
    }

    /// The film's seconds.
    func duration(of lengths: [Double]) -> Double {
        guard options.transition == .dissolve else { return lengths.sum }
        return lengths.sum - lengths.indices.dropFirst().map { transition(into: $0, lengths: lengths) }.sum
    }

    private func transition(into index: Int, lengths: [Double]) -> Double {
        guard options.transition != .cut else { return 0 }
        let half: Double = min(lengths[index - 1], lengths[index]) / 2
        let room: Double = min(half, slots[index - 1].ends.last, slots[index].ends.first)
        // Rounded down, so that two dissolves that meet do not come to overlap in the track's file.
        return min(options.transitionDuration, (room * 1e6).rounded(.down) / 1e6)
    }
}
