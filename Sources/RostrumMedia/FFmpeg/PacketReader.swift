import CFFmpeg
import CMedia
import Foundation

/// Reads the packets of a file or a pipe past damage and jumps in time. Times are the input's own.
final class PacketReader {
    let url: URL
    let job: Job
    private(set) var demuxer: Demuxer
    /// The index of the main video stream.
    let picture: Int?
    /// Whether some of what was read could not be understood.
    var isDamaged: Bool = false

    private let input: any ByteSource
    private var file: InputFile? { input as? InputFile }
    private var pipe: InputPipe? { input as? InputPipe }
    private var soundTaker: ((OwnedPacket) throws -> Void)?
    private var wanted: Set<Int> = []
    /// Packets that were read ahead, last first.
    private var ahead: [OwnedPacket] = []
    private var strays = StrayRepair(mayJump: false, isLive: false)
    private var repair: JumpRepair?
    private var furthest = -Double.infinity

    private static let formats: [String] = [
        "mov", "matroska", "mpegts", "mpeg", "avi", "flv", "asf", "ogg", "mxf", "dv", "nut", "ivf", "yuv4mpegpipe",
        "h264", "hevc", "m4v", "mpegvideo", "gif", "mp3", "wav", "w64", "flac", "aac", "ac3", "eac3", "aiff",
        "caf", "wv", "ape",
    ]

    /// Opens the file with no stream selected.
    ///
    /// - Parameter kind: What the file should be, such as `a video`, for the message when it is not.
    convenience init(_ url: URL, as kind: String = "a video", job: Job) throws {
        try self.init(InputFile(url), as: kind, job: job)
    }

    init(_ input: any ByteSource, as kind: String = "a video", job: Job) throws {
        (url, self.job, self.input) = (input.url, job, input)
        do {
            demuxer = try Self.open(input, limits: job.limits)
        } catch is FFmpegError {
            try job.checkpoint()
            guard let file = input as? InputFile else {
                let isEmpty = (input as? InputPipe)?.count == 0
                throw RostrumError.reading(
                    url, cause: isEmpty ? "it ended before anything came" : "it is not a stream in a known format",
                    remedy: isEmpty ? "see what the program that writes it says" : Self.streamRemedy)
            }
            guard !Playlist.isOne(file) else {
                throw RostrumError.reading(
                    url, cause: "it is a playlist, which only names other files",
                    remedy: "give those files themselves, or join them into one first")
            }
            throw RostrumError.reading(
                url, cause: "it is not \(kind) in a known format, or its header is damaged or missing",
                remedy: "check that it plays and was copied whole")
        }
        let pictures = demuxer.streams.filter(\.isMovingPicture)
        picture = pictures.max { Self.rank(of: $0) < Self.rank(of: $1) }?.index
    }

    private static let streamRemedy: String = "send MPEG-TS, Matroska, FLV or NUT"

    var remedyForDamage: String { pipe == nil ? "check that it plays and was copied whole" : Self.streamRemedy }

    /// Hands every packet of sound to `taker` as it is met, whatever is then selected.
    func divertSound(to taker: @escaping (OwnedPacket) throws -> Void) { soundTaker = taker }

    /// Room for the padding that decoders count with a picture.
    static func paddedPixels(_ limits: Limits) -> Int { min(max(0, limits.videoPixels), 1 << 29) / 4 * 5 + 65536 }

    /// Chooses the streams whose packets are given.
    func select(_ streams: Set<Int>) {
        wanted = streams
        // Whatever the format, the sender of a stream may start afresh.
        let mayJump = demuxer.context.pointee.iformat.pointee.flags & AVFMT_TS_DISCONT != 0 || pipe != nil
        strays = StrayRepair(mayJump: mayJump, isLive: pipe != nil)
        repair = mayJump && picture != nil ? JumpRepair() : nil
        // Other formats read every byte anyway, and all of their streams tell of jumps and of the file's end.
        guard isQuickTime, soundTaker == nil else { return }
        for stream in demuxer.streams where !wanted.contains(stream.index) { stream.pointee.discard = AVDISCARD_ALL }
    }

