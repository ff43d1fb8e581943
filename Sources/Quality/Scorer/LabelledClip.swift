import Foundation
import RostrumCamera
import Synchronization

/// A clip's labels, and what was seen in it.
struct LabelledClip: Sendable {
    let name: String
    let labels: Labels
    let footage: Footage
    let analysis: FootageAnalysis

    /// The label files in `folders` and beneath them, with the video of each, in order of name.
    static func find(in folders: [URL]) throws -> [(video: URL, labels: Labels)] {
        struct Probe: Decodable { let fps: Double }
        let files = folders.flatMap {
            FileManager.default.enumerator(at: $0, includingPropertiesForKeys: nil)?.allObjects ?? []
        }
        .compactMap { $0 as? URL }.filter { $0.pathExtension == "json" }.sorted { $0.path < $1.path }
        let found: [(video: URL, labels: Labels)] = try files.compactMap { file in
            let data = try Data(contentsOf: file)
            guard (try? JSONDecoder().decode(Probe.self, from: data)) != nil else { return nil }
            do {
                let labels = try JSONDecoder().decode(Labels.self, from: data)
                let folder = (labels.faces == nil ? file : file.deletingLastPathComponent()).deletingLastPathComponent()
                return (
                    folder.appending(path: labels.file ?? file.deletingPathExtension().lastPathComponent + ".mp4"),
                    labels
                )
            } catch {
                throw RostrumError.reading(
                    file, cause: "its labels are wrong (\(error))", remedy: "see docs/quality.md")
            }
        }
        guard found.isEmpty else { return found }
        throw RostrumError(
            .invalidOption, "No labelled clip was found; give CORPUS a folder as docs/quality.md describes.")
    }

    static func load(from folders: [URL], recordings: URL) throws -> [LabelledClip] {
        try find(in: folders).concurrentMap { video, labels in
            let data = try Data(contentsOf: Recording.url(for: video, in: recordings))
            let footage = try JSONDecoder().decode(Recording.self, from: data).footage(of: video)
            return LabelledClip(
                name: video.deletingPathExtension().lastPathComponent, labels: labels,
                footage: footage, analysis: FootageAnalysis(footage))
        }
    }

    /// The camera and the size of `reframe --aspect 9:16`.
    func camera(layout: Layout, weights: Weights) -> (camera: CameraOperator, size: PixelSize) {
        var camera = CameraOperator()
        (camera.layout, camera.keepsSubtitles, camera.weights) = (layout, layout != .crop, weights)
        let source = analysis.source.size
        let size = OutputShape.automatic.videoSize(
            from: analysis.picture, shortSide: min(source.width, source.height), fallback: .portrait)
        return (camera, size)
    }

    /// The sections of each shot.
    func sections(layout: Layout, weights: Weights) -> (camera: CameraOperator, shots: [[Section]]) {
        let (camera, size) = camera(layout: layout, weights: weights)
        return (camera, camera.sections(of: analysis, size: size))
    }

    /// What each frame shows.
    func plan(layout: Layout, weights: Weights) -> [ShownFrame] {
        let (source, (camera, shots)) = (analysis.source, sections(layout: layout, weights: weights))
        return shots.flatMap { camera.clips(of: $0, source: source) }.enumerated().flatMap {
            index, planned -> [ShownFrame] in
            guard case .frames(let frames) = planned.clip.span else { return [] }
            return frames.map { frame in
                let time = source.time(ofFrame: frame) - source.time(ofFrame: frames.lowerBound)
                let views = planned.clip.windows.map { $0.rect(at: time, in: source.size).inFractions(of: source.size) }
                return ShownFrame(
                    views: views, sourceShape: source.size.aspect, clip: index, isUnsure: planned.clip.isUnsure,
                    doubts: planned.verdict.doubts)
            }
        }
    }

    /// The framings that are offered at a frame, and what each would show.
    func choice(at frame: Int, among shots: [[Section]]) -> (choice: Choice, shown: [ShownFrame])? {
        let time = analysis.source.time(ofFrame: frame)
        guard let choice = shots.joined().first(where: { $0.span.contains(time) })?.choice(at: time) else { return nil }
        let shown = choice.options.map { option in
            var shown = ShownFrame(views: option.views, sourceShape: analysis.source.size.aspect)
            shown.layout = option.layout
            return shown
        }
        return (choice, shown)
    }
}

extension Array where Element: Sendable {
    /// The same as `map`, on every core.
    func concurrentMap<Value: Sendable>(_ transform: @Sendable (Element) throws -> Value) throws -> [Value] {
        let results = Mutex([Result<Value, any Error>?](repeating: nil, count: count))
        DispatchQueue.concurrentPerform(iterations: count) { index in
            let result = Result { try transform(self[index]) }
            results.withLock { $0[index] = result }
        }
        return try results.withLock { $0 }.compactMap { try $0?.get() }
    }
}
