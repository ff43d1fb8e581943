/// Final Cut Pro 7's XML (xmeml), for Premiere Pro or Resolve.
///
/// The two read the same numbers differently: Premiere starts from the picture at its own size, and Resolve from the
/// picture fitted into the frame.
struct FCP7Sequence: EditorFormat {
    static let fileExtension: String = "xml"

    static func abilities(for target: EditorOptions.Target?) -> Abilities {
        Abilities(blur: target != .resolve, anyRate: false)
    }

    let edit: Edit
    let export: Export

    private var isForResolve: Bool { export.options.target == .resolve }

    /// The files that have been described. Later clips refer to them by `id` alone.
    private typealias Described = Set<String>

    func text() -> String {
        for media in edit.media where storedSize(of: media) != media.source.size {
            export.note("links to '\(media.link.name)', which is stored on its side; check its rotation in Premiere")
        }
        var described: Described = []
        let picture = characteristics(size: edit.size, rate: edit.rate)
        let channels = 0..<(edit.media.map(\.channels).max() ?? 0)
        let lanes = edit.lanes.map { track($0, channel: nil, described: &described) }
        let sound = channels.map { channel in
            track(edit.soundLane { $0.channels > channel }, channel: channel, described: &described)
        }
        let music = (0..<(edit.music.pieces.map(\.sound.channels).max() ?? 0)).map {
            musicTrack(channel: $0, described: &described)
        }
        let tracks: [Markup?] = [
            Markup("video", children: [Markup("format", children: [picture])] + lanes),
            sound.isEmpty && music.isEmpty ? nil : Markup("audio", children: sound + music),
        ]
        let zero = edit.isDropFrame ? "00:00:00;00" : "00:00:00:00"
        let sequence = Markup(
            "sequence", ["id": "sequence"],
            [
                Markup("name", text: export.name), Markup("duration", text: edit.frameCount), rate(edit.rate),
                timecode(zero, frames: 0, isDropFrame: edit.isDropFrame, rate: edit.rate),
                Markup("media", children: tracks),
            ])
        return Markup("xmeml", ["version": 4], [sequence]).document(hasDoctype: true)
    }

    private func fields(_ fields: KeyValuePairs<String, any CustomStringConvertible>) -> [Markup] {
        fields.map { Markup($0.key, text: $0.value.description) }
    }

    private func rate(_ rate: FrameRate) -> Markup {
        Markup("rate", children: fields(["timebase": rate.timebase, "ntsc": rate.isNTSC ? "TRUE" : "FALSE"]))
    }

    private func timecode(_ text: String, frames: Int, isDropFrame: Bool, rate: FrameRate) -> Markup {
        let parts = fields(["string": text, "frame": frames, "displayformat": isDropFrame ? "DF" : "NDF"])
        return Markup("timecode", children: [self.rate(rate)] + parts)
    }

    private func characteristics(size: PixelSize, rate: FrameRate) -> Markup {
        let parts = fields([
            "width": size.width, "height": size.height, "pixelaspectratio": "square", "fielddominance": "none",
        ])
        return Markup("samplecharacteristics", children: [self.rate(rate)] + parts)
    }

    // MARK: Files

    /// Premiere measures a video that is turned a quarter by its size before the turn.
    private func storedSize(of media: Media) -> PixelSize {
        let source = media.source
        let isTurned = !isForResolve && !source.isStill && source.rotation % 180 == 90
        return isTurned ? PixelSize(width: source.size.height, height: source.size.width) : source.size
    }

    private func file(_ id: String, _ link: MediaLink, described: inout Described, details: () -> [Markup]) -> Markup {
        guard described.insert(id).inserted else { return Markup("file", ["id": id]) }
        let names = fields(["name": link.name, "pathurl": isForResolve ? link.fileURL : link.localhostURL])
        return Markup("file", ["id": id], names + details())
    }

    private func details(of media: Media) -> [Markup] {
        let own = media.source.frameRate.flatMap { $0.denominator == 1 || $0.isNTSC ? $0 : nil } ?? edit.rate
        let start = media.timecode
        let picture = Markup("video", children: [characteristics(size: storedSize(of: media), rate: own)])
        return [
            rate(own), Markup("duration", text: own.frames(edit.rate.seconds(media.frameCount))),
            timecode(start.text, frames: start.frames, isDropFrame: start.isDropFrame, rate: own),
            Markup("media", children: [picture] + media.source.sound.map(details)),
        ]
    }

