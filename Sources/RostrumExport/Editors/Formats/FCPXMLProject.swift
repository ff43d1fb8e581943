/// FCPXML 1.9, for Final Cut Pro or Resolve.
///
/// The first lane is the primary storyline. Higher layers and music are clips connected to it.
struct FCPXMLProject: EditorFormat {
    static let fileExtension: String = "fcpxml"

    static func abilities(for target: EditorOptions.Target?) -> Abilities {
        Abilities(blur: target != .resolve, colour: target != .resolve)
    }

    let edit: Edit
    let export: Export

    private var isForResolve: Bool { export.options.target == .resolve }

    /// The effects that come with Final Cut, by the names that it knows them by.
    private enum Effect: String, CaseIterable {
        case dissolve = "Cross Dissolve"
        case crossfade = "Audio Crossfade"
        case blur = "Gaussian"
        case solid = "Custom"

        var id: String { "\(self)" }

        var uid: String {
            switch self {
            case .dissolve: "FxPlug:4731E73A-8DAC-4113-9A30-AE85B1761265"
            case .crossfade: "FFAudioTransition"
            case .blur: ".../Effects.localized/Blur.localized/Gaussian.localized/Gaussian.moef"
            case .solid: ".../Generators.localized/Solids.localized/Custom.localized/Custom.motn"
            }
        }
    }

    func text() -> String {
        noteDoubts()
        let sequence = Markup(
            "sequence",
            [
                "format": "timeline", "duration": time(edit.frameCount), "tcStart": "0s",
                "tcFormat": edit.isDropFrame ? "DF" : "NDF",
            ], [Markup("spine", children: spine)])
        let event = Markup("event", ["name": "rostrum"], [Markup("project", ["name": export.name], [sequence])])
        let parts = [Markup("resources", children: resources), Markup("library", children: [event])]
        return Markup("fcpxml", ["version": "1.9"], parts).document(hasDoctype: true)
    }

    private func noteDoubts() {
        let isProjectRate = [24, 25, 30, 50, 60].contains(edit.rate.timebase)
        if isForResolve {
            export.note("may have its keys misplaced by Resolve, which reads .xml more surely")
        } else if !isProjectRate || !(edit.rate.isNTSC || edit.rate.denominator == 1) {
            export.note("runs at \(edit.rate.shown), which Final Cut does not offer for a project")
        }
    }

    private func time(_ frames: Int, at rate: FrameRate? = nil) -> String {
        let rate = rate ?? edit.rate
        return frames == 0 ? "0s" : "\(frames * rate.denominator)/\(rate.numerator)s"
    }

    // MARK: Resources

    private var resources: [Markup] {
        let effects = Effect.allCases.filter(uses).map {
            Markup("effect", ["id": $0.id, "name": $0.rawValue, "uid": $0.uid])
        }
        return [format("timeline", size: edit.size, rate: edit.rate)] + edit.media.flatMap(resources)
            + edit.music.pieces.map(asset) + effects
    }

    private func uses(_ effect: Effect) -> Bool {
        edit.shots.contains { shot in
            switch effect {
            case .dissolve, .crossfade: shot.dissolveIn != nil
            case .blur: shot.layers[0].content == .backdrop
            case .solid: shot.layers[0].window == nil
            }
        }
    }

    private func format(_ id: String, size: PixelSize, rate: FrameRate?) -> Markup {
        Markup(
            "format",
            [
                "id": id, "name": rate == nil ? "FFVideoFormatRateUndefined" : nil,
                "frameDuration": rate.map { time(1, at: $0) }, "width": size.width, "height": size.height,
            ])
    }

    private func resources(of media: Media) -> [Markup] {
        let source = media.source
        let rate = source.frameTimes == nil ? source.frameRate : edit.rate
        let start = rate == edit.rate ? time(edit.clockStart(of: media)) : time(media.timecode.frames, at: rate)
        let duration = rate == edit.rate ? time(media.frameCount) : time(source.frameCount, at: rate)
        var asset = Markup(
            "asset",
            [
                "id": "media\(media.number)", "name": media.link.name, "start": start, "duration": duration,
                "hasVideo": 1, "format": "format\(media.number)",
            ], [representation(media.link)])
        describe(source.sound, in: &asset)
        return [format("format\(media.number)", size: source.size, rate: rate), asset]
    }

