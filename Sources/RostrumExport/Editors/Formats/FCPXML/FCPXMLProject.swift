/// FCPXML 1.9, for Final Cut Pro or Resolve.
///
/// The first lane is the primary storyline. Higher layers and music are clips connected to it.
struct FCPXMLProject: EditorFormat {
    static let fileExtension: String = "fcpxml"

    static func abilities(for target: EditorOptions.Target?) -> Abilities {
        guard target != .resolve else { return Abilities(program: "DaVinci Resolve", blur: false, colour: false) }
        return Abilities(program: "Final Cut Pro", rate: { $0.best(among: projectRates) }, subtitles: nil)
    }

    /// The rates that Final Cut offers for a project.
    private static let projectRates: [FrameRate] =
        [24, 25, 30, 50, 60].map { FrameRate($0) } + [24, 30, 60].map { FrameRate($0 * 1000, 1001) }

    let edit: Edit
    let export: Export

    var isForResolve: Bool { export.options.target == .resolve }

    /// The effects that come with Final Cut, by the names that it knows them by.
    enum Effect: String, CaseIterable {
        case dissolve = "Cross Dissolve"
        case crossfade = "Audio Crossfade"
        case blur = "Gaussian"
        case solid = "Custom"
        case title = "Basic Title"

        var id: String { "\(self)" }

        var uid: String {
            switch self {
            case .dissolve: "FxPlug:4731E73A-8DAC-4113-9A30-AE85B1761265"
            case .crossfade: "FFAudioTransition"
            case .blur: ".../Effects.localized/Blur.localized/Gaussian.localized/Gaussian.moef"
            case .solid: ".../Generators.localized/Solids.localized/Custom.localized/Custom.motn"
            case .title: ".../Titles.localized/Bumper:Opener.localized/Basic Title.localized/Basic Title.moti"
            }
        }
    }

    func text() -> String {
        if isForResolve { export.note("may have its keys misplaced by Resolve, which reads .xml more surely") }
        let sequence = Markup(
            "sequence",
            [
                "format": "timeline", "duration": time(edit.frameCount), "tcStart": "0s",
                "tcFormat": edit.isDropFrame ? "DF" : "NDF", "audioLayout": "stereo", "audioRate": "48k",
            ], [Markup("spine", children: spine)])
        let project = Markup(
            "project", ["name": export.title, "uid": edit.identifier(named: export.title).uppercased()], [sequence])
        // Every export goes into the one event.
        let event = Markup("event", ["name": "rostrum", "uid": "6F0C1B52-3D7A-4E19-9B64-52A7C8E0D431"], [project])
        let library = Markup("library", ["colorProcessing": sharedHDR == nil ? nil : "wide-hdr"], [event])
        return Markup("fcpxml", ["version": "1.9"], [Markup("resources", children: resources), library])
            .document(hasDoctype: true)
    }

    /// So many frames of the timeline, as a length.
    func time(_ frames: Int) -> String { Clock(frames: 0, rate: edit.rate).text(after: frames, at: edit.rate) }

    // MARK: The timeline

    private var spine: [Markup] {
        let lanes = edit.lanes
        let storyline = lanes[0]
        var connected = [[Markup]](repeating: [], count: storyline.count)
        /// A connected clip belongs to the clip under its first frame, and is placed by that clip's clock.
        func connect(at frame: Int, _ clip: (String) -> Markup) {
            let index = storyline.firstSortedIndex { $0.frames.upperBound > frame }
            connected[index].append(clip(clock(of: storyline[index].shot, at: frame)))
        }
        for (lane, items) in lanes.enumerated().dropFirst() {
            for item in items { connect(at: item.frames.lowerBound) { clip(item, lane: lane, offset: $0) } }
        }
        for cue in edit.music.cues { connect(at: cue.frames.lowerBound) { clip(cue, offset: $0) } }
        let cards = edit.texts.enumerated().flatMap { lane, cards in cards.map { (lane: lanes.count + lane, card: $0) }
        }
        for (number, text) in cards.enumerated() {
            connect(at: text.card.frames.lowerBound) {
                clip(text.card, number: number + 1, lane: text.lane, offset: $0)
            }
        }
        return zip(storyline, connected).flatMap { item, connected in
            let clip = clip(item, lane: nil, offset: time(item.frames.lowerBound), connected: connected)
            return item.dissolveIn.map { [transition($0), clip] } ?? [clip]
        }
    }

    /// What a shot's own clock reads at a frame of the timeline. Its keys are timed by this too.
    private func clock(of shot: Shot, at frame: Int) -> String {
        start(of: shot.media).text(after: shot.mediaFrame(at: frame), at: edit.rate)
    }

    private func transition(_ frames: Range<Int>) -> Markup {
        var dissolve = filter("filter-video", .dissolve)
        let settings = [
            ("Look", 1, "11 (Video)"), ("Amount", 2, "50"), ("Ease", 50, "2 (In & Out)"), ("Ease Amount", 51, "0"),
        ]
        dissolve.children = settings.map { Markup("param", ["name": $0, "key": $1, "value": $2]) }
        return Markup(
            "transition",
            ["name": Effect.dissolve.rawValue, "offset": time(frames.lowerBound), "duration": time(frames.count)],
            [dissolve, filter("filter-audio", .crossfade)])
    }

    private func filter(_ kind: String, _ effect: Effect) -> Markup {
        Markup(kind, ["ref": effect.id, "name": effect.rawValue])
    }

