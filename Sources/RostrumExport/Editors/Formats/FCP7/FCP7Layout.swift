/// The tracks of an xmeml sequence, and the place of each clip on them, by which linked clips find one another.
struct FCP7Layout {
    /// One channel of a sound file, and the others that are played with it.
    struct Channel {
        /// Its place among all of the file's channels, from 0.
        let number: Int
        /// Which stereo pair or single channel of the file it belongs to, from 0.
        let group: Int
        let isStereo: Bool
    }

    enum Entry {
        case dissolve(Range<Int>)
        case picture(Item)
        case sound(Item, Channel)
        case music(number: Int, MusicTrack.Cue, Channel)

        /// The `id` of its element.
        var id: String {
            switch self {
            case .dissolve: ""
            case .picture(let item): "shot\(item.shot.number)-picture\(item.layerIndex + 1)"
            case .sound(let item, let channel): "shot\(item.shot.number)-sound\(channel.number + 1)"
            case .music(let number, _, let channel): "cue\(number)-sound\(channel.number + 1)"
            }
        }

        /// What it shares with the clips that are selected and trimmed together with it.
        fileprivate var family: String? {
            switch self {
            case .dissolve: nil
            case .picture(let item), .sound(let item, _): item.carriesSound ? "shot\(item.shot.number)" : nil
            case .music(let number, _, _): "cue\(number)"
            }
        }

        var channel: Channel? {
            switch self {
            case .dissolve, .picture: nil
            case .sound(_, let channel), .music(_, _, let channel): channel
            }
        }
    }

    /// The format has a track for each channel, so a stereo track is written as two.
    struct SoundTrack {
        /// 0, or 1 for the right of a pair.
        let side: Int
        let isStereo: Bool
        let entries: [Entry]
    }

    /// Where a clip is. Tracks and their entries, dissolves too, count from 1.
    typealias Place = (entry: Entry, track: Int, index: Int)

    let pictures: [[Entry]]
    let sounds: [SoundTrack]
    private var families: [String: [Place]] = [:]

    init(_ edit: Edit) {
        func entries(_ items: [Item], _ entry: (Item) -> Entry?) -> [Entry] {
            items.flatMap { [$0.dissolveIn.map(Entry.dissolve), entry($0)].compactMap { $0 } }
        }
        pictures = edit.lanes.map { entries($0, Entry.picture) }
        let footage = Self.tracks(for: edit.media.map(\.source.sound)) { channel in
            entries(edit.soundLane { channel($0.source.sound) != nil }) { item in
                channel(item.shot.media.source.sound).map { .sound(item, $0) }
            }
        }
        let music = Self.tracks(for: edit.music.pieces.map { [$0.sound] }) { channel in
            edit.music.cues.enumerated().compactMap { index, cue in
                channel([cue.piece.sound]).map { .music(number: index + 1, cue, $0) }
            }
        }
        sounds = footage + music
        for tracks in [pictures, sounds.map(\.entries)] {
            for (track, entries) in tracks.enumerated() {
                for (index, entry) in entries.enumerated() {
                    if let family = entry.family { families[family, default: []].append((entry, track + 1, index + 1)) }
                }
            }
        }
    }

    /// The clips that an entry is linked with, itself among them.
    func links(of entry: Entry) -> [Place] { entry.family.flatMap { families[$0] } ?? [] }

    /// As many stereo and mono tracks as any file needs. `fill` is given a way to find the channel that a track plays.
    private static func tracks(for files: [[Track.Sound]], fill: (([Track.Sound]) -> Channel?) -> [Entry])
        -> [SoundTrack]
    {
        [true, false].flatMap { isStereo in
            func alike(_ sound: [Track.Sound]) -> [Channel] { channels(of: sound).filter { $0.isStereo == isStereo } }
            return (0..<(files.map { alike($0).count }.max() ?? 0)).map { place in
                SoundTrack(
                    side: isStereo ? place % 2 : 0, isStereo: isStereo,
                    entries: fill { alike($0).dropFirst(place).first })
            }
        }
    }

    /// Any sound track of other than two channels is taken for that many separate ones.
    private static func channels(of sound: [Track.Sound]) -> [Channel] {
        var all: [Channel] = []
        for track in sound {
            let (first, group, isStereo) = (all.count, all.last.map { $0.group + 1 } ?? 0, track.channels == 2)
            all += (0..<track.channels).map {
                Channel(number: first + $0, group: group + (isStereo ? 0 : $0), isStereo: isStereo)
            }
        }
        return all
    }
}