    private func asset(_ piece: Score.Piece) -> Markup {
        var asset = Markup(
            "asset",
            ["id": "music\(piece.number)", "name": piece.link.name, "start": "0s", "duration": time(piece.frameCount)],
            [representation(piece.link)])
        describe([piece.sound], in: &asset)
        return asset
    }

    private func representation(_ link: MediaLink) -> Markup {
        Markup("media-rep", ["kind": "original-media", "src": link.fileURL])
    }

    private func describe(_ sound: [Track.Sound], in asset: inout Markup) {
        guard let first = sound.first else { return }
        let channels = sound.map(\.channels).reduce(0, +)
        asset.add([
            "hasAudio": 1, "audioSources": sound.count, "audioChannels": channels, "audioRate": first.sampleRate,
        ])
    }

    // MARK: The timeline

    private var spine: [Markup] {
        let lanes = edit.lanes
        let storyline = lanes[0]
        var connected = [[Markup]](repeating: [], count: storyline.count)
        /// A connected clip belongs to the clip under its first frame, and is placed by that clip's clock.
        func connect(at frame: Int, _ clip: (Int) -> Markup) {
            let index = storyline.firstSortedIndex { $0.frames.upperBound > frame }
            connected[index].append(clip(clock(of: storyline[index].shot, at: frame)))
        }
        for (lane, items) in lanes.enumerated().dropFirst() {
            for item in items { connect(at: item.frames.lowerBound) { clip(item, lane: lane, offset: $0) } }
        }
        for cue in edit.music.cues { connect(at: cue.frames.lowerBound) { clip(cue, offset: $0) } }
        return zip(storyline, connected).flatMap { item, connected in
            let clip = clip(item, lane: nil, offset: item.frames.lowerBound, connected: connected)
            return item.dissolveIn.map { [transition($0), clip] } ?? [clip]
        }
    }

    /// What a shot's own clock reads at a frame of the timeline. Its keys are timed by this too.
    private func clock(of shot: Shot, at frame: Int) -> Int {
        edit.clockStart(of: shot.media) + shot.mediaFrame(at: frame)
    }

    private func transition(_ frames: Range<Int>) -> Markup {
        Markup(
            "transition",
            ["name": Effect.dissolve.rawValue, "offset": time(frames.lowerBound), "duration": time(frames.count)],
            [filter("filter-video", .dissolve), filter("filter-audio", .crossfade)])
    }

    private func filter(_ kind: String, _ effect: Effect) -> Markup {
        Markup(kind, ["ref": effect.id, "name": effect.rawValue])
    }

    private func clip(_ item: Item, lane: Int?, offset: Int, connected: [Markup] = []) -> Markup {
        let (shot, media) = (item.shot, item.shot.media)
        let origin = clock(of: shot, at: shot.frames.lowerBound)
        var clip: Markup
        if let colour = item.layer.colour {
            let parts = [colour.red, colour.green, colour.blue].map { (Double($0) / 255).decimal(places: 4) }
            let value = parts.joined(separator: " ") + " 1"
            let fill = Markup("param", ["name": "Color", "key": "9999/10008/10006/2/1/1", "value": value])
            clip = Markup("video", ["ref": Effect.solid.id, "name": "Background"], [fill])
        } else {
            clip = Markup(
                media.source.isStill ? "video" : "asset-clip",
                ["ref": "media\(media.number)", "name": media.link.name],
                [
                    crop(item, origin: origin), Markup("adjust-conform", ["type": "fit"]),
                    transform(item, origin: origin),
                ])
            // Final Cut would otherwise change the speed of a video whose rate is near the project's.
            if let own = media.source.frameRate, own != edit.rate {
                clip.children.insert(Markup("conform-rate", ["scaleEnabled": 0]), at: 0)
            }
            if media.channels > 0, !item.carriesSound { clip.add(["srcEnable": "video"]) }
            if media.timecode.isDropFrame { clip.add(["tcFormat": "DF"]) }
        }
        let start = clock(of: shot, at: item.frames.lowerBound)
        clip.add(["lane": lane, "offset": time(offset), "start": time(start), "duration": time(item.frames.count)])
        if !item.opacity.isEmpty {
            let amount = Parameter(item.opacity) { $0.value.decimal(places: 4) }
            clip.children.append(adjustment("adjust-blend", [("amount", amount)], origin: origin))
        }
        clip.children += connected
        if item.layer.content == .backdrop { clip.children.append(filter("filter-video", .blur)) }
        return clip
    }