    private func details(of sound: Track.Sound) -> Markup {
        let samples = Markup("samplecharacteristics", children: fields(["depth": 16, "samplerate": sound.sampleRate]))
        return Markup("audio", children: [samples, Markup("channelcount", text: sound.channels)])
    }

    // MARK: Tracks

    /// A video track, or the sound track of one channel.
    private func track(_ items: [Item], channel: Int?, described: inout Described) -> Markup {
        var children: [Markup] = []
        for item in items {
            if let frames = item.dissolveIn { children.append(transition(frames, isSound: channel != nil)) }
            if let colour = item.layer.colour {
                children.append(matte(item, colour: colour))
                continue
            }
            let media = item.shot.media
            let file = file("media\(media.number)", media.link, described: &described) { details(of: media) }
            let rest = channel.map { [sourceTrack($0)] } ?? filters(of: item)
            let id = channel.map { soundID(item.shot, channel: $0) } ?? pictureID(item.shot, layer: item.layerIndex)
            children.append(
                Markup(
                    "clipitem", ["id": id], timing(of: item, name: media.link.name) + [file] + rest + links(of: item)))
        }
        return Markup("track", children: children)
    }

    private func pictureID(_ shot: Shot, layer: Int) -> String { "shot\(shot.number)-picture\(layer + 1)" }
    private func soundID(_ shot: Shot, channel: Int) -> String { "shot\(shot.number)-sound\(channel + 1)" }

    /// An end that lies in a transition is written as -1, and the media then reaches through the whole transition.
    private func timing(of item: Item, name: String) -> [Markup] {
        let (shot, reach) = (item.shot, item.reach)
        return fields(["name": name, "duration": shot.media.frameCount]) + [rate(edit.rate)]
            + fields([
                "start": item.dissolveIn == nil ? item.frames.lowerBound : -1,
                "end": item.dissolveOut == nil ? item.frames.upperBound : -1,
                "in": shot.mediaFrame(at: reach.lowerBound), "out": shot.mediaFrame(at: reach.upperBound),
            ])
    }

    /// Ties a shot's picture to its sound, so that they are selected and trimmed together.
    private func links(of item: Item) -> [Markup] {
        guard item.carriesSound else { return [] }
        let sound = (0..<item.shot.media.channels).map { (soundID(item.shot, channel: $0), "audio") }
        return ([(pictureID(item.shot, layer: item.layerIndex), "video")] + sound).map { id, kind in
            Markup("link", children: fields(["linkclipref": id, "mediatype": kind]))
        }
    }

    private func sourceTrack(_ channel: Int) -> Markup {
        Markup("sourcetrack", children: fields(["mediatype": "audio", "trackindex": channel + 1]))
    }

    private func transition(_ frames: Range<Int>, isSound: Bool) -> Markup {
        let effect =
            isSound
            ? effect("Cross Fade (+3dB)", id: "KGAudioTransCrossFade3dB", type: "transition", media: "audio")
            : effect("Cross Dissolve", category: "Dissolve", type: "transition")
        let times = fields(["start": frames.lowerBound, "end": frames.upperBound, "alignment": "center"])
        return Markup("transitionitem", children: times + [rate(edit.rate), effect])
    }

    private func matte(_ item: Item, colour: Colour) -> Markup {
        let parts = fields(["alpha": 255, "red": colour.red, "green": colour.green, "blue": colour.blue])
        let fill = fields(["parameterid": "fillcolor", "name": "Color"]) + [Markup("value", children: parts)]
        let generator = effect("Color", category: "Matte", type: "generator", [Markup("parameter", children: fill)])
        return Markup(
            "generatoritem", ["id": pictureID(item.shot, layer: 0)],
            timing(of: item, name: "Background") + [generator, opacity(of: item)])
    }

    private func musicTrack(channel: Int, described: inout Described) -> Markup {
        var clips: [Markup] = []
        for (index, cue) in edit.music.cues.enumerated() where cue.piece.sound.channels > channel {
            let piece = cue.piece
            let length = [Markup("duration", text: piece.frameCount), rate(edit.rate)]
            let file = file("music\(piece.number)", piece.link, described: &described) {
                length + [Markup("media", children: [details(of: piece.sound)])]
            }
            let times = fields([
                "start": cue.frames.lowerBound, "end": cue.frames.upperBound, "in": cue.mediaStart,
                "out": cue.mediaStart + cue.frames.count,
            ])
            var children = [Markup("name", text: piece.link.name)] + length + times + [file, sourceTrack(channel)]
            if !cue.gain.isEmpty {
                let level = number("Level", Parameter(cue.gain) { $0.value }, upTo: 3.98109, origin: cue.mediaStart)
                let levels = effect("Audio Levels", id: "audiolevels", type: "audiolevels", media: "audio", [level])
                children.append(Markup("filter", children: [levels]))
            }
            clips.append(Markup("clipitem", ["id": "cue\(index + 1)-sound\(channel + 1)"], children))
        }
        return Markup("track", children: clips)
    }

