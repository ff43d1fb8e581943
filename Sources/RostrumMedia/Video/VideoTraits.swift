import CFFmpeg
import CMedia

/// What another program must be told of a video, beyond what a track says of it.
package struct VideoTraits: Sendable {
    package enum Field: String, Sendable {
        case upper, lower
    }

    /// The field that comes first, when the video starts interlaced.
    package let firstField: Field?
    /// Its primaries, transfer and matrix, as H.273 numbers them.
    package let colourCodes: [Int]
    package let isHDR: Bool
    /// Whether it has more than 8 bits.
    package let isDeep: Bool
    /// The colour on which its content shows, or `nil` when it has no transparency.
    package let ground: Colour?
    /// Whether it is stereo 3D, of which a track describes only one eye.
    package let isOneEye: Bool
    /// The seconds from the file's start to its first frame, in which there is only sound.
    package let pictureDelay: Double
    /// The place of each sound track among all of the file's streams.
    package let soundStreams: [Int]
    package let isQuickTime: Bool
    package let timecodeTrack: TimecodeTrack?
    /// The timecode of its first frame, wherever the file keeps it.
    package let timecode: String?

    package init(of video: VideoFile, job: Job) throws {
        let packets = try PacketReader(video.source.url, job: job)
        let frame = try StreamDecoder(packets, stream: video.header.streamIndex).next()
        let order = frame.map { ff_frame_field_order($0.pointer) } ?? 0
        firstField = order == 0 ? nil : order == 1 ? .upper : .lower
        let colour = video.header.format.colour
        colourCodes = [colour.primaries.rawValue, colour.transfer.rawValue, colour.matrix.rawValue].map { Int($0) }
        (isHDR, isDeep) = (colour.isHDR, video.header.format.depth > 8)
        (ground, isOneEye) = (try video.ground(job: job), video.isOneEye)
        let start = AVRational(num: 1, den: AV_TIME_BASE).seconds(packets.demuxer.context.pointee.start_time)
        pictureDelay = max(0, video.header.origin - (start ?? video.header.origin))
        (soundStreams, isQuickTime) = (video.soundStreams, packets.isQuickTime)
        (timecodeTrack, timecode) = (packets.timecodeTrack, video.source.timecode)
    }
}
