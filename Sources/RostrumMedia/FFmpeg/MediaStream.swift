import CFFmpeg
import CMedia

/// A stream of a file, which lasts as long as its demuxer or muxer.
typealias MediaStream = UnsafeMutablePointer<AVStream>

extension MediaStream {
    var index: Int { Int(pointee.index) }

    var parameters: AVCodecParameters { pointee.codecpar.pointee }

    var codecName: String { String(cString: avcodec_get_name(parameters.codec_id)) }

    var size: PixelSize { PixelSize(width: Int(parameters.width), height: Int(parameters.height)) }

    /// Whether it is video and no cover art.
    var isMovingPicture: Bool {
        parameters.codec_type == AVMEDIA_TYPE_VIDEO && pointee.disposition & AV_DISPOSITION_ATTACHED_PIC == 0
    }

    /// Whether it is sound whose form is known.
    var isSound: Bool {
        parameters.codec_type == AVMEDIA_TYPE_AUDIO && (1000...768_000).contains(parameters.sample_rate)
            && (1...64).contains(parameters.ch_layout.nb_channels)
    }

    var sound: Track.Sound {
        Track.Sound(channels: Int(parameters.ch_layout.nb_channels), sampleRate: Int(parameters.sample_rate))
    }

    var tags: [String: String] { entries(of: pointee.metadata) }
}

extension AVRational {
    init(_ rate: FrameRate) { self.init(num: Int32(clamping: rate.numerator), den: Int32(clamping: rate.denominator)) }

    /// The ratio, or 0 when it has none.
    var value: Double { den == 0 ? 0 : Double(num) / Double(den) }

    /// The seconds of a timestamp in this time base, or `nil` when it is missing.
    func seconds(_ ticks: Int64) -> Double? { ticks == ff_no_timestamp ? nil : Double(ticks) * value }

    /// The nearest timestamp in this time base, kept far from overflow.
    func ticks(_ seconds: Double) -> Int64 {
        value > 0 ? Int64((seconds / value).clamped(to: -1e18...1e18).rounded()) : 0
    }
}

/// What an `AVDictionary` holds.
func entries(of dictionary: OpaquePointer?) -> [String: String] {
    var entries: [String: String] = [:]
    var entry: UnsafeMutablePointer<AVDictionaryEntry>?
    while let next = av_dict_get(dictionary, "", entry, AV_DICT_IGNORE_SUFFIX) {
        entries[String(cString: next.pointee.key)] = String(cString: next.pointee.value)
        entry = next
    }
    return entries
}
