/// Final Cut Pro 7's XML (xmeml), for Premiere Pro or Resolve.
///
/// The two read the same numbers differently: Premiere starts from the picture at its own size, and Resolve from the
/// picture fitted into the frame.
struct FCP7Sequence: EditorFormat {
    static let fileExtension: String = "xml"

    static func abilities(for target: EditorOptions.Target?) -> Abilities {
        Abilities(
            program: target == .resolve ? "DaVinci Resolve" : "Premiere Pro", blur: target != .resolve,
            rate: { $0.nearestStandard })
    }

    let edit: Edit
    let export: Export
    private let layout: FCP7Layout

    init(edit: Edit, export: Export) { (self.edit, self.export, layout) = (edit, export, FCP7Layout(edit)) }

    var isForResolve: Bool { export.options.target == .resolve }

    func text() -> String {
        for media in edit.media where storedSize(of: media) != media.source.size {
            export.note("links to '\(media.link.name)', which is stored on its side; check its rotation in Premiere")
        }
        var described: Described = []
        let pictures = layout.pictures.map { track($0, isSound: false, described: &described) }
        let sounds = layout.sounds.map { track($0, described: &described) }
        let media = [
            Markup("video", children: [pictureFormat] + pictures), Markup("audio", children: soundFormat + sounds),
        ]
        let zero = Timecode(edit.isDropFrame ? "00:00:00;00" : nil, rate: edit.rate)
        let sequence = Markup(
            "sequence", ["id": "sequence", "explodedTracks": "true"],
            fields(["uuid": edit.identifier(named: export.title), "duration": edit.frameCount]) + [
                rate(edit.rate), Markup("name", text: export.title), Markup("media", children: media),
                timecode(zero, rate: edit.rate),
            ])
        return Markup("xmeml", ["version": 4], [sequence]).document(hasDoctype: true)
    }

    // MARK: Tracks

    private func track(_ entries: [FCP7Layout.Entry], isSound: Bool, described: inout Described) -> Markup {
        let clips = entries.map { element(for: $0, isSound: isSound, described: &described) }
        return Markup("track", children: clips + fields(["enabled": "TRUE", "locked": "FALSE"]))
    }

    /// These marks make Premiere join the two halves of a stereo track again.
    private func track(_ sound: FCP7Layout.SoundTrack, described: inout Described) -> Markup {
        var track = track(sound.entries, isSound: true, described: &described)
        track.add([
            "PannerCurrentValue": 0.5, "PannerIsInverted": "true",
            "PannerStartKeyframe": "-91445760000000000,0.5,0,0,0,0,0,0",
            "PannerName": sound.isStereo ? "Balance" : "Pan",
            "currentExplodedTrackIndex": sound.side, "totalExplodedTrackCount": sound.isStereo ? 2 : 1,
            "premiereTrackType": sound.isStereo ? "Stereo" : "Mono",
        ])
        track.children.append(Markup("outputchannelindex", text: sound.side + 1))
        return track
    }

    // MARK: Clips

    private func element(for entry: FCP7Layout.Entry, isSound: Bool, described: inout Described) -> Markup {
        var parts: [Markup]
        switch entry {
        case .dissolve(let frames):
            return transition(frames, isSound: isSound)
        case .picture(let item):
            if let colour = item.layer.colour { return matte(item, id: entry.id, colour: colour) }
            let media = item.shot.media
            let isOpaque = media.ground == nil
            parts = opening(of: item)
            parts += fields([
                "alphatype": isOpaque ? "none" : "straight", "pixelaspectratio": "square", "anamorphic": "FALSE",
            ])
            parts += [file(of: media, described: &described)] + filters(of: item)
        case .sound(let item, let channel):
            parts = opening(of: item) + [file(of: item.shot.media, described: &described), sourceTrack(channel)]
        case .music(_, let cue, let channel):
            parts =
                opening(of: cue) + [file(of: cue.piece, described: &described), sourceTrack(channel)] + levels(of: cue)
        }
        let log = Markup(
            "logginginfo", children: fields(["description": "", "scene": "", "shottake": "", "lognote": ""]))
        parts += layout.links(of: entry).map(link) + [log, Markup("labels", children: fields(["label2": "Iris"]))]
        let kind = entry.channel.map { $0.isStereo ? "stereo" : "mono" }
        return Markup("clipitem", ["id": entry.id, "premiereChannelType": kind], parts)
    }

    /// Premiere counts a clip's media at the rate that the clip states, and Resolve at the file's whatever it states.
    private func countingRate(of item: Item) -> FrameRate {
        isForResolve && item.layer.colour == nil ? fileRate(of: item.shot.media) : edit.rate
    }

