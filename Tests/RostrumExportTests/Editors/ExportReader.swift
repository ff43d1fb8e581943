import Foundation
import Rostrum

#if canImport(FoundationXML)
    import FoundationXML
#endif

/// One clip of an export, read back by its editor's own rules and without any of the writers' code.
struct ReadClip {
    /// Linear keys by timeline frame.
    typealias Curve = [(frame: Double, value: Double)]

    let frames: Range<Int>
    /// The media's frame at the first of them, without its timecode.
    let mediaStart: Int
    /// Output pixels for each of the source, and the picture's centre from the frame's, rightwards and downwards.
    var scale: Curve, across: Curve, down: Curve
    /// The shares cut from the picture's top and bottom.
    var cropTop: Curve = [], cropBottom: Curve = []

    var keyFrames: [Double] { Set((scale + across + down).map(\.frame)).sorted() }

    /// How many keys the busiest parameter has.
    var keyCount: Int { max(scale.count, across.count, down.count) }

    static func value(of curve: Curve, at frame: Int) -> Double {
        let next = curve.firstSortedIndex { $0.frame > Double(frame) }
        guard next > 0, next < curve.count else { return curve.isEmpty ? 0 : curve[max(0, next - 1)].value }
        let (from, to) = (curve[next - 1], curve[next])
        return from.value + (to.value - from.value) * Double(frame).ramp(from: from.frame, to: to.frame)
    }

    /// The part of the source that lies under `place`.
    func window(at frame: Int, place: PixelRect, in track: Track) -> PixelRect {
        let (source, output, zoom) = (track.sources[0].size.bounds, track.size.bounds, Self.value(of: scale, at: frame))
        let x: Double = place.midX - output.midX - Self.value(of: across, at: frame)
        let y: Double = place.midY - output.midY - Self.value(of: down, at: frame)
        return PixelRect(
            midX: source.midX + x / zoom, midY: source.midY + y / zoom, width: place.width / zoom,
            height: place.height / zoom)
    }
}

/// Reads the picture clips of an export whose track shows one source.
struct ExportReader {
    let track: Track
    let url: URL
    var isResolve = false
    /// The frames of the source's timecode.
    var clockStart = 0

    private var source: PixelRect { track.sources[0].size.bounds }
    private var output: PixelRect { track.size.bounds }
    private var fit: Double { min(output.width / source.width, output.height / source.height) }
    private var rate: Double { (track.frameRate ?? EditorFixtures.ntsc).framesPerSecond }

    func clips() throws -> [ReadClip] {
        switch url.pathExtension {
        case "fcpxml": try elements("//spine//*[adjust-transform]", fcpxml)
        case "xml": try elements("//video/track/clipitem", xmeml)
        case "otio": try otio()
        default: try afterEffects()
        }
    }

    private func elements(_ path: String, _ read: (XMLElement) throws -> ReadClip) throws -> [ReadClip] {
        let document = try XMLDocument(data: Data(contentsOf: url))
        defer { withExtendedLifetime(document) {} }
        return try document.nodes(forXPath: path).compactMap { $0 as? XMLElement }.map(read)
    }

    static func strings(_ path: String, in url: URL) throws -> [String] {
        let document = try XMLDocument(data: Data(contentsOf: url))
        return try withExtendedLifetime(document) { try document.nodes(forXPath: path).compactMap(\.stringValue) }
    }

    private func strings(_ path: String, _ node: XMLNode) throws -> [String] {
        try node.nodes(forXPath: path).compactMap(\.stringValue)
    }

    private func fcpxml(_ clip: XMLElement) throws -> ReadClip {
        func frames(_ path: String) throws -> [Double] {
            try strings(path, clip).map { text in
                let parts = text.dropLast().split(separator: "/").compactMap { Double($0) }
                return (rate * parts[0] / (parts.count > 1 ? parts[1] : 1)).rounded(places: 4)
            }
        }
        var offset = try frames("@offset")[0]
        if clip.attribute(forName: "lane") != nil { offset += try frames("../@offset")[0] - frames("../@start")[0] }
        let start = try frames("@start")[0]
        func curve(_ element: String, _ name: String, part: Int = 0, unit: Double) throws -> ReadClip.Curve {
            let keys = "\(element)/param[@name='\(name)']/keyframeAnimation/keyframe[@curve='linear']"
            let values = try strings("\(element)/@\(name)", clip) + strings(keys + "/@value", clip)
            let times = try frames(keys + "/@time")
            return zip(times.isEmpty ? [start] : times, values).map { time, value in
                (time - start + offset, unit * (Double(value.split(separator: " ")[part]) ?? .nan))
            }
        }
        let across: Double = output.height / 100 * (isResolve ? fit * source.width / output.width : 1)
        let down: Double = (isResolve ? fit * source.height : output.height) / -100
        let crop: Double = isResolve ? fit / 100 : 0.01
        return try ReadClip(
            frames: Int(offset)..<Int(offset + frames("@duration")[0]), mediaStart: Int(start) - clockStart,
            scale: curve("adjust-transform", "scale", unit: fit),
            across: curve("adjust-transform", "position", unit: across),
            down: curve("adjust-transform", "position", part: 1, unit: down),
            cropTop: curve("adjust-crop/trim-rect", "top", unit: crop),
            cropBottom: curve("adjust-crop/trim-rect", "bottom", unit: crop))
    }

