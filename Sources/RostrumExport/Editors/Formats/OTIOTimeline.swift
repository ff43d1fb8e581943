/// OpenTimelineIO. It has no transform of its own, so the moves go in Resolve's metadata, and in ours for scripts.
struct OTIOTimeline: EditorFormat {
    static let fileExtension: String = "otio"

    static func abilities(for target: EditorOptions.Target?) -> Abilities {
        Abilities(program: target == .premiere ? "Premiere Pro" : "DaVinci Resolve", blur: false, colour: false)
    }

    let edit: Edit
    let export: Export

    private var isForResolve: Bool { export.options.target != .premiere }

    func text() -> String {
        noteDoubts()
        let lanes = edit.lanes.enumerated().map { track("V\($0 + 1)", kind: "Video", $1, clip: picture) }
        let sound = edit.soundLane { $0.channels > 0 }
        let music = edit.music.cues.map(clip)
        let tracks: [JSONText?] = [
            sound.isEmpty ? nil : track("Sound", kind: "Audio", sound) { clip($0, effects: [], metadata: nil) },
            music.isEmpty ? nil : track("Music", kind: "Audio", children: music),
        ]
        let metadata = JSONText.block([
            isForResolve ? ("Resolve_OTIO", .line([("Resolve OTIO Meta Version", .word("1.0"))])) : nil,
            ("rostrum", .line([("width", .whole(edit.size.width)), ("height", .whole(edit.size.height))])),
        ])
        let stack = object("Stack.1", name: "", [("children", .list(lanes + tracks.compactMap { $0 }))])
        let timeline = object(
            "Timeline.1", name: export.title,
            [("global_start_time", time(0)), ("metadata", metadata), ("tracks", stack)])
        return timeline.lines.joined(separator: "\n") + "\n"
    }

    private func noteDoubts() {
        export.note("cannot hold the frame's size; set the timeline to \(edit.size)")
        if !isForResolve {
            export.note("cannot hold moves or fades that Premiere reads; write .xml for those")
        } else if edit.media.contains(where: \.source.isStill) {
            export.note("moves stills, which Resolve may ignore in this format; write .xml if it does")
        }
    }

    // MARK: Values

    /// Resolve refuses a whole file over a `1` where it expects `1.0`.
    private func real(_ value: Double, places: Int = 7) -> JSONText {
        let text = value.decimal(places: places)
        return JSONText.literal(text.contains(".") ? text : text + ".0")
    }

    private func schema(_ name: String) -> JSONText.Field { ("OTIO_SCHEMA", .word(name)) }

    private func object(_ kind: String, name: String, _ fields: [JSONText.Field?]) -> JSONText {
        .block([schema(kind), ("name", .string(name))] + fields)
    }

    private func time(_ frames: Int) -> JSONText {
        // Readers compare rates exactly, so this one keeps every digit.
        let rate = JSONText.literal(edit.rate.framesPerSecond.description)
        return .line([schema("RationalTime.1"), ("rate", rate), ("value", real(Double(frames), places: 0))])
    }

    private func range(from start: Int, count: Int) -> JSONText {
        .block([schema("TimeRange.1"), ("start_time", time(start)), ("duration", time(count))])
    }

    // MARK: Tracks

    private func track(_ name: String, kind: String, children: [JSONText]) -> JSONText {
        object("Track.1", name: name, [("kind", .word(kind)), ("children", .list(children))])
    }

    private func track(_ name: String, kind: String, _ items: [Item], clip: (Item) -> JSONText) -> JSONText {
        var (children, end): ([JSONText], Int) = ([], 0)
        for item in items {
            let start = item.frames.lowerBound
            if start > end {
                children.append(object("Gap.1", name: "", [("source_range", range(from: 0, count: start - end))]))
            }
            if let frames = item.dissolveIn {
                let fields: [JSONText.Field?] = [
                    ("transition_type", .word("SMPTE_Dissolve")), ("in_offset", time(start - frames.lowerBound)),
                    ("out_offset", time(frames.upperBound - start)),
                ]
                children.append(object("Transition.1", name: "Cross Dissolve", fields))
            }
            children.append(clip(item))
            end = item.frames.upperBound
        }
        return track(name, kind: kind, children: children)
    }

    private func clip(_ link: MediaLink, available: JSONText, used: JSONText, effects: [JSONText], metadata: JSONText?)
        -> JSONText
    {
        // Resolve takes a plain path, and shows a file that is given by its URL as offline.
        let target = JSONText.string(isForResolve ? link.nativePath : link.fileURL)
        let reference = object(
            "ExternalReference.1", name: link.name, [("target_url", target), ("available_range", available)])
        return object(
            "Clip.2", name: link.name,
            [
                ("source_range", used), ("media_references", .block([("DEFAULT_MEDIA", reference)])),
                ("active_media_reference_key", .word("DEFAULT_MEDIA")),
                isForResolve && !effects.isEmpty ? ("effects", .list(effects)) : nil,
                metadata.map { ("metadata", .block([("rostrum", $0)])) },
            ])
    }

