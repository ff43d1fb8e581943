import RostrumMedia

/// The files, formats and effects that a project's clips refer to.
extension FCPXMLProject {
    /// A time that is a whole number of frames of some rate.
    struct Clock {
        let frames: Int
        let rate: FrameRate

        var text: String { text(after: 0, at: rate) }

        /// The exact time that lies `count` frames of another rate later.
        func text(after count: Int, at other: FrameRate) -> String {
            let own = frames == 0 ? other : rate
            let ratio = FrameRate(own.numerator, other.numerator)
            let ticks =
                Int128(frames) * Int128(own.denominator * ratio.denominator)
                + Int128(count) * Int128(other.denominator * ratio.numerator)
            return ticks == 0 ? "0s" : "\(ticks)/\(own.numerator * ratio.denominator)s"
        }
    }

    var resources: [Markup] {
        let effects = Effect.allCases.filter(uses).map {
            Markup("effect", ["id": $0.id, "name": $0.rawValue, "uid": $0.uid])
        }
        let timeline = format("timeline", size: edit.size, rate: edit.rate, colour: sharedHDR ?? [1, 1, 1])
        let sound =
            edit.music.pieces.isEmpty ? [] : [Markup("format", ["id": "sound", "name": "FFVideoFormatRateUndefined"])]
        return [timeline] + edit.media.flatMap(resources) + sound + edit.music.pieces.map(asset) + effects
    }

    /// The colours of a film that is all HDR of one kind, which a project of ordinary colours would clip.
    var sharedHDR: [Int]? {
        let kinds = Set(edit.media.map { $0.traits?.isHDR == true ? $0.traits?.colourCodes[1] : nil })
        return kinds.count == 1 ? kinds.first.flatMap { $0 }.map { [9, $0, 9] } : nil
    }

    /// Final Cut reads a QuickTime file's timecode track and nothing else, such as the metadata of Sony's cameras.
    private func readsOnlyTrack(of media: Media) -> Bool {
        !isForResolve && media.traits?.isQuickTime == true && media.timecode.text == media.traits?.timecode
    }

    /// What a video's own clock reads at its first frame.
    func start(of media: Media) -> Clock {
        guard readsOnlyTrack(of: media) else {
            return Clock(frames: media.timecode.frames, rate: media.rate ?? edit.rate)
        }
        return media.traits?.timecodeTrack.map { Clock(frames: $0.frames, rate: $0.rate) }
            ?? Clock(frames: 0, rate: edit.rate)
    }

    func isDropFrame(_ media: Media) -> Bool {
        readsOnlyTrack(of: media) ? media.traits?.timecodeTrack?.isDropFrame == true : media.timecode.isDropFrame
    }

    /// A video's start and length. A still has neither.
    func extent(of media: Media) -> (start: String, duration: String) {
        guard let own = media.rate else { return ("0s", "0s") }
        let isEven = media.source.frameTimes == nil
        return (
            start(of: media).text,
            isEven ? Clock(frames: media.source.frameCount, rate: own).text : time(media.frameCount)
        )
    }

    private func uses(_ effect: Effect) -> Bool {
        edit.shots.contains { shot in
            switch effect {
            case .dissolve, .crossfade: shot.dissolveIn != nil
            case .blur: shot.layers[0].content == .backdrop
            case .solid: shot.layers[0].window == nil
            case .title: edit.texts.contains { $0[0].isTitle }
            }
        }
    }

    private func format(_ id: String, size: PixelSize, rate: FrameRate?, colour: [Int], field: VideoTraits.Field? = nil)
        -> Markup
    {
        let codes = colour.map(String.init).joined(separator: "-")
        let names = [
            "1-1-1": "Rec. 709", "6-1-6": "Rec. 601 (NTSC)", "5-1-6": "Rec. 601 (PAL)", "9-1-9": "Rec. 2020",
            "9-16-9": "Rec. 2020 PQ", "9-18-9": "Rec. 2020 HLG",
        ]
        return Markup(
            "format",
            [
                "id": id, "name": rate == nil ? "FFVideoFormatRateUndefined" : nil,
                "frameDuration": rate.map { Clock(frames: 1, rate: $0).text },
                "fieldOrder": field.map { "\($0.rawValue) first" }, "width": size.width, "height": size.height,
                "colorSpace": codes + (names[codes].map { " (\($0))" } ?? ""),
            ])
    }

    private func resources(of media: Media) -> [Markup] {
        let (id, (start, duration)) = ("format\(media.number)", extent(of: media))
        var asset = Markup(
            "asset",
            [
                "id": "media\(media.number)", "name": media.link.name, "start": start, "duration": duration,
                "hasVideo": 1, "format": id, "videoSources": 1,
            ], [representation(media.link)])
        describe(media.source.sound, in: &asset)
        let format = format(
            id, size: media.source.size, rate: media.rate, colour: colour(of: media), field: media.traits?.firstField)
        return [format, asset]
    }

    /// The nearest of the colour spaces that Final Cut knows, which it tells apart by primaries and HDR curve.
    private func colour(of media: Media) -> [Int] {
        guard let traits = media.traits else { return media.source.isStill ? [1, 13, 1] : [1, 1, 1] }
        if traits.isHDR { return [9, traits.colourCodes[1], 9] }
        return [[5, 1, 6], [6, 1, 6], [9, 1, 9]].first { $0[0] == traits.colourCodes[0] } ?? [1, 1, 1]
    }

    private func asset(_ piece: MusicTrack.Piece) -> Markup {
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
}