    private func xmeml(_ clip: XMLElement) throws -> ReadClip {
        func numbers(_ path: String) throws -> [Double] { try strings(path, clip).compactMap { Double($0) } }
        let (start, mediaStart) = (try numbers("start")[0], try numbers("in")[0])
        func curve(_ name: String, _ part: String = "", unit: Double) throws -> ReadClip.Curve {
            let parameter = "filter/effect/parameter[parameterid='\(name)']"
            let times = try numbers(parameter + "/keyframe/when")
            let values = try numbers(parameter + (times.isEmpty ? "" : "/keyframe") + "/value" + part)
            return zip(times.isEmpty ? [mediaStart] : times, values).map { ($0 - mediaStart + start, unit * $1) }
        }
        let base = isResolve ? fit : 1
        return try ReadClip(
            frames: Int(start)..<Int(numbers("end")[0]), mediaStart: Int(mediaStart),
            scale: curve("scale", unit: base / 100),
            across: curve("center", "/horiz", unit: base * source.width),
            down: curve("center", "/vert", unit: base * source.height), cropTop: curve("top", unit: 0.01),
            cropBottom: curve("bottom", unit: 0.01))
    }

    private struct Listed: Decodable {
        let start: Int, count: Int, mediaStart: Int
        let curves: [String: [[Double]]]

        func curve(_ name: String, part: Int = 1, _ convert: (Double) -> Double) -> ReadClip.Curve {
            (curves[name] ?? []).map { ($0[0], convert($0[part])) }
        }
    }

    private func otio() throws -> [ReadClip] {
        let script = """
            import json, sys, opentimelineio as otio
            clips, timeline = [], otio.adapters.read_from_file(sys.argv[1])
            for clip in [c for t in timeline.video_tracks() for c in t.find_clips()]:
                start, curves = round(clip.range_in_parent().start_time.value), {}
                for p in [p for e in clip.effects for p in e.metadata["Resolve_OTIO"]["Parameters"]]:
                    keys = [[start + int(n), k["Value"]] for n, k in p["Key Frames"].items()]
                    curves[p["Parameter ID"]] = sorted(keys) or [[start, p["Parameter Value"]]]
                    assert all(type(value) is float for _, value in curves[p["Parameter ID"]])
                assert curves["transformationZoomX"] == curves["transformationZoomY"]
                clips.append(dict(start=start, count=round(clip.duration().value), curves=curves,
                                  mediaStart=round(clip.source_range.start_time.value)))
            print(json.dumps(clips))
            """
        let listed = try JSONDecoder().decode(
            [Listed].self, from: Tool.output(of: [EditorFixtures.python, "-c", script, url.path]))
        return listed.map { clip in
            ReadClip(
                frames: clip.start..<clip.start + clip.count, mediaStart: clip.mediaStart - clockStart,
                scale: clip.curve("transformationZoomX") { $0 * fit },
                across: clip.curve("transformationPan") { $0 * fit * source.width },
                down: clip.curve("transformationTilt") { -$0 * fit * source.height },
                cropTop: clip.curve("cropTop") { $0 },
                cropBottom: clip.curve("cropBottom") { $0 })
        }
    }

    /// Runs the script against a stand-in for After Effects that records what is asked of it.
    static func runAfterEffects(_ url: URL, printing result: String) throws -> Data {
        let standIn = """
            let rate, files = [], layers = [];
            const frame = (time) => Math.round(time * rate * 1e4) / 1e4;
            const flat = (v) => v.vertices ? [v.vertices[0][1] / 180, 1 - v.vertices[2][1] / 180] : [v].flat();
            const property = (curves, name) => ({
              isSpatial: name === "ADBE Position",
              property: (child) => property(curves, child), addProperty: (child) => property(curves, child),
              setValue(value) { curves[name] = [[0, ...flat(value)]]; },
              setValuesAtTimes(times, values) { curves[name] = times.map((t, i) => [frame(t), ...flat(values[i])]); },
              setInterpolationTypeAtKey() {}, setSpatialAutoBezierAtKey() {}, setSpatialTangentsAtKey() {},
            });
            const add = (item) => {
              const curves = {};
              layers.push({ item, curves, ...property(curves) });
              return layers.at(-1);
            };
            const addComp = (name, width, height, aspect, duration, fps) => {
              rate = fps;
              return { layers: { add, addSolid: () => add() }, openInViewer() {} };
            };
            require("vm").runInNewContext(require("fs").readFileSync(process.argv[1], "latin1"), {
              File: function (path) { this.exists = true; files.push(decodeURIComponent(path)); },
              ImportOptions: function () {}, Shape: function () {}, KeyframeInterpolationType: { LINEAR: 1 },
              app: { beginUndoGroup() {}, endUndoGroup() {},
                     project: { importFile: () => ({ width: 320, height: 180 }), items: { addComp } } },
            });
            console.log(JSON.stringify(\(result)));
            """
        return try Tool.output(of: ["node", "-e", standIn, url.path])
    }

    private func afterEffects() throws -> [ReadClip] {
        let result = """
            layers.filter((l) => l.curves["ADBE Scale"]).map((l) => ({ start: frame(l.inPoint), curves: l.curves,
              count: frame(l.outPoint - l.inPoint), mediaStart: frame(l.inPoint - l.startTime) }))
            """
        return try JSONDecoder().decode([Listed].self, from: Self.runAfterEffects(url, printing: result)).map { clip in
            ReadClip(
                frames: clip.start..<clip.start + clip.count, mediaStart: clip.mediaStart,
                scale: clip.curve("ADBE Scale") { $0 / 100 }, across: clip.curve("ADBE Position") { $0 - output.midX },
                down: clip.curve("ADBE Position", part: 2) { $0 - output.midY },
                cropTop: clip.curve("ADBE Mask Shape") { $0 },
                cropBottom: clip.curve("ADBE Mask Shape", part: 2) { $0 })
        }
    }
}
