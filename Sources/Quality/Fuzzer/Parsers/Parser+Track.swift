import Foundation
import Rostrum
import RostrumExport

extension Parser {
    /// A track that is accepted must also be one that can be played, cut and written. No source is opened.
    static let track = Parser(name: "track", texts: [slideshow, recording]) { data, file in
        let folder = file.deletingLastPathComponent()
        let track = try Track(json: data, relativeTo: folder)
        let timeline = Timeline(track)
        for placement in timeline.placements {
            _ = (timeline[placement.frames.lowerBound], timeline[placement.frames.upperBound - 1])
        }
        _ = try SubtitleFile.srt.text(of: track, job: Job())
        _ = try? track.trimmed(to: track.duration / 3..<track.duration / 2)
        do {
            _ = try Track(json: track.json(relativeTo: folder), relativeTo: folder)
        } catch {
            throw Fault("It cannot be read once it has been written. \(error)")
        }
    }

    private static let slideshow = """
        {"version": 2,
        "output": {"width": 160, "height": 90, "frameRate": "30000/1001", "loudness": -14,
        "safeArea": {"x": 10, "y": 10, "width": 140, "height": 70}},
        "sources": [{"id": "a", "path": "a.jpg", "width": 400, "height": 300}],
        "clips": [
        {"source": "a", "duration": 2, "fadeIn": 1, "background": "#102030", "confidence": 0.5, "windows": [
        {"place": {"x": 0, "y": 0, "width": 160, "height": 90}, "keyframes": [
        {"time": 0, "x": 0, "y": 0, "width": 320, "height": 180, "interpolation": "glide"},
        {"time": 1, "x": 8, "y": 6, "width": 160, "height": 90, "interpolation": "smooth"},
        {"time": 2, "x": 30, "y": 60, "width": 160, "height": 90}]}]},
        {"source": "a", "duration": 3, "dissolve": 1, "fadeOut": 1,
        "captionPlace": {"x": 10, "y": 60, "width": 140, "height": 20}, "windows": [
        {"place": {"x": 0, "y": 0, "width": 80, "height": 90}, "keyframes": [
        {"time": 0, "x": 0, "y": 0, "width": 80, "height": 90}]}]}],
        "music": {"files": ["song.mp3"], "start": 1, "fadeOut": 3},
        "textStyles": [{"id": "b", "size": 9, "bold": false, "highlight": "#ffe135"}],
        "texts": [
        {"start": 0, "end": 3, "text": "A title", "place": {"x": 9, "y": 9, "width": 90, "height": 20}},
        {"source": "a", "start": 1, "end": 2, "style": "b", "text": "One \\u00e9\\ntwo", "words": [{"time": 1, "text": "One"}]}
        ]}
        """

    private static let recording = """
        {"version": 1, "output": {"width": 90, "height": 160},
        "sources": [{"id": "v", "path": "v.mov", "width": 320, "height": 180, "frameRate": 29.97,
        "frameCount": 4, "frameTimes": [0, 0.2, 0.5, 0.6, 1],
        "timecode": "01:00:00;00", "rotation": 90, "sound": [{"channels": 2, "sampleRate": 48000}]}],
        "clips": [
        {"source": "v", "startFrame": 1, "endFrame": 4, "reason": "one", "windows": [
        {"place": {"x": 0, "y": 0, "width": 90, "height": 160}, "keyframes": [
        {"time": -1, "x": 0, "y": 0, "width": 90, "height": 160, "interpolation": "easeInOut"},
        {"time": 1, "x": 200, "y": 0, "width": 90, "height": 160, "interpolation": "hold"}]}]}
        ]}
        """
}