    private func clip(_ item: Item, effects: [JSONText], metadata: JSONText?) -> JSONText {
        let (media, clockStart) = (item.shot.media, edit.clockStart(of: item.shot.media))
        return clip(
            media.link, available: range(from: clockStart, count: media.frameCount),
            used: range(from: clockStart + item.shot.mediaFrame(at: item.frames.lowerBound), count: item.frames.count),
            effects: effects, metadata: metadata)
    }

    private func clip(_ cue: MusicTrack.Cue) -> JSONText {
        var effects: [JSONText] = []
        if !cue.gain.isEmpty {
            let volume = parameter("volume", Parameter(cue.gain) { $0.decibels }, normal: 0, in: -100...30, head: 0)
            effects = [effect("Fairlight Clip Volume and Fades", name: "Volume", type: 62, [volume])]
        }
        return clip(
            cue.piece.link, available: range(from: 0, count: cue.piece.frameCount),
            used: range(from: cue.mediaStart, count: cue.frames.count), effects: effects, metadata: nil)
    }

    private func picture(_ item: Item) -> JSONText {
        let layer = item.layer
        let head = item.frames.lowerBound - item.shot.frames.lowerBound
        var effects = [transform(of: item, head: head)]
        if !layer.croppedSides.isEmpty {
            let sides = layer.croppedSides.map { side in
                let values = Parameter(layer.keys) { layer.crop(side, at: $0).rounded(places: 7) }
                return parameter("crop" + side.rawValue.capitalized, values, normal: 0, in: 0...1, head: head)
            }
            effects.append(effect("Cropping", type: 3, sides))
        }
        if !item.opacity.isEmpty {
            let values = Parameter(item.opacity) { 100 * $0.value }
            effects.append(
                effect("Composite", type: 1, [parameter("opacity", values, normal: 100, in: 0...100, head: head)]))
        }
        return clip(item, effects: effects, metadata: windows(of: item, head: head))
    }

    /// The keys as windows of the source, for readers other than Resolve.
    private func windows(of item: Item, head: Int) -> JSONText {
        func fields(_ rect: PixelRect) -> [JSONText.Field?] {
            let parts = [("x", rect.x), ("y", rect.y), ("width", rect.width), ("height", rect.height)]
            return parts.map { ($0, real($1, places: 3)) }
        }
        let (place, source) = (item.layer.place, item.shot.media.source.size)
        let keys: [JSONText] = item.layer.keys.map { key in
            let scale = Pose(key, source: source, output: edit.size).scale
            let window = PixelRect(
                x: (place.x - key.picture.x) / scale, y: (place.y - key.picture.y) / scale, width: place.width / scale,
                height: place.height / scale)
            return .line([("frame", .whole(key.frame - head))] + fields(window))
        }
        return .block([("place", .line(fields(place))), ("windows", .list(keys))])
    }

    // MARK: Resolve's effects

    /// Pan and tilt are shares of the fitted picture, and tilt goes upwards.
    private func transform(of item: Item, head: Int) -> JSONText {
        func values(_ value: (Pose) -> Double) -> Parameter<Double> {
            Parameter(item.layer.keys) {
                value(Pose($0, source: item.shot.media.source.size, output: edit.size)).rounded(places: 7)
            }
        }
        let zoom = values { $0.zoom }
        let parameters = [
            parameter("transformationZoomX", zoom, normal: 1, in: 0.01...100, head: head),
            parameter("transformationZoomY", zoom, normal: 1, in: 0.01...100, head: head),
            parameter("transformationPan", values { $0.shift.x / $0.fitted.width }, normal: 0, in: -4...4, head: head),
            parameter(
                "transformationTilt", values { -$0.shift.y / $0.fitted.height }, normal: 0, in: -4...4, head: head),
        ]
        return effect("Transform", type: 2, parameters)
    }

    private func effect(_ kind: String, name: String? = nil, type: Int, _ parameters: [JSONText]) -> JSONText {
        let settings = JSONText.block([
            ("Effect Name", .word(kind)), ("Name", .word(name ?? kind)), ("Type", .whole(type)),
            ("Display Type", .whole(1)), ("Enabled", JSONText.literal("true")), ("Parameters", .list(parameters)),
        ])
        return object(
            "Effect.1", name: "",
            [("effect_name", .word("Resolve Effect")), ("metadata", .block([("Resolve_OTIO", settings)]))])
    }

    /// Keys count from the clip's first frame on its track, which is `head` frames into its shot.
    private func parameter(
        _ id: String, _ values: Parameter<Double>, normal: Double, in limits: ClosedRange<Double>, head: Int
    ) -> JSONText {
        if isForResolve, !([values.value] + values.keys.map(\.value)).allSatisfy(limits.contains) {
            export.note("has a window so small that Resolve cannot reach it; check its closest shots")
        }
        let kind: JSONText.Field = ("Variant Type", .word("Double"))
        let keys: [JSONText.Field?] = values.keys.map {
            (String($0.frame - head), .line([("Value", real($0.value)), kind]))
        }
        return .block([
            ("Parameter ID", .word(id)), kind, ("Parameter Value", real(values.value)),
            ("Default Parameter Value", real(normal)), ("minValue", real(limits.lowerBound)),
            ("maxValue", real(limits.upperBound)), ("Key Frames", keys.isEmpty ? .line([]) : .block(keys)),
        ])
    }
}
