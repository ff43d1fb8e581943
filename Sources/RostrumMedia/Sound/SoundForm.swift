import CFFmpeg

/// The rate and channels of sound that is held as interleaved floats.
struct SoundForm: Hashable, Sendable {
    var rate: Int
    /// The only two of the source's channels that are wanted, counted in pairs from 0.
    var pair: Int?
    /// One bit for each loudspeaker, as FFmpeg numbers them.
    private let speakers: UInt64

    /// The usual loudspeakers for up to eight channels.
    init(rate: Int, channels: Int) {
        var layout = AVChannelLayout()
        av_channel_layout_default(&layout, Int32(channels))
        // FFmpeg takes three channels for 2.1, which few encoders accept, rather than left, right and centre.
        (self.rate, speakers) = (rate, channels == 3 ? 0b111 : layout.u.mask)
    }

    /// The form in which voices are listened for.
    static let forListening = SoundForm(rate: 16000, channels: 1)

    var channels: Int { speakers.nonzeroBitCount }

    var layout: AVChannelLayout {
        var layout = AVChannelLayout()
        av_channel_layout_from_mask(&layout, speakers)
        return layout
    }

    /// The samples that each channel has in `seconds`.
    func count(in seconds: Double) -> Int { Int((seconds.clamped(to: -1e9...1e9) * Double(rate)).rounded()) }
}
