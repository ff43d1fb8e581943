import Foundation

/// Chooses the attention maps that go into the review page.
enum ReviewHeat {
    /// About how many maps a page holds, at 1.5 kB each. Every shot keeps one, however many shots there are.
    private static let budget: Double = 2400

    /// The maps of each source, by its `id`.
    static func thinned(_ samples: [HeatSample], for uses: [SourceUse]) -> [String: [ReviewMedia.Heat]] {
        let step = max(0.05, uses.map(\.seconds).sum / budget)
        let bySource = Dictionary(grouping: samples, by: \.source)
        var result: [String: [ReviewMedia.Heat]] = [:]
        for use in uses {
            guard let own = bySource[use.source.id]?.sorted(by: { $0.time < $1.time }) else { continue }
            let kept = Set(use.times(every: step).map { nearest(to: $0, in: own) })
            result[use.source.id] = kept.sorted().map {
                ReviewMedia.Heat(
                    time: own[$0].time.rounded(places: 4), cells: Data(own[$0].cells).base64EncodedString())
            }
        }
        return result
    }

    private static func nearest(to time: Double, in samples: [HeatSample]) -> Int {
        let after = min(samples.count - 1, samples.firstSortedIndex { $0.time >= time })
        return after > 0 && time - samples[after - 1].time < samples[after].time - time ? after - 1 : after
    }
}
