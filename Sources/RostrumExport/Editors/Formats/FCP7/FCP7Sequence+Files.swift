import RostrumMedia

/// How the sequence and its files are described.
extension FCP7Sequence {
    /// The files that have been described. Later clips refer to them by `id` alone.
    typealias Described = Set<String>

    func fields(_ fields: KeyValuePairs<String, any CustomStringConvertible>) -> [Markup] {
        fields.map { Markup($0.key, text: $0.value.description) }
    }

    func rate(_ rate: FrameRate) -> Markup {
        Markup("rate", children: fields(["timebase": rate.timebase, "ntsc": rate.isNTSC ? "TRUE" : "FALSE"]))
    }

    func timecode(_ start: Timecode, rate: FrameRate) -> Markup {
        let parts = fields([
            "string": start.text, "frame": start.frames, "displayformat": start.isDropFrame ? "DF" : "NDF",
        ])
        return Markup("timecode", children: [self.rate(rate)] + parts)
    }

    /// The sequence's picture. The codec is that of its previews.
    var pictureFormat: Markup {
        let name = "Apple ProRes 422"
        let settings = fields([
            "codecname": name, "codectypename": name, "codectypecode": "apcn", "codecvendorcode": "appl",
            "spatialquality": 1024, "temporalquality": 0, "keyframerate": 0, "datarate": 0,
        ])
        let maker = fields(["appname": "Final Cut Pro", "appmanufacturer": "Apple Inc.", "appversion": "7.0"])
        let details = Markup(
            "appspecificdata", children: maker + [Markup("data", children: [Markup("qtcodec", children: settings)])])
        var picture = characteristics(size: edit.size, rate: edit.rate, field: nil)
        picture.children.insert(Markup("codec", children: [Markup("name", text: name), details]), at: 1)
        picture.children.append(Markup("colordepth", text: 24))
        return Markup("format", children: [picture])
    }

    /// The sequence's sound, which is mixed to two outputs.
    var soundFormat: [Markup] {
        let outputs = [1, 2].map { index in
            let channel = Markup("channel", children: fields(["index": index]))
            return Markup("group", children: fields(["index": index, "numchannels": 1, "downmix": 0]) + [channel])
        }
        return [
            Markup("numOutputChannels", text: 2), Markup("format", children: [samples(rate: 48000)]),
            Markup("outputs", children: outputs),
        ]
    }

    /// Premiere measures a video that is turned a quarter by its size before the turn.
    func storedSize(of media: Media) -> PixelSize {
        let source = media.source
        let isTurned = !isForResolve && !source.isStill && source.rotation % 180 == 90
        return isTurned ? PixelSize(width: source.size.height, height: source.size.width) : source.size
    }

    /// A file's own rate, where the format can say it.
    func fileRate(of media: Media) -> FrameRate {
        media.rate.flatMap { $0 == $0.nearestStandard ? $0 : nil } ?? edit.rate
    }

    /// A file's frames at that rate.
    func fileLength(of media: Media) -> Int {
        media.source.isStill ? media.frameCount : fileRate(of: media).wholeFrames(in: media.source.duration)
    }

    func file(of media: Media, described: inout Described) -> Markup {
        file("media\(media.number)", media.link, described: &described) {
            let own = fileRate(of: media)
            let picture = characteristics(size: storedSize(of: media), rate: own, field: media.traits?.firstField)
            return [
                rate(own), Markup("duration", text: fileLength(of: media)), timecode(media.timecode, rate: own),
                Markup("media", children: [Markup("video", children: [picture])] + details(of: media.source.sound)),
            ]
        }
    }

    func file(of piece: MusicTrack.Piece, described: inout Described) -> Markup {
        file("music\(piece.number)", piece.link, described: &described) {
            [
                rate(edit.rate), Markup("duration", text: piece.frameCount),
                timecode(Timecode(nil, rate: edit.rate), rate: edit.rate),
                Markup("media", children: details(of: [piece.sound])),
            ]
        }
    }

    private func file(_ id: String, _ link: MediaLink, described: inout Described, details: () -> [Markup]) -> Markup {
        guard described.insert(id).inserted else { return Markup("file", ["id": id]) }
        let names = fields(["name": link.name, "pathurl": isForResolve ? link.fileURL : link.localhostURL])
        return Markup("file", ["id": id], names + details())
    }

    private func characteristics(size: PixelSize, rate: FrameRate, field: VideoTraits.Field?) -> Markup {
        let parts = fields([
            "width": size.width, "height": size.height, "anamorphic": "FALSE", "pixelaspectratio": "square",
            "fielddominance": field?.rawValue ?? "none",
        ])
        return Markup("samplecharacteristics", children: [self.rate(rate)] + parts)
    }

    private func samples(rate: Int) -> Markup {
        Markup("samplecharacteristics", children: fields(["depth": 16, "samplerate": rate]))
    }

    /// A stereo track is described whole, and any other channel by channel.
    private func details(of sound: [Track.Sound]) -> [Markup] {
        var (parts, channel): ([Markup], Int) = ([], 0)
        for track in sound {
            let samples = samples(rate: track.sampleRate)
            if track.channels == 2 {
                parts.append(Markup("audio", children: [samples, Markup("channelcount", text: 2)]))
            } else {
                parts += (1...track.channels).map {
                    let source = Markup("audiochannel", children: fields(["sourcechannel": channel + $0]))
                    return Markup("audio", children: [samples, Markup("channelcount", text: 1), source])
                }
            }
            channel += track.channels
        }
        return parts
    }
}