    private func clip(_ item: Item, lane: Int?, offset: String, connected: [Markup] = []) -> Markup {
        let (shot, media) = (item.shot, item.shot.media)
        let keyTime: KeyTime = { clock(of: shot, at: shot.frames.lowerBound + $0) }
        let amount = item.dimmedOpacity.isEmpty ? nil : Parameter(item.dimmedOpacity) { $0.value.decimal(places: 4) }
        let blend = amount.map { adjustment("adjust-blend", [("amount", $0)], at: keyTime) }
        var clip: Markup
        if let colour = item.layer.colour {
            let parts = [colour.red, colour.green, colour.blue].map { (Double($0) / 255).decimal(places: 4) }
            let value = parts.joined(separator: " ") + " 1"
            let fill = Markup("param", ["name": "Color", "key": "9999/10008/10006/2/1/1", "value": value])
            clip = Markup("video", ["ref": Effect.solid.id, "name": "Background"], [fill, blend])
        } else {
            let look = [
                crop(item, at: keyTime), Markup("adjust-conform", ["type": "fit"]), transform(item, at: keyTime), blend,
            ]
            clip =
                media.source.isStill
                ? Markup("video", ["ref": "media\(media.number)", "name": media.link.name], look)
                : footage(item, look: look)
        }
        let start = clock(of: shot, at: item.frames.lowerBound)
        clip.add(["lane": lane, "offset": offset, "start": start, "duration": time(item.frames.count)])
        clip.children += connected
        if item.layer.content == .backdrop { clip.children.append(filter("filter-video", .blur)) }
        return clip
    }

    /// A layer that must be silent holds the picture alone, since Resolve plays an `asset-clip` whatever it enables.
    private func footage(_ item: Item, look: [Markup?]) -> Markup {
        let (media, id) = (item.shot.media, "media\(item.shot.media.number)")
        let parts = [conformance(of: media)] + look
        var clip: Markup
        if media.channels == 0 || item.carriesSound {
            clip = Markup("asset-clip", ["ref": id, "audioRole": item.carriesSound ? "dialogue" : nil], parts)
        } else {
            let (start, duration) = extent(of: media)
            let picture = Markup("video", ["ref": id, "offset": start, "start": start, "duration": duration])
            clip = Markup("clip", children: parts + [picture])
        }
        clip.add([
            "name": media.link.name, "format": "format\(media.number)", "tcFormat": isDropFrame(media) ? "DF" : "NDF",
        ])
        return clip
    }

    /// Final Cut would otherwise change the speed of a video whose rate is near the project's. It names only those rates.
    private func conformance(of media: Media) -> Markup? {
        guard let own = media.rate, own != edit.rate,
            (Self.projectRates + [FrameRate(48), FrameRate(48000, 1001)]).contains(own)
        else { return nil }
        return Markup("conform-rate", ["scaleEnabled": 0, "srcFrameRate": own.framesPerSecond.decimal(places: 2)])
    }

    private func clip(_ cue: MusicTrack.Cue, offset: String) -> Markup {
        var clip = Markup(
            "asset-clip",
            [
                "ref": "music\(cue.piece.number)", "name": cue.piece.link.name, "lane": -1, "offset": offset,
                "start": time(cue.mediaStart), "duration": time(cue.frames.count), "format": "sound",
                "audioRole": "music",
            ])
        if !cue.gain.isEmpty {
            let amount = Parameter(cue.gain) { $0.decibels.decimal(places: 2) + "dB" }
            clip.children = [adjustment("adjust-volume", [("amount", amount)]) { time(cue.mediaStart + $0) }]
        }
        return clip
    }

    // MARK: Adjustments

    /// Gives the time of a key, from its frame of the clip.
    private typealias KeyTime = (Int) -> String

    /// Final Cut measures position in hundredths of the frame's height, upwards. Resolve multiplies what it reads by
    /// the share of the frame that the fitted picture fills.
    private func transform(_ item: Item, at keyTime: KeyTime) -> Markup {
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
        return adjustment("adjust-transform", [("position", position), ("scale", scale)], at: keyTime)
    }

    /// Final Cut measures every side in hundredths of the picture's height. Resolve has a unit for each direction.
    private func crop(_ item: Item, at keyTime: KeyTime) -> Markup? {
        let (layer, source, frame) = (item.layer, item.shot.media.source.size.bounds, edit.size.bounds)
        guard !layer.croppedSides.isEmpty else { return nil }
        let across: Double = source.width / (isForResolve ? frame.height : source.height)
        let down: Double = isForResolve ? source.height / frame.largestRect(aspect: source.aspect).height : 1
        let sides = layer.croppedSides.map { side in
            let whole: Double = 100 * (side == .left || side == .right ? across : down)
            return (side.rawValue, Parameter(layer.keys) { (whole * layer.crop(side, at: $0)).decimal(places: 5) })
        }
        return Markup("adjust-crop", ["mode": "trim"], [adjustment("trim-rect", sides, at: keyTime)])
    }

    /// A value that rests is an attribute, and one that moves is a `param`.
    private func adjustment(_ name: String, _ parameters: [(String, Parameter<String>)], at keyTime: KeyTime) -> Markup
    {
        var element = Markup(name)
        for (name, parameter) in parameters {
            guard !parameter.keys.isEmpty else {
                element.add([name: parameter.value])
                continue
            }
            // Final Cut's own keys of an amount never have a curve.
            let curve = name == "amount" ? nil : "linear"
            let keys = parameter.keys.map {
                Markup("keyframe", ["time": keyTime($0.frame), "value": $0.value, "curve": curve])
            }
            element.children.append(Markup("param", ["name": name], [Markup("keyframeAnimation", children: keys)]))
        }
        return element
    }
}