    /// The next packet, with its `time_base` set, or `nil` at the end.
    func next() throws -> OwnedPacket? {
        while ahead.isEmpty {
            let packet = try read()
            var ready = packet.map { strays.repairing($0, of: kind(of: $0)) } ?? strays.finish()
            for packet in ready { furthest = max(furthest, (packet.start ?? -.infinity) + packet.seconds) }
            if repair != nil {
                ready = ready.flatMap { repair?.repairing($0, isPicture: Int($0.stream_index) == picture) ?? [] }
                if packet == nil { ready += repair?.repairing(nil, isPicture: false) ?? [] }
            }
            if let soundTaker { try ready.filter { kind(of: $0) == AVMEDIA_TYPE_AUDIO }.forEach(soundTaker) }
            ahead = ready.filter { wanted.contains(Int($0.stream_index)) }.reversed()
            if packet == nil { break }
        }
        return ahead.popLast()
    }

    /// Makes these the next packets again.
    func putBack(_ packets: [OwnedPacket]) { ahead += packets.reversed() }

    /// Whether the file has an index that ``move(before:)`` can use.
    var isIndexed: Bool { ["mov", "matroska", "avi", "mxf"].contains(where: demuxer.formatName.hasPrefix) }

    /// Goes to a key frame at about `time` or earlier; with no index, or with no `time`, to the file's start.
    func move(before time: Double?) throws {
        ahead = []
        if let time, let picture, isIndexed {
            let ticks = demuxer.streams[picture].pointee.time_base.ticks(time)
            if av_seek_frame(demuxer.context, Int32(picture), ticks, AVSEEK_FLAG_BACKWARD) >= 0 {
                return select(wanted)
            }
        }
        demuxer = try Self.open(input, limits: job.limits)
        select(wanted)
    }

    /// Whether the file, now read to its end, holds less than it says.
    var isCutShort: Bool {
        guard let file else { return false }
        if isQuickTime, let picture {
            let stream = demuxer.streams[picture]
            let last = avformat_index_get_entry(stream, avformat_index_get_entries_count(stream) - 1)
            return last.map { $0.pointee.pos >= file.size } ?? false
        }
        guard demuxer.context.pointee.duration_estimation_method == AVFMT_DURATION_FROM_STREAM else { return false }
        return furthest < (statedDuration ?? 0) - 0.5
    }

    /// The length that the file gives for itself, which may be wrong.
    var statedDuration: Double? { AVRational(num: 1, den: AV_TIME_BASE).seconds(demuxer.context.pointee.duration) }

    var isQuickTime: Bool { demuxer.formatName.hasPrefix("mov") }

    private func kind(of packet: OwnedPacket) -> AVMediaType {
        demuxer.context.pointee.streams[Int(packet.stream_index)]?.parameters.codec_type ?? AVMEDIA_TYPE_UNKNOWN
    }

    var timecodeTrack: TimecodeTrack? { isQuickTime ? file.flatMap(TimecodeTrack.init(in:)) : nil }

    private func read() throws -> OwnedPacket? {
        var failures = 0
        while failures < 100 {
            try job.checkpoint()
            let count = pipe?.count
            do {
                guard let packet = try demuxer.nextPacket() else { return nil }
                packet.time_base =
                    demuxer.context.pointee.streams[Int(packet.stream_index)]?.pointee.time_base ?? .init()
                return packet
            } catch {
                // A stream is read through damage for as long as more of it comes.
                (isDamaged, failures) = (true, pipe?.count == count ? failures + 1 : 0)
            }
        }
        return nil
    }

    private static func open(_ input: any ByteSource, limits: Limits) throws -> Demuxer {
        try Demuxer(input, formats: formats, maxPixels: paddedPixels(limits))
    }

    private static func rank(of stream: MediaStream) -> (Int32, Int) {
        (stream.pointee.disposition & AV_DISPOSITION_DEFAULT, stream.size.area)
    }
}