    private func clip(_ cue: Score.Cue, offset: Int) -> Markup {
        var clip = Markup(
            "asset-clip",
            [
                "ref": "music\(cue.piece.number)", "name": cue.piece.link.name, "lane": -1, "offset": time(offset),
                "start": time(cue.mediaStart), "duration": time(cue.frames.count), "audioRole": "music",
            ])
        if !cue.gain.isEmpty {
            let amount = Parameter(cue.gain) { $0.decibels.decimal(places: 2) + "dB" }
            clip.children = [adjustment("adjust-volume", [("amount", amount)], origin: cue.mediaStart)]
        }
        return clip
    }

    // MARK: Adjustments

    /// Final Cut measures position in hundredths of the frame's height, upwards. Resolve multiplies what it reads by
    /// the share of the frame that the fitted picture fills.
    private func transform(_ item: Item, origin: Int) -> Markup {
        let frame = edit.size.bounds
        func pose(_ key: Layer.Key) -> Pose { Pose(key, source: item.shot.media.source.size, output: edit.size) }
        let position = Parameter(item.layer.keys) { key in
            let pose = pose(key)
            let across: Double = isForResolve ? frame.height * pose.fitted.width / frame.width : frame.height
            let down: Double = isForResolve ? pose.fitted.height : frame.height
            let (x, y): (Double, Double) = (100 * pose.shift.x / across, -100 * pose.shift.y / down)
            return "\(x.decimal(places: 5)) \(y.decimal(places: 5))"
        }
        let scale = Parameter(item.layer.keys) { key in
            let zoom = pose(key).zoom.decimal(places: 6)
            return "\(zoom) \(zoom)"
        }
        return adjustment("adjust-transform", [("position", position), ("scale", scale)], origin: origin)
    }

    /// Final Cut measures every side in hundredths of the picture's height. Resolve has a unit for each direction.
    private func crop(_ item: Item, origin: Int) -> Markup? {
        let (layer, source, frame) = (item.layer, item.shot.media.source.size.bounds, edit.size.bounds)
        guard !layer.croppedSides.isEmpty else { return nil }
        let across: Double = source.width / (isForResolve ? frame.height : source.height)
        let down: Double = isForResolve ? source.height / frame.largestRect(aspect: source.aspect).height : 1
        let sides = layer.croppedSides.map { side in
            let whole: Double = 100 * (side == .left || side == .right ? across : down)
            return (side.rawValue, Parameter(layer.keys) { (whole * layer.crop(side, at: $0)).decimal(places: 5) })
        }
        return Markup("adjust-crop", ["mode": "trim"], [adjustment("trim-rect", sides, origin: origin)])
    }

    /// A value that rests is an attribute, and one that moves is a `param`.
    private func adjustment(_ name: String, _ parameters: [(String, Parameter<String>)], origin: Int) -> Markup {
        var element = Markup(name)
        for (name, parameter) in parameters {
            guard !parameter.keys.isEmpty else {
                element.add([name: parameter.value])
                continue
            }
            let keys = parameter.keys.map {
                Markup("keyframe", ["time": time(origin + $0.frame), "value": $0.value, "curve": "linear"])
            }
            element.children.append(Markup("param", ["name": name], [Markup("keyframeAnimation", children: keys)]))
        }
        return element
    }
}