    // MARK: Effects

    private func filters(of item: Item) -> [Markup] {
        let (layer, origin) = (item.layer, item.shot.mediaStart)
        var effects = [motion(of: item)]
        if !layer.croppedSides.isEmpty {
            let sides = Layer.Side.allCases.map { side in
                number(
                    side.rawValue, Parameter(layer.keys) { 100 * layer.crop(side, at: $0) }, upTo: 100, origin: origin)
            }
            effects.append(effect("Crop", id: "crop", category: "motion", type: "motion", sides))
        }
        if layer.content == .backdrop {
            let radius = Parameter(Array(layer.keys.prefix(1))) { min(100, edit.blur(at: $0, of: item.shot.media)) }
            let blur = number("Radius", radius, upTo: 100, origin: origin)
            effects.append(effect("Gaussian Blur", category: "Blur", type: "filter", [blur]))
        }
        return effects.map { Markup("filter", children: [$0]) } + [opacity(of: item)].compactMap { $0 }
    }

    private func motion(of item: Item) -> Markup {
        let (media, origin) = (item.shot.media, item.shot.mediaStart)
        func pose(_ key: Layer.Key) -> Pose { Pose(key, source: media.source.size, output: edit.size) }
        let scale = Parameter(item.layer.keys) { 100 * (isForResolve ? pose($0).zoom : pose($0).scale) }
        let centre = Parameter(item.layer.keys) { key in
            let pose = pose(key)
            let unit = isForResolve ? pose.fitted : storedSize(of: media).bounds
            return [pose.shift.x / unit.width, pose.shift.y / unit.height].map { $0.decimal(places: 7) }
        }
        let parameters = [
            number("Scale", scale, upTo: max(1000, scale.value, scale.keys.map(\.value).max() ?? 0), origin: origin),
            parameter("Center", centre, origin: origin) {
                Markup("value", children: fields(["horiz": $0[0], "vert": $0[1]]))
            },
        ]
        return effect("Basic Motion", id: "basic", category: "motion", type: "motion", parameters)
    }

    private func opacity(of item: Item) -> Markup? {
        guard !item.opacity.isEmpty else { return nil }
        let level = number(
            "opacity", Parameter(item.opacity) { 100 * $0.value }, upTo: 100, origin: item.shot.mediaStart)
        return Markup(
            "filter", children: [effect("Opacity", id: "opacity", category: "motion", type: "motion", [level])])
    }

    private func effect(
        _ name: String, id: String? = nil, category: String? = nil, type: String, media: String = "video",
        _ parameters: [Markup] = []
    ) -> Markup {
        let names = fields([
            "name": name, "effectid": id ?? name, "effectcategory": category ?? type, "effecttype": type,
            "mediatype": media,
        ])
        return Markup("effect", children: names + parameters)
    }

    private func number(_ name: String, _ values: Parameter<Double>, upTo limit: Double, origin: Int) -> Markup {
        let all = values.keys.isEmpty ? [(frame: 0, value: values.value)] : values.keys
        let written = Parameter(all.map { ($0.frame, $0.value.decimal(places: 5)) })
        var element = parameter(name, written, origin: origin) { Markup("value", text: $0) }
        element.children.insert(contentsOf: fields(["valuemin": 0, "valuemax": limit.decimal(places: 5)]), at: 2)
        return element
    }

    /// Keys are timed by the media's frames, as `in` is.
    private func parameter<Value>(_ name: String, _ values: Parameter<Value>, origin: Int, value: (Value) -> Markup)
        -> Markup
    {
        let keys = values.keys.map {
            Markup("keyframe", children: [Markup("when", text: origin + $0.frame), value($0.value)])
        }
        let names = fields(["parameterid": name.lowercased(), "name": name])
        return Markup("parameter", children: names + [value(values.value)] + keys)
    }
}