    /// A frame of an item's media at the timeline's rate, as the item counts it.
    func count(_ frame: Int, of item: Item) -> Int {
        let rate = countingRate(of: item)
        return rate == edit.rate ? frame : rate.frames(edit.rate.seconds(frame))
    }

    /// An end that lies in a transition is written as -1, and the media then reaches through the whole transition.
    private func timing(of item: Item) -> [Markup] {
        let (shot, reach, own) = (item.shot, item.reach, countingRate(of: item))
        let length = own == edit.rate ? shot.media.frameCount : fileLength(of: shot.media)
        let first = min(length - 1, count(shot.mediaFrame(at: reach.lowerBound), of: item))
        let end = count(shot.mediaFrame(at: reach.upperBound), of: item).clamped(to: first + 1...length)
        return fields(["enabled": "TRUE", "duration": length]) + [rate(own)]
            + fields([
                "start": item.dissolveIn == nil ? item.frames.lowerBound : -1,
                "end": item.dissolveOut == nil ? item.frames.upperBound : -1, "in": first, "out": end,
            ]) + (item.layer.colour == nil ? ticks(of: first..<end, at: own) : [])
    }

    private func opening(of item: Item) -> [Markup] {
        fields(["masterclipid": "master-media\(item.shot.media.number)", "name": item.shot.media.link.name])
            + timing(of: item)
    }

    private func opening(of cue: MusicTrack.Cue) -> [Markup] {
        let (piece, used) = (cue.piece, cue.mediaStart..<cue.mediaStart + cue.frames.count)
        let names = fields([
            "masterclipid": "master-music\(piece.number)", "name": piece.link.name, "enabled": "TRUE",
            "duration": piece.frameCount,
        ])
        let times = fields([
            "start": cue.frames.lowerBound, "end": cue.frames.upperBound, "in": used.lowerBound, "out": used.upperBound,
        ])
        return names + [rate(edit.rate)] + times + ticks(of: used, at: edit.rate)
    }

    /// Premiere's own unit of time.
    private func ticks(_ frames: Int, at rate: FrameRate) -> Int128 {
        Int128(frames) * Int128(rate.denominator) * 254_016_000_000 / Int128(rate.numerator)
    }

    private func ticks(of frames: Range<Int>, at rate: FrameRate) -> [Markup] {
        fields(["pproTicksIn": ticks(frames.lowerBound, at: rate), "pproTicksOut": ticks(frames.upperBound, at: rate)])
    }

    private func link(to place: FCP7Layout.Place) -> Markup {
        let channel = place.entry.channel
        let parts = fields([
            "linkclipref": place.entry.id, "mediatype": channel == nil ? "video" : "audio", "trackindex": place.track,
            "clipindex": place.index,
        ])
        return Markup("link", children: parts + [channel.map { Markup("groupindex", text: $0.group + 1) }])
    }

    private func sourceTrack(_ channel: FCP7Layout.Channel) -> Markup {
        Markup("sourcetrack", children: fields(["mediatype": "audio", "trackindex": channel.number + 1]))
    }

    private func levels(of cue: MusicTrack.Cue) -> [Markup] {
        guard !cue.gain.isEmpty else { return [] }
        let level = number("Level", Parameter(cue.gain) { $0.value }, upTo: 3.98109) { cue.mediaStart + $0 }
        return [
            Markup(
                "filter",
                children: [effect("Audio Levels", id: "audiolevels", type: "audiolevels", media: "audio", [level])])
        ]
    }

    private func transition(_ frames: Range<Int>, isSound: Bool) -> Markup {
        let wipe = fields(["wipecode": 0, "wipeaccuracy": 100, "startratio": 0, "endratio": 1, "reverse": "FALSE"])
        let effect =
            isSound
            ? effect("Cross Fade (+3dB)", id: "KGAudioTransCrossFade3dB", type: "transition", media: "audio", wipe)
            : effect("Cross Dissolve", category: "Dissolve", type: "transition", wipe)
        let times = fields([
            "start": frames.lowerBound, "end": frames.upperBound, "alignment": "center",
            "cutPointTicks": ticks(frames.count / 2, at: edit.rate),
        ])
        return Markup("transitionitem", children: times + [rate(edit.rate), effect])
    }

    private func matte(_ item: Item, id: String, colour: Colour) -> Markup {
        let parts = fields(["alpha": 255, "red": colour.red, "green": colour.green, "blue": colour.blue])
        let fill = fields(["parameterid": "fillcolor", "name": "Color"]) + [Markup("value", children: parts)]
        let generator = effect(
            "Color", category: "Matte", type: "generator", [Markup("parameter", ["authoringApp": "PremierePro"], fill)])
        let opening = [Markup("name", text: "Background")] + timing(of: item)
        return Markup("generatoritem", ["id": id], opening + [generator, opacity(of: item)])
    }
}
